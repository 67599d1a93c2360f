/** What `magus policy types` prints. */
export const EDITOR_TYPES =
  `// Types for magus.rules.js. Save this beside it as magus.d.ts, and mark each function, as in:
//   /** @type {import("./magus.d.ts").CommandRule} */

export interface Context {
  /** The absolute folder of the call. */
  cwd: string;
  branch: string | null;
  /** The id of the caller's lease. */
  lease: string | null;
}

/** What \`command\` gets. */
export interface Command extends Context {
  line: string;
  /** Each program that the line really runs. An argument that is unknown is null. */
  commands: { program: string; args: (string | null)[] }[];
}

/** What \`write\` gets, once for each path. */
export interface Write extends Context {
  /** From the workspace's root, or absolute when it lies outside. */
  path: string;
  /** The new text, where the tool gives it. */
  text: string | null;
}

/** What \`spawn\` gets, also for a message to a running subagent. */
export interface Spawn extends Context {
  agentType: string;
  model: string | null;
  prompt: string;
}

/** What \`tool\` gets. */
export interface Tool extends Context {
  /** As server/name. */
  tool: string;
  input: Record<string, any>;
}

export interface Verdict {
  decision: "deny" | "ask" | "advise";
  reason: string;
  /** The command to run instead. */
  use?: string;
  /** The verdict is named workspace:<name>, by default after the function. */
  name?: string;
}

/** A function returns nothing to let the call through. */
export type Rule<Input> = (call: Input) => Verdict | undefined | null | false | void;
export type CommandRule = Rule<Command>;
export type WriteRule = Rule<Write>;
export type SpawnRule = Rule<Spawn>;
export type ToolRule = Rule<Tool>;

/** A text stands for the line, the path, the subagent's type or the tool. */
export interface Cases<Input> {
  catches?: (string | Partial<Input>)[];
  passes?: (string | Partial<Input>)[];
}

/** The exported \`examples\`, which \`magus policy check\` runs. */
export interface Examples {
  command?: Cases<Command>;
  write?: Cases<Write>;
  spawn?: Cases<Spawn>;
  tool?: Cases<Tool>;
}`;
