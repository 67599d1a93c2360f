// What the task readers are asked, and what they answer. All of it is plain data.

export type Runner =
  | "make"
  | "just"
  | "task"
  | "mise"
  | "npm"
  | "pnpm"
  | "yarn"
  | "bun"
  | "deno"
  | "composer";

/** Names and values. A value may hold `UNKNOWN`. */
export type Variables = Readonly<Record<string, string>>;

/** One call of a task runner, as its command line gives it. */
export interface TaskRequest {
  readonly runner: Runner;
  /** Where the runner starts, after an option such as `-C`. */
  readonly folder: string;
  /** The task file, when the line names one. Otherwise it is looked for as the runner would. */
  readonly file?: string;
  /** None means the default task. */
  readonly names: readonly string[];
  /** Given to the runner itself, as in `make OUT=dist`. */
  readonly variables?: Variables;
  /** What the line sets in the runner's environment. */
  readonly env?: Variables;
  /** Passed on to the task. just shares them out among recipes, so they may name further ones. */
  readonly args?: readonly string[];
  /** Runs in the monorepo's packages that these select by name or path; an empty list is all. */
  readonly members?: readonly string[];
  /** Runs what is up to date too, as `make -B` does. */
  readonly force?: boolean;
  /** Leaves out prerequisites and pre and post scripts, as `just --no-deps` does. */
  readonly alone?: boolean;
  /** By path, the text of task files that the line has written before it starts the runner. */
  readonly rewritten?: Readonly<Record<string, string>>;
}

/** Shell text that a runner would hand to a shell of its own. */
export interface Step {
  readonly task: string;
  /** The file that declares the task. */
  readonly file: string;
  /** Where it runs; absent when that cannot be worked out. */
  readonly folder?: string;
  /** What the runner adds to the environment. */
  readonly env: Variables;
  readonly command: string;
  /** The shell's `$1` and on. */
  readonly args?: readonly string[];
  /** It depends on a test that only running something could settle. */
  readonly conditional?: boolean;
}

/** A task that a person can start by its name alone. */
export interface DeclaredTask {
  readonly name: string;
  /** Its own steps' text, without that of the tasks that it needs. */
  readonly commands: readonly string[];
  /** Globs of the files that it makes, from the folder that the runner is started in. */
  readonly outputs: readonly string[];
}
