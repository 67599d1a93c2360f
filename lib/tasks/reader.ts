import type { Budget } from "./budget.ts";
import type { ProjectFiles } from "./files.ts";
import type { Plan } from "./plan.ts";
import type { DeclaredTask, TaskRequest } from "./request.ts";

/** What a reader works from. */
export interface ReaderInput {
  readonly request: TaskRequest;
  /** The task file, as an absolute path. */
  readonly file: string;
  readonly files: ProjectFiles;
  readonly budget: Budget;
}

/** A task file that has been read, with what it includes. */
export interface TaskFile {
  /** The tasks that are not private, and need no argument and no confirmation. */
  startable(): Omit<DeclaredTask, "commands">[];
  /** Adds the steps of the named tasks, or of the default one. A name that is no task adds none. */
  follow(plan: Plan, names: readonly string[], args: readonly string[]): void;
}

/** Each runner's reader runs nothing, and sees the disk only through `files`. */
export type Reader = (input: ReaderInput) => TaskFile;

export const MAX_INCLUDE_DEPTH = 8;

/** A variable of the runner's environment, where magus knows it. */
export function environmentValue(
  { request, files }: ReaderInput,
  name: string,
): string | undefined {
  if (request.env && Object.hasOwn(request.env, name)) return request.env[name];
  if (name === "PWD") return request.folder;
  return name === "HOME" ? files.workspace.home : undefined;
}
