import { MAX_FILE_BYTES } from "../../base/limits.ts";

export type Runner = "make" | "just" | "task" | "mise" | "deno" | "package" | "nx";

/** A task as its file declares it. It is plain data, so that it can be cached as JSON. */
export interface Recipe {
  readonly name: string;
  /** Shell text, each piece run by a shell of its own. */
  readonly commands: readonly string[];
  /** The tasks that it has run first. */
  readonly needs?: readonly string[];
  /** Where the commands run, from the folder that the runner is started in. */
  readonly dir?: string;
  /** Globs of the files that it makes, from that same folder. */
  readonly outputs?: readonly string[];
}

/** The text of a file, named from the project's folder. */
export type ReadFile = (name: string) => string | undefined;

/** Finds the tasks that a person can start with no arguments. Runs nothing. */
export type TaskReader = (file: string, read: ReadFile, fits: Allowance) => Recipe[];

/** Stands for a value that only running something could give. The shell reads it as unknown. */
export const UNKNOWN = "${MAGUS_UNKNOWN}";

export const MAX_INCLUDE_DEPTH = 4;

/** Whether there is still room for this many characters. Asking uses the room up. */
export type Allowance = (length: number) => boolean;

/** Includes, variables and groups each repeat text, so a small file could stand for any amount. */
export function allowance(left = MAX_FILE_BYTES): Allowance {
  return (length) => (left -= length) >= 0;
}

/** A file's lines, with those that end in a backslash joined to the next. */
export function logicalLines(text: string): string[] {
  return text.replace(/\\\r?\n[ \t]*/g, " ").split(/\r?\n/);
}

/** A YAML, TOML or justfile string without its quotes, or a bare value without its comment. */
export function unquoted(written: string): string {
  const [, double, single] = /^"((?:[^"\\]|\\.)*)"|^'([^']*)'/.exec(written.trim()) ?? [];
  return double?.replace(/\\(["\\])/g, "$1") ?? single ?? written.replace(/\s#.*/, "").trim();
}

/** Fills in each `{{name}}`, which just, Task and mise all write alike. */
export function interpolated(
  text: string,
  valueOf: (name: string) => string | undefined,
  fits: Allowance,
): string {
  return text.replace(/\{\{([^{}]*)\}\}/g, (_, name) => {
    const value = valueOf(name.trim());
    return value !== undefined && fits(value.length) ? value : UNKNOWN;
  });
}
