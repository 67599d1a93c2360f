/** What the scripted model does, one step a turn. It finishes when the steps run out. */
export type Script = Step[];

/** Paths are relative to the repository, or absolute. */
export type Step =
  | { kind: "shell"; command: string }
  | { kind: "read"; path: string }
  | { kind: "search"; pattern: string; glob: string }
  | { kind: "sql"; sql: string }
  | { kind: "write"; path: string; content: string }
  | { kind: "edit"; path: string; from: string; to: string }
  | { kind: "patch"; text: string }
  | { kind: "skill"; name: string }
  | { kind: "spawn"; subagents: Subagent[] }
  | { kind: "call"; call: ToolCall };

export type StepOf<Kind> = Extract<Step, { kind: Kind }>;

export interface Subagent {
  prompt: string;
  script: Script;
}

/** A call in one host's own terms. A string input goes to a free-form tool. */
export interface ToolCall {
  name: string;
  input: Record<string, unknown> | string;
  namespace?: string;
}

export const shell = (command: string): Step => ({ kind: "shell", command });

export const read = (path: string): Step => ({ kind: "read", path });

/** Asks for the matching lines, in the files that `glob` selects. */
export const search = (pattern: string, glob: string): Step => ({ kind: "search", pattern, glob });

/** Calls `run_sql` on the MCP server `shop-db`, which a script that has this step is given. */
export const sql = (sql: string): Step => ({ kind: "sql", sql });

/** Some hosts refuse to overwrite or edit a file until it has been `read`. */
export const write = (path: string, content: string): Step => ({ kind: "write", path, content });

/** `from` should be whole lines, because some hosts get the edit as a patch. */
export const edit = (path: string, from: string, to: string): Step => ({
  kind: "edit",
  path,
  from,
  to,
});

/** Takes the lines that go between the patch's opening and closing markers. */
export const patch = (...lines: string[]): StepOf<"patch"> => ({
  kind: "patch",
  text: ["*** Begin Patch", ...lines, "*** End Patch", ""].join("\n"),
});

export const skill = (name: string): Step => ({ kind: "skill", name });

/** Several subagents are started in one turn, so that they run in parallel. */
export const spawn = (...subagents: Subagent[]): Step => ({ kind: "spawn", subagents });

/** For a tool or an argument that only one host has. */
export const call = (name: string, input: ToolCall["input"], namespace?: string): Step => ({
  kind: "call",
  call: { name, input, namespace },
});
