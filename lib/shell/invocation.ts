import type { Program } from "./program.ts";
import type { Holes, Word } from "./word.ts";

/** Where standard output goes, and who writes and reads it. */
export interface Stream {
  readonly destination: "terminal" | "pipe" | "substitution" | "file" | "nowhere";
  readonly writers: Invocation[];
  readonly readers: Invocation[];
  /** Only some of the writers will run. */
  branches: boolean;
}

export type Input =
  /** Whatever the host gave the shell, which nothing on the line feeds. */
  | { kind: "inherited" }
  | { kind: "closed" }
  | { kind: "text"; word: Word }
  | { kind: "file"; word: Word; cwd: string | undefined }
  | { kind: "stream"; stream: Stream };

/** A redirection that opens a file for writing. */
export interface Redirect {
  readonly target: Word;
  readonly appends: boolean;
  /** What goes into the file; absent when that is another descriptor than stdout. */
  readonly stream: Stream | undefined;
}

/** The variables that the line itself has exported, newest first. */
export interface Environment {
  readonly name: string;
  /** Absent when the variable is removed. The name `*` stands for all of them, as in `env -i`. */
  readonly value: string | undefined;
  readonly rest: Environment | undefined;
  /** Answers found from here on, so that a line of many exports is not walked again and again. */
  answers?: Map<string, Environment | undefined>;
}

/** Whose files the paths name: ours, another machine's, or a container's that ends with it. */
export type Place = "here" | "remote" | "throwaway";

/** Offsets into the judged command. */
export interface Span {
  readonly pos: number;
  readonly end: number;
}

export interface Loop {
  readonly kind: "for" | "while" | "until";
  /** The loop's source text. */
  readonly text: string;
  readonly outer: Loop | undefined;
}

/** One step of a project's task. */
export interface TaskStep {
  /** The task's name, and the file that declares it. */
  readonly name: string;
  readonly file: string;
  /** The step's shell text. */
  readonly command: string;
  /** The runner may skip it. */
  readonly conditional?: boolean;
  /** It only prepares for the task that was asked for. */
  readonly isPrerequisite: boolean;
}

/** One program that a line really runs. A wrapper and what it wraps are one each. */
export interface Invocation {
  /** The bare, lower-case name: `git` for `/usr/bin/git`, and `:` for a lone redirection. */
  readonly program: string;
  readonly declaration: Program;
  readonly name: Word;
  readonly args: readonly Word[];
  /** Absent when it is unknown, or not on this machine. */
  readonly cwd: string | undefined;
  readonly env: Environment | undefined;
  readonly stdin: Input;
  readonly stdout: Stream;
  readonly redirects: readonly Redirect[];
  readonly place: Place;
  /** The wrapper, shell or interpreter that runs it. */
  readonly via: Invocation | undefined;
  /** The last invocation that has certainly succeeded by now; it has an `after` of its own. */
  readonly after: Invocation | undefined;
  /** It runs only if nothing is at these paths, as after `[ -f .env ] ||`. */
  readonly absent: readonly string[];
  /** The script file or task file that it stands in. */
  readonly script: string | undefined;
  /** The innermost step of a task that leads to it. */
  readonly task: TaskStep | undefined;
  /** It stands for a call in another language, or for text that a program is given to run later. */
  readonly translated: boolean;
  readonly loop: Loop | undefined;
  readonly background: boolean;
  /** The shell prints it, and each line of a file that it sources. */
  readonly isTraced: boolean;
  /** The simple command it comes from, when that is spelled in the judged line itself. */
  readonly span: Span | undefined;
  /** Its place among the line's invocations. */
  readonly index: number;
  /** It runs other invocations, which do its reading and writing. */
  wraps: boolean;
  /** Where a shell or an interpreter takes its program from. */
  code: Input | undefined;
  /** For `derived` alone. A copy of the invocation does not share it. */
  derived: { readonly of: Invocation; readonly values: Map<unknown, unknown> } | undefined;
}

/** `derive(invocation)`, worked out once. A WeakMap would do, at several times the cost. */
export function derived<T>(invocation: Invocation, derive: (invocation: Invocation) => T): T {
  if (invocation.derived?.of !== invocation) {
    invocation.derived = { of: invocation, values: new Map() };
  }
  const { values } = invocation.derived;
  if (!values.has(derive)) values.set(derive, derive(invocation));
  return values.get(derive) as T;
}

export interface SyntaxFault {
  readonly message: string;
  /** The text that `pos` is in: the line, or a script nested in it. */
  readonly source: string;
  readonly pos: number;
  /** zsh may accept it, in a form that magus does not read. */
  readonly mayBeZsh?: boolean;
}

/** All that reading a command found. */
export interface Line {
  readonly source: string;
  readonly invocations: Invocation[];
  readonly faults: SyntaxFault[];
  /** The shell that it was read for. */
  readonly shell: "bash" | "powershell";
  /** The places in PowerShell text that magus could not read, which may be no fault of theirs. */
  readonly unread: SyntaxFault[];
  readonly holes: Holes;
  /** The files that the line fills, by absolute path. */
  readonly written: Map<string, Stream>;
  /** The folders that the line makes. */
  readonly made: Set<string>;
  /** Each backtick substitution inside double quotes, with the quoted text around it. */
  readonly backticks: { readonly substitution: Span; readonly quoted: Span }[];
}

export function newStream(destination: Stream["destination"]): Stream {
  return { destination, writers: [], readers: [], branches: false };
}

/** The line's latest word on a variable, if it has one. */
export function exported(invocation: Invocation, name: string): Environment | undefined {
  const { env } = invocation;
  if (!env) return undefined;
  let entry: Environment | undefined = env;
  while (entry && entry.name !== name && entry.name !== "*") {
    entry = entry.answers?.has(name) ? entry.answers.get(name) : entry.rest;
  }
  (env.answers ??= new Map()).set(name, entry);
  return entry;
}

/** Whether `earlier` has certainly succeeded by the time `later` runs. */
export function certainlyPrecedes(earlier: Invocation, later: Invocation): boolean {
  let step = later.after;
  while (step && step.index > earlier.index) step = step.after;
  return step === earlier;
}
