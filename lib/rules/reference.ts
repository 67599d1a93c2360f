import type { Policies } from "../policy/policies.ts";
import { type Policy, RULE_LEVELS, type RuleLevel } from "../policy/policy.ts";
import { quote } from "../shell/quote.ts";
import { RULES } from "./mod.ts";
import type { Example, Rule } from "./rule.ts";
import { workspaceRules } from "./workspace_rules.ts";

/** A rule as one workspace has it. */
export interface RuleEntry {
  readonly rule: Rule;
  /** What it decides now. */
  readonly decision: RuleLevel;
  /** A looser level in the working tree, which takes effect once it is committed. */
  readonly pending?: RuleLevel;
}

function levelIn(policy: Policy, rule: Rule): RuleLevel {
  if (RULES.includes(rule)) return policy.rules[rule.name] ?? rule.decision;
  return workspaceRules(policy).find(({ name }) => name === rule.name)?.decision ?? "off";
}

/** Every rule, built-in or the workspace's own, strictest first and then by name. */
export function ruleEntries({ inForce }: Pick<Policies, "inForce">): RuleEntry[] {
  const own = new Map(inForce.flatMap(workspaceRules).reverse().map((rule) => [rule.name, rule]));
  return [...RULES, ...own.values()].map((rule): RuleEntry => {
    const levels = inForce.map((policy) => levelIn(policy, rule));
    const decision = RULE_LEVELS.find((level) => levels.includes(level))!;
    return { rule, decision, pending: levels[0] === decision ? undefined : levels[0] };
  }).sort((a, b) =>
    RULE_LEVELS.indexOf(a.decision) - RULE_LEVELS.indexOf(b.decision) ||
    (a.rule.name < b.rule.name ? -1 : 1)
  );
}

function declarations({ commands, writes, spawns }: Policy): Map<string, string> {
  // What a rule says, and its examples, have no bearing on what it stops.
  const wording = { reason: "", use: "", catches: [], passes: [], decision: "" };
  return new Map([...commands, ...writes, ...spawns].map((rule) => [
    `workspace:${rule.name}`,
    JSON.stringify(Object.entries({ ...rule, ...wording }).sort()),
  ]));
}

/** What the working policy would loosen, and so waits for a commit; a line each. */
export function pendingLoosenings({ inForce }: Pick<Policies, "inForce">): string[] {
  const [working, ...floors] = inForce as [Policy, ...Policy[]];
  const lines = ruleEntries({ inForce }).flatMap(({ rule, decision, pending }) =>
    pending ? `${rule.name}: ${decision} becomes ${pending}` : []
  );
  const now = declarations(working);
  for (const floor of floors) {
    for (const [name, before] of declarations(floor)) {
      if ((now.get(name) ?? before) !== before) lines.push(`${name}: its old form applies as well`);
    }
    for (const glob of working.disposable) {
      if (!floor.disposable.includes(glob)) lines.push(`${glob} becomes disposable`);
    }
    for (const glob of Object.keys(floor.generated)) {
      if (!Object.hasOwn(working.generated, glob)) lines.push(`${glob} is no longer generated`);
    }
  }
  return [...new Set(lines)];
}

/** An example as a reader would type it. */
export function exampleText(example: Example): string {
  return typeof example === "string"
    ? example
    : quote(["magus", "shell", ...example.flags, example.input]);
}
