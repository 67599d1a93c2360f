// The things that an undo does, one for each file, staged version or ref.

import type { Repository } from "../workspace/repository.ts";
import type { Entry, StagedEntry, Stamp } from "./format.ts";
import type { GitFile } from "./git_objects.ts";
import type { DroppedRef } from "./refs.ts";
import type { Snapshot } from "./snapshot.ts";

export const OBSTACLES = {
  "changed-again": "it changed again after the call",
  "uncertain": "it may have been changed by someone else, after the call",
  "in-the-way": "a folder is in its place, or a file or link is in the place of its folder",
  "damaged": "its saved copy is damaged or missing",
  "not-in-git": "git no longer has its commit",
  "filtered": "git passes it through a filter, which magus never runs; use `git restore`",
  "not-saved": "what is there now could not be saved first",
  "failed": "it could not be written",
} as const;

export type Obstacle = keyof typeof OBSTACLES;

/** Whether `--force` overcomes it. */
export function isConflict(obstacle: Obstacle | undefined): boolean {
  return obstacle === "changed-again" || obstacle === "uncertain";
}

interface BaseStep {
  readonly snapshot: Snapshot;
  /** Why it is not done. Carrying out a plan sets this on each step that fails. */
  obstacle?: Obstacle;
  /** The system's words, for a step that failed. */
  cause?: string;
}

interface WriteStep extends BaseStep {
  readonly path: string;
  /** What was there when the plan was made. */
  readonly present: Stamp;
}

export interface SavedStep extends WriteStep {
  readonly kind: "saved";
  readonly entry: Entry;
}

export interface CommittedStep extends WriteStep {
  readonly kind: "committed";
  readonly repository: Repository;
  readonly file: GitFile;
}

export interface StagedStep extends BaseStep {
  readonly kind: "staged";
  readonly path: string;
  readonly repository: Repository;
  readonly entry: StagedEntry;
}

export interface RefStep extends BaseStep, DroppedRef {
  readonly kind: "ref";
  readonly repository: Repository;
}

export type FileStep = SavedStep | CommittedStep;
export type Step = FileStep | StagedStep | RefStep;

export function isFileStep(step: Step): step is FileStep {
  return step.kind === "saved" || step.kind === "committed";
}

/** What a snapshot is asked to bring back. */
export interface Wanted {
  /** Only what is at or beneath these. */
  readonly paths?: readonly string[];
  /** Also what went missing after the call, unless a later call is known to have taken it. */
  readonly missing: boolean;
  readonly force: boolean;
}
