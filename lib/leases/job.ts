import { coverageMatcher, type Matcher } from "../base/glob.ts";
import {
  among,
  isBoolean,
  isNumber,
  isString,
  listOf,
  objectWith,
  optional,
} from "../base/shape.ts";
import { firstNames } from "../base/text.ts";
import type { Checkpoint } from "../git/checkpoint.ts";

export const END_STATES = ["pass", "fail", "no_return"] as const;
const STATES = ["declared", "running", ...END_STATES] as const;

/** One row of the ledger. Times are ISO 8601 in UTC, so that they compare as text. */
export interface Job {
  readonly id: string;
  readonly parent?: string;
  readonly criteria?: string;
  readonly write_paths: readonly string[];
  readonly deny_paths: readonly string[];
  readonly read_only: boolean;
  readonly deadline?: string;
  readonly checkpoint?: Checkpoint;
  readonly state: typeof STATES[number];
  readonly created: string;
  readonly started?: string;
  readonly ended?: string;
  /** Git's name for the linked worktree where it was started, or until then declared. */
  readonly worktree?: string;
  /** The marker: every caller in that worktree acts as this job, until it ends. */
  readonly binds_worktree?: boolean;
}

export const isCheckpoint = objectWith<Checkpoint>({
  revision: optional(isString),
  branch: optional(isString),
  digest: isString,
  uncommitted: isNumber,
});

export const isJob = objectWith<Job>({
  id: isString,
  parent: optional(isString),
  criteria: optional(isString),
  write_paths: listOf(isString),
  deny_paths: listOf(isString),
  read_only: isBoolean,
  deadline: optional(isString),
  checkpoint: optional(isCheckpoint),
  state: among(STATES),
  created: isString,
  started: optional(isString),
  ended: optional(isString),
  worktree: optional(isString),
  binds_worktree: optional(isBoolean),
});

export const MAX_GLOB_LENGTH = 1024;
export const ID_FORM = "1 to 128 letters, digits and _ . / : -";

export function isJobId(text: string): boolean {
  return /^[\w./:-]{1,128}$/.test(text);
}

/** Not yet ended, though its time may have run out. */
export function isOpen({ state }: Job): boolean {
  return state === "running" || state === "declared";
}

export function isLive(job: Job, now: string): boolean {
  return isOpen(job) && (job.deadline === undefined || job.deadline > now);
}

export function findJob(jobs: readonly Job[], id: string | undefined): Job | undefined {
  return id === undefined ? undefined : jobs.find((job) => job.id === id);
}

/** The jobs above `job`, its parent first. */
export function ancestorsOf(jobs: readonly Job[], job: Job): Job[] {
  const chain: Job[] = [];
  let above = findJob(jobs, job.parent);
  while (above && above.id !== job.id && !chain.includes(above)) {
    chain.push(above);
    above = findJob(jobs, above.parent);
  }
  return chain;
}

export function descendsFrom(jobs: readonly Job[], job: Job, id: string): boolean {
  return ancestorsOf(jobs, job).some((above) => above.id === id);
}

/** Whether two jobs are the same, or one is an ancestor of the other. */
export function isRelated(jobs: readonly Job[], a: Job, b: Job): boolean {
  return a.id === b.id || descendsFrom(jobs, a, b.id) || descendsFrom(jobs, b, a.id);
}

/** A write to a folder asks about the same globs for each of its files. */
const matchers = new WeakMap<readonly string[], Matcher>();

/** Whether one of `globs` names `path` or a folder above it. All are from the workspace's root. */
export function coveredBy(globs: readonly string[], path: string): boolean {
  if (!matchers.has(globs)) matchers.set(globs, coverageMatcher(globs));
  return matchers.get(globs)!(path);
}

/** Whether `path` is one of those that the lease reserves. */
export function owns(job: Job, path: string): boolean {
  return coveredBy(job.write_paths, path) && !coveredBy(job.deny_paths, path);
}

/** Completes "It may write ...". */
export function boundaryText(job: Job, list = firstNames): string {
  if (job.read_only) return "nothing";
  const allowed = job.write_paths.length > 0
    ? list(job.write_paths)
    : "whatever no other lease holds";
  return job.deny_paths.length > 0 ? `${allowed}, but not ${list(job.deny_paths)}` : allowed;
}
