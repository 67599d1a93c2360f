// Checks what leases read from the state folder. It is done by hand, as loading a schema library
// would cost a write more than all its grading.

import type { Checkpoint, Snapshot } from "../workspace/checkpoint.ts";
import { type Job, STATES } from "./job.ts";

type Check = (value: unknown) => boolean;

export const isText: Check = (value) => typeof value === "string";
export const isNumber: Check = (value) => typeof value === "number";
const isBoolean: Check = (value) => typeof value === "boolean";

export function optional(check: Check): Check {
  return (value) => value === undefined || check(value);
}

export function listOf(check: Check): Check {
  return (value) => Array.isArray(value) && value.every(check);
}

/** A test for an object with these fields. It may have more. */
export function shape<T>(fields: Record<keyof T, Check>): (value: unknown) => value is T {
  const checks = Object.entries<Check>(fields);
  return (value): value is T =>
    typeof value === "object" && value !== null &&
    checks.every(([name, check]) => check(Reflect.get(value, name)));
}

const isCheckpoint = shape<Checkpoint>({
  revision: optional(isText),
  branch: optional(isText),
  digest: isText,
  uncommitted: isNumber,
});

export const isSnapshot = shape<Snapshot>({
  checkpoint: isCheckpoint,
  files: listOf(listOf(isText)),
});

export const isJob = shape<Job>({
  id: isText,
  parent: optional(isText),
  criteria: optional(isText),
  write_paths: listOf(isText),
  deny_paths: listOf(isText),
  read_only: isBoolean,
  deadline: optional(isText),
  checkpoint: optional(isCheckpoint),
  state: (value) => STATES.some((state) => state === value),
  created: isText,
  started: optional(isText),
  ended: optional(isText),
  worktree: optional(isText),
  binds_worktree: optional(isBoolean),
});
