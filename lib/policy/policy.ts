import {
  among,
  isBoolean,
  isString,
  listOf,
  objectWith,
  optional,
  recordOf,
} from "../base/shape.ts";
import type { PolicyFile } from "./schema.ts";

/** What a rule may decide, strictest first. */
export const RULE_DECISIONS = ["deny", "ask", "advise"] as const;

/** What a policy may set a built-in rule to, strictest first. */
export const RULE_LEVELS = [...RULE_DECISIONS, "off"] as const;

export type RuleLevel = typeof RULE_LEVELS[number];

/** What the policy has to know of a built-in rule. */
export interface BuiltInRule {
  readonly name: string;
  readonly decision: string;
  readonly summary: string;
}

/** A valid policy file, with an empty list or table for each one that it leaves out. */
export type Policy = Readonly<
  Required<Omit<PolicyFile, "$schema" | "search">> & Pick<PolicyFile, "search">
>;

export type CommandRule = Policy["commands"][number];
export type WriteRule = Policy["writes"][number];
export type SpawnRule = Policy["spawns"][number];

export const POLICY_FILE = "magus.jsonc";
export const BUZZ_FILE = "magusfile.buzz";

export const DEFAULT_POLICY: Policy = {
  rules: {},
  commands: [],
  writes: [],
  spawns: [],
  generated: {},
  disposable: [],
  snapshots: {},
};

/** One policy of several parts, each laid over those before it. */
export function merged(parts: readonly Partial<Policy>[]): Policy {
  return {
    rules: Object.fromEntries(parts.flatMap(({ rules = {} }) => Object.entries(rules))),
    commands: parts.flatMap(({ commands = [] }) => commands),
    writes: parts.flatMap(({ writes = [] }) => writes),
    spawns: parts.flatMap(({ spawns = [] }) => spawns),
    generated: Object.fromEntries(parts.flatMap(({ generated = {} }) => Object.entries(generated))),
    search: parts.findLast(({ search }) => search !== undefined)?.search,
    disposable: parts.flatMap(({ disposable = [] }) => disposable),
    snapshots: Object.fromEntries(parts.flatMap(({ snapshots = {} }) => Object.entries(snapshots))),
  };
}

const isStrings = listOf(isString);

const declaredRule = {
  name: isString,
  decision: among(RULE_DECISIONS),
  reason: isString,
  use: optional(isString),
  catches: optional(isStrings),
  passes: optional(isStrings),
};

/** Checks a policy that comes back from the cache, without the cost of loading its schema. */
export const isPolicy = objectWith<Policy>({
  rules: recordOf(among(RULE_LEVELS)),
  commands: listOf(objectWith<CommandRule>({
    ...declaredRule,
    program: isString,
    args: optional(isStrings),
    except: optional(isStrings),
  })),
  writes: listOf(
    objectWith<WriteRule>({ ...declaredRule, paths: isStrings, except: optional(isStrings) }),
  ),
  spawns: listOf(objectWith<SpawnRule>({ ...declaredRule, agentType: optional(isString) })),
  generated: recordOf(isString),
  search: optional(isString),
  disposable: isStrings,
  snapshots: objectWith<Policy["snapshots"]>({
    enabled: optional(isBoolean),
    fileSize: optional(isString),
    callSize: optional(isString),
    totalSize: optional(isString),
    freeSpace: optional(isString),
    keepFor: optional(isString),
    callTime: optional(isString),
  }),
});
