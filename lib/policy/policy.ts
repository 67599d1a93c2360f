export const SETTINGS = ["deny", "ask", "advise", "off"] as const;

export type Setting = typeof SETTINGS[number];

interface DeclaredRule {
  readonly name: string;
  readonly decision: Exclude<Setting, "off">;
  readonly reason: string;
  /** The command to run instead. */
  readonly use?: string;
  readonly catches?: readonly string[];
  readonly passes?: readonly string[];
}

export interface CommandRule extends DeclaredRule {
  readonly program: string;
  readonly args?: readonly string[];
  readonly except?: readonly string[];
}

export interface WriteRule extends DeclaredRule {
  readonly paths: readonly string[];
  readonly except?: readonly string[];
}

export interface SpawnRule extends DeclaredRule {
  readonly agentType?: string;
}

/** A workspace's settings, validated. It is plain data, so that it can be cached as JSON. */
export interface Policy {
  readonly rules: Readonly<Record<string, Setting>>;
  readonly commands: readonly CommandRule[];
  readonly writes: readonly WriteRule[];
  readonly spawns: readonly SpawnRule[];
  /** A glob, and the command that regenerates what it matches. */
  readonly generated: Readonly<Record<string, string>>;
  readonly search?: string;
  readonly disposable: readonly string[];
}

export const POLICY_FILE = "magus.jsonc";
export const BUZZ_FILE = "magusfile.buzz";

export const DEFAULT_POLICY: Policy = {
  rules: {},
  commands: [],
  writes: [],
  spawns: [],
  generated: {},
  disposable: [],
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
  };
}
