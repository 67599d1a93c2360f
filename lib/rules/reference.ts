import type { Layers } from "../policy/layers.ts";
import {
  DECLARED_PREFIX,
  declaredRules,
  type Exception,
  FUNCTIONS_FILE,
  type Layer,
  type Policy,
  RULE_LEVELS,
  type RuleLevel,
  strictestLevel,
} from "../policy/policy.ts";
import { quote } from "../shell/quote.ts";
import { RULES } from "./mod.ts";
import type { Example, Rule } from "./rule.ts";
import { workspaceRules } from "./workspace_rules.ts";

interface Setting {
  readonly decision: RuleLevel;
  readonly layer: Layer | "default";
}

/** A rule as one workspace has it: what it decides now, and which layer says so. */
export interface RuleEntry extends Setting {
  readonly rule: Rule;
  /** A looser level in the working tree, which takes effect once it is committed. */
  readonly pending?: RuleLevel;
}

/** Of equally strict settings, the first. */
function strictest(settings: readonly Setting[]): Setting | undefined {
  const level = strictestLevel(settings.map(({ decision }) => decision));
  return settings.find(({ decision }) => decision === level);
}

function builtInEntry(rule: Rule, { outer, copies }: Layers): RuleEntry {
  const [working, ...floors] = copies.map((copy): Setting => {
    const named = [...outer, { layer: "workspace", policy: copy } as const].flatMap(
      ({ layer, policy: { rules: { [rule.name]: decision } } }) =>
        decision ? { decision, layer } : [],
    );
    return strictest(named) ?? { decision: rule.decision, layer: "default" };
  });
  const setting = strictest([working!, ...floors])!;
  const pending = working!.decision === setting.decision ? undefined : working!.decision;
  return { rule, ...setting, pending };
}

function workspaceEntries(copies: readonly Policy[]): RuleEntry[] {
  const lists = copies.map(workspaceRules);
  const byName = new Map(lists.flat().reverse().map((rule) => [rule.name, rule]));
  return [...byName.values()].map((rule) => {
    const levels = lists.map((list) =>
      list.find(({ name }) => name === rule.name)?.decision ?? "off"
    );
    const decision = strictestLevel(levels)!;
    return {
      rule,
      decision,
      layer: "workspace",
      pending: levels[0] === decision ? undefined : levels[0],
    };
  });
}

/** Every rule, built-in or declared, strictest first and then by name. */
export function ruleEntries(layers: Layers): RuleEntry[] {
  const outer = layers.outer.flatMap(({ layer, policy }) =>
    workspaceRules(policy).map((rule) => ({ rule, decision: rule.decision, layer }))
  );
  return [
    ...RULES.map((rule) => builtInEntry(rule, layers)),
    ...outer,
    ...workspaceEntries(layers.copies),
  ]
    .sort((a, b) =>
      RULE_LEVELS.indexOf(a.decision) - RULE_LEVELS.indexOf(b.decision) ||
      (a.rule.name < b.rule.name ? -1 : 1)
    );
}

/** What an exception covers, such as `scripts/test.sh --fast`. */
export function exceptionText({ program, args = [], paths, tool }: Exception): string {
  const command = program && [program, ...args].join(" ");
  return [tool, command, paths?.join(", ")].filter(Boolean).join(" on ");
}

function declarations(policy: Policy): Map<string, string> {
  // What a rule says, and its examples, have no bearing on what it stops.
  const wording = { reason: "", use: "", catches: [], passes: [], decision: "" };
  return new Map(
    declaredRules(policy).map((rule) => [
      DECLARED_PREFIX + rule.name,
      JSON.stringify(Object.entries({ ...rule, ...wording }).sort()),
    ]),
  );
}

function loosenings(working: Policy, floor: Policy): string[] {
  const lines: string[] = [];
  const now = declarations(working);
  for (const [name, before] of declarations(floor)) {
    if ((now.get(name) ?? before) !== before) lines.push(`${name}: its old form applies as well`);
  }
  const scopeOf = (exception: Exception): string => JSON.stringify({ ...exception, reason: "" });
  const excepted = new Set(floor.exceptions.map(scopeOf));
  for (const exception of working.exceptions.filter((each) => !excepted.has(scopeOf(each)))) {
    lines.push(`${exception.rule}: ${exceptionText(exception)} becomes an exception`);
  }
  for (const glob of working.disposable) {
    if (!floor.disposable.includes(glob)) lines.push(`${glob} becomes disposable`);
  }
  for (const glob of Object.keys(floor.generated)) {
    if (!Object.hasOwn(working.generated, glob)) lines.push(`${glob} is no longer generated`);
  }
  if (floor.functions && floor.functions.source !== working.functions?.source) {
    lines.push(`${FUNCTIONS_FILE}: its old form applies as well`);
  }
  if (working.snapshots.enabled === false && floor.snapshots.enabled !== false) {
    lines.push("snapshots are turned off");
  }
  return lines;
}

/** What the working policy would loosen, and so waits for a commit; a line each. */
export function pendingLoosenings(layers: Layers): string[] {
  const [working, ...floors] = layers.copies;
  const lowered = ruleEntries(layers).flatMap(({ rule, decision, pending }) =>
    pending ? `${rule.name}: ${decision} becomes ${pending}` : []
  );
  return [...new Set([...lowered, ...floors.flatMap((floor) => loosenings(working!, floor))])];
}

/** The settings of one layer that another layer overrules; a line each. */
export function overruled(layers: Layers): string[] {
  const { outer, copies: [working] } = layers;
  const all = [...outer, { layer: "workspace", policy: working! } as const];
  return all.flatMap(({ layer, policy }) => {
    const others = all.filter((other) => other.layer !== layer);
    const stricter = (name: string, level: RuleLevel): string[] =>
      others.flatMap(({ layer: other, policy: { rules: { [name]: set } } }) =>
        set && set !== level && strictestLevel([set, level]) === set
          ? `the ${other} sets ${set}`
          : []
      );
    return [
      ...Object.entries(policy.rules).flatMap(([name, level]) =>
        stricter(name, level!).map((why) =>
          `${name}: the ${layer}'s ${level} has no effect, as ${why}`
        )
      ),
      ...policy.exceptions.flatMap((exception) =>
        stricter(exception.rule, "off").map((why) =>
          `${exception.rule}: ${why}, which the ${layer}'s exception for ${
            exceptionText(exception)
          } does not lift`
        )
      ),
    ];
  });
}

/** An example as a reader would type it. */
export function exampleText(example: Example): string {
  return typeof example === "string"
    ? example
    : quote(["magus", "shell", ...example.flags, example.input]);
}
