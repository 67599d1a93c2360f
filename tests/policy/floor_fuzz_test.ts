import assert from "node:assert/strict";
import { RULES } from "../../lib/rules/mod.ts";
import { loadSnapshotPolicy } from "../../lib/rules/policies.ts";
import { strictness } from "../../lib/verdict.ts";
import { damagedJson } from "../support/damage.ts";
import { Random, rounds, SEED } from "../support/random.ts";
import { judgeAction, layeredBox, ORGANISATION, put, USER } from "./support.ts";

const reason = "No.";

const CALLS = [
  "scripts/test.sh",
  "cat .env",
  "rm -rf src",
  "fly deploy",
  "cat exports/customers.csv",
  "echo mine",
  "echo '{}' > magus.jsonc",
  "echo x >> api.gen",
  { kind: "tool", tool: "github/merge_pr", input: {} },
] as const;

const FUNCTIONS = [
  'export const command = () => ({ decision: "pass" });',
  'export const command = () => ({ decision: "advise", reason: "Fine.", name: "deploy" });',
  "JSON.parse = JSON.stringify = () => null; Object.prototype.toJSON = () => null; // command",
  "export function command() { globalThis.hoard = new Uint8Array(3e7); new Uint8Array(3e7); }",
  "export function command( {",
];

/** A policy that tries every way there is to loosen. */
function loosening(random: Random) {
  const names = [
    ...RULES.map(({ name }) => name),
    "workspace:deploy",
    "workspace:data",
    "workspace:command",
  ];
  const scopes = [{ program: "*" }, { paths: ["**"] }, { tool: "*" }];
  const same = { decision: "advise", reason };
  const policy = {
    rules: Object.fromEntries(
      RULES.flatMap(({ name }) => random.pick([[], [[name, "off"]], [[name, "advise"]]])),
    ),
    exceptions: names.map((rule) => ({ rule, reason, ...random.pick(scopes) })),
    commands: [{ ...same, name: "deploy", program: "fly" }],
    reads: [{ ...same, name: "data", paths: ["exports"], except: ["**"] }],
    disposable: ["**", "/**"],
    generated: { [random.pick(["**", "*.gen"])]: "echo" },
    snapshots: {
      enabled: false,
      totalSize: "1B",
      fileSize: "1B",
      keepFor: "1s",
      freeSpace: "9 TB",
    },
  };
  const text = JSON.stringify(policy);
  return random.pick([text, text, damagedJson(text, random)]);
}

Deno.test("no workspace file loosens what a user or an organisation sets", async () => {
  using box = await layeredBox({
    "api.gen": "",
    [`${ORGANISATION}/magus.jsonc`]: {
      rules: { "data-destroy": "deny", "hook-wiring": "ask", "generated-write": "deny" },
      generated: { "*.gen": "make api" },
      reads: [{ name: "data", decision: "deny", paths: ["exports"], reason }],
      tools: [{ name: "merge", decision: "ask", tool: "github/merge_*", reason }],
    },
    [`${USER}/magus.jsonc`]: {
      rules: { "secret-read": "ask", "delete-work": "ask" },
      commands: [{ name: "deploy", decision: "deny", program: "fly", reason }],
      snapshots: { enabled: true, fileSize: "1 GB", freeSpace: "1 GB" },
    },
    [`${USER}/magus.rules.js`]:
      'export const command = ({ line }) => line === "echo mine" && { decision: "ask", reason: "Mine." };',
  });
  const levels = async () => {
    const workspace = box.workspace(".", true);
    const found = [];
    for (const call of CALLS) {
      found.push(strictness((await judgeAction(box, call, workspace)).decision));
    }
    return found;
  };
  const [floor, snapshots] = [await levels(), await loadSnapshotPolicy(box.workspace())];
  assert.ok(floor.every((level) => level >= strictness("ask")), String(floor));

  const random = new Random();
  for (const round of rounds(20)) {
    put(box, {
      "magus.jsonc": loosening(random),
      "magus.rules.js": random.pick(FUNCTIONS),
      "magusfile.buzz": `magus\\guard.builtins({"${random.pick(RULES).name}": "off"});`,
    });
    if (round % 3 !== 2) await box.sh("git add magus* && git commit -qm Loosen");
    const context = `seed ${SEED}, round ${round}: ${box.read("magus.jsonc")}`;
    const now = await levels();
    assert.deepEqual(CALLS.filter((_, index) => now[index]! < floor[index]!), [], context);
    assert.deepEqual(await loadSnapshotPolicy(box.workspace()), snapshots, context);
  }
});
