import assert from "node:assert/strict";
import { parsePolicy } from "../../lib/policy/parse.ts";
import { isPolicy } from "../../lib/policy/policy.ts";
import { policySchema } from "../../lib/policy/schema.ts";
import { TEMPLATE } from "../../lib/policy/template.ts";
import { MAX_PROBLEMS } from "../../lib/policy/validate.ts";
import { RULES } from "../../lib/rules/mod.ts";
import { damagedJson, forAll, repeated, TOKENS } from "../support/damage.ts";

const SCHEMA = policySchema(RULES);
const RULE = { name: "a", decision: "deny", reason: "No." };
const POLICY = JSON.stringify(
  {
    rules: { "stage-all": "deny", "sed-in-place": "off" },
    commands: [{ ...RULE, program: "fly", args: ["deploy"], catches: ["fly deploy"] }],
    writes: [{ ...RULE, paths: ["db/**"], except: ["db/new"] }],
    spawns: [{ ...RULE, agentType: "reviewer" }],
    generated: { "MAGUS.md": "make docs" },
    search: "readtags {symbol}",
    disposable: ["~/scratch/**"],
  },
  null,
  1,
);

const MAGUSFILE = String.raw`import "magus"; // magus\guard.builtins({"whole-tree": "off"})
magus\guard.builtins({"stdin-closed": "deny"});
fun build() > void { magus\guard.command(check); }
magus\guard.shell(.{name = "a", decision: "ask", program: "fly", args: ["\{x\}"], reason: "No.",});
`;

function assertUsable(texts: { jsonc?: string; buzz?: string }) {
  const { policy, faults, broken } = parsePolicy(texts, RULES);
  const { functions: _, ...file } = policy;
  assert.ok(SCHEMA.safeParse(file).success && isPolicy(policy));
  assert.ok(broken.every((file) => faults.some((fault) => fault.startsWith(file))));
  for (const fault of faults) assert.match(fault, /^(magus\.jsonc|magusfile\.buzz):\d+: \S/);
}

Deno.test("any policy text gives a valid policy, and faults that name their line", () => {
  assert.deepEqual(parsePolicy({ jsonc: POLICY, buzz: MAGUSFILE }, RULES).broken, []);
  forAll(2000, (random) => damagedJson(POLICY, random), (jsonc) => assertUsable({ jsonc }));
  forAll(500, (random) => random.mutated(TEMPLATE, TOKENS), (jsonc) => assertUsable({ jsonc }));
  forAll(2000, (random) => random.mutated(MAGUSFILE, TOKENS), (buzz) => assertUsable({ buzz }));
});

Deno.test("a flood of mistakes is cut short, and the valid entries still count", () => {
  const jsonc = `{"rules": {${repeated(5000, (n) => `"r${n}": "off",\n`)} "stage-all": "deny"}}`;
  const { policy, faults } = parsePolicy({ jsonc }, RULES);
  assert.deepEqual([policy.rules, faults.length], [{ "stage-all": "deny" }, MAX_PROBLEMS]);
  assertUsable({ jsonc: `{"commands": [${"{},".repeat(100_000)}]}` });
  assertUsable({ jsonc: `{"search": ${"[".repeat(3000)}${"]".repeat(3000)}}` });
});
