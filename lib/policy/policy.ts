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
  readonly decision: RuleLevel;
  readonly summary: string;
}

/** Outermost first. */
export const LAYERS = ["organisation", "user", "workspace"] as const;

export type Layer = typeof LAYERS[number];

/** A `magus.rules.js`, with the name that messages give it. */
export interface FunctionsFile {
  readonly file: string;
  readonly source: string;
}

/** What one layer's files say about this workspace, with an empty list or table for the rest. */
export interface Policy
  extends Readonly<Required<Omit<PolicyFile, "$schema" | "search" | "rules">>> {
  readonly rules: Readonly<Record<string, RuleLevel | undefined>>;
  readonly search?: string;
  readonly functions?: FunctionsFile;
}

export type CommandRule = Policy["commands"][number];
export type WriteRule = Policy["writes"][number];
export type ReadRule = Policy["reads"][number];
export type SpawnRule = Policy["spawns"][number];
export type ToolRule = Policy["tools"][number];
export type DeclaredRule = CommandRule | WriteRule | ReadRule | SpawnRule | ToolRule;
export type Exception = Policy["exceptions"][number];

export const POLICY_FILE = "magus.jsonc";
export const BUZZ_FILE = "magusfile.buzz";
export const FUNCTIONS_FILE = "magus.rules.js";

/** What stands before the name of every rule that is not built in. */
export const DECLARED_PREFIX = "workspace:";

export const RULE_NAME = /^[\w.-]+$/;

export function strictestLevel(levels: readonly (string | undefined)[]): RuleLevel | undefined {
  return RULE_LEVELS.find((level) => levels.includes(level));
}

export function declaredRules(policy: Policy): DeclaredRule[] {
  const { commands, writes, reads, spawns, tools } = policy;
  return [...commands, ...writes, ...reads, ...spawns, ...tools];
}

export const DEFAULT_POLICY: Policy = {
  rules: {},
  commands: [],
  writes: [],
  reads: [],
  spawns: [],
  tools: [],
  exceptions: [],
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
    reads: parts.flatMap(({ reads = [] }) => reads),
    spawns: parts.flatMap(({ spawns = [] }) => spawns),
    tools: parts.flatMap(({ tools = [] }) => tools),
    exceptions: parts.flatMap(({ exceptions = [] }) => exceptions),
    functions: parts.findLast(({ functions }) => functions !== undefined)?.functions,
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
  in: optional(isString),
};

const isPathRule = objectWith<WriteRule>({
  ...declaredRule,
  paths: isStrings,
  except: optional(isStrings),
});

export const isException = objectWith<Exception>({
  rule: isString,
  reason: isString,
  program: optional(isString),
  args: optional(isStrings),
  exact: optional(isBoolean),
  paths: optional(isStrings),
  except: optional(isStrings),
  tool: optional(isString),
  in: optional(isString),
});

/** Checks a policy that comes back from the cache, without the cost of loading its schema. */
export const isPolicy = objectWith<Policy>({
  rules: recordOf(among(RULE_LEVELS)),
  commands: listOf(objectWith<CommandRule>({
    ...declaredRule,
    program: isString,
    args: optional(isStrings),
    except: optional(isStrings),
  })),
  writes: listOf(isPathRule),
  reads: listOf(isPathRule),
  tools: listOf(objectWith<ToolRule>({ ...declaredRule, tool: isString })),
  exceptions: listOf(isException),
  functions: optional(objectWith<FunctionsFile>({ file: isString, source: isString })),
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

/** Gives every built-in rule. Only a policy that is not yet cached has to be checked against them. */
export type LoadRules = () => Promise<readonly BuiltInRule[]>;
