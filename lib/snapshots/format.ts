// What the store's records hold, and the checks that they pass when they are read back.

import { isRooted } from "../base/paths.ts";
import {
  among,
  type Check,
  isBoolean,
  isNumber,
  isString,
  listOf,
  objectWith,
  optional,
  recordOf,
} from "../base/shape.ts";
import { type Skip, SKIP_REASONS, type SkipReason } from "./skips.ts";

/** What `lstat` says of a path: enough to tell that it has changed. */
export interface Stamp {
  readonly kind: "file" | "link" | "folder" | "other" | "absent";
  readonly size: number;
  readonly mtime: number;
  readonly inode: number;
  readonly mode: number;
}

/** One path as a snapshot found it. */
export interface Entry extends Stamp {
  /** Absolute, with no link among its folders. */
  readonly path: string;
  /** For a file, or a link's target: see contents.ts. */
  readonly content?: string;
}

/** A version that was in git's index and nowhere else. */
export interface StagedEntry {
  readonly path: string;
  /** As git writes it, such as `100644`. */
  readonly gitMode: string;
  readonly blob: string;
  readonly content: string;
}

/** Commit ids by full ref name, and the stashes, newest first. */
export interface Refs {
  readonly commits: Record<string, string>;
  readonly stashes: { readonly commit: string; readonly message: string }[];
}

export interface RepositoryState {
  readonly root: string;
  readonly commonDir: string;
  readonly head?: string;
  readonly branch?: string;
  /** The object that holds its `Refs`. */
  readonly refs?: string;
  /** All of its uncommitted files were looked for, so any other file was as in `head`. */
  readonly whole: boolean;
  readonly staged: StagedEntry[];
}

export interface SnapshotRecord {
  /** Taken before a hooked call, by `magus snapshot save`, or of what an undo replaced. */
  readonly kind: "call" | "kept" | "undo";
  readonly root: string;
  readonly inGit: boolean;
  readonly host?: string;
  readonly session?: string;
  readonly agent?: string;
  /** The call, with credentials masked. */
  readonly label: string;
  /** The snapshots that an undo brought back. */
  readonly undoes?: string[];
  readonly whole: boolean;
  /** The paths that the call was known to write. */
  readonly named: string[];
  /** Those of them that only a script or a task named. */
  readonly implied?: string[];
  /** The call brought back earlier work, so what it wrote is not its own. */
  readonly restores?: boolean;
  /** When saving was over, and so the earliest that the call can have begun. */
  readonly takenBy?: number;
  readonly repositories: RepositoryState[];
  readonly files: number;
  readonly bytes: number;
  /** The entries when they are few. More go in `pages`, which snapshots share. */
  readonly entries: Entry[];
  readonly pages: string[];
  /** The first few of `skippedCount`. */
  readonly skipped: Skip[];
  readonly skippedCount: number;
  /** Folders passed over on purpose: build output, and other worktrees. */
  readonly leftOut: string[];
}

/** A saved path that a call changed. */
export interface Change {
  readonly path: string;
  readonly how: "changed" | "emptied" | "deleted" | "created";
  /** As the call left it. */
  readonly after: Stamp;
  /** It was seen so late that it may be someone else's doing. */
  readonly uncertain?: boolean;
}

/** What a call did to the paths in its snapshot. */
export interface Outcome {
  /** When the next hook event came. */
  readonly endedAt: number;
  /** That event was the host's word that a call had ended. Any other may come much later. */
  readonly isEndKnown?: boolean;
  readonly changes: Change[];
  /** What had become of git's state at the last look. Absent until that look. */
  readonly closed?: Closing;
}

export interface Closing {
  /** The branches, tags and stashes that had gone, each as `refKey` spells it. */
  readonly dropped: string[];
  /** The repositories whose index had been written. */
  readonly changedIndexes: string[];
}

function matching(pattern: RegExp): Check<string> {
  return (value): value is string => isString(value) && pattern.test(value);
}

const isPath = (value: unknown): value is string => isString(value) && isRooted(value);
const isObjectName = matching(/^[\da-f]{64}$/);
const isContent = matching(/^([\da-f]{64})*$/);
export const isGitId = matching(/^[\da-f]{40,64}$/);
const isSkipReason = (value: unknown): value is SkipReason =>
  isString(value) && Object.hasOwn(SKIP_REASONS, value);

const STAMP_FIELDS = {
  kind: among(["file", "link", "folder", "other", "absent"]),
  size: isNumber,
  mtime: isNumber,
  inode: isNumber,
  mode: isNumber,
};

export const isEntryList = listOf(
  objectWith<Entry>({ ...STAMP_FIELDS, path: isPath, content: optional(isContent) }),
);

export const isRefs = objectWith<Refs>({
  commits: recordOf(isGitId),
  stashes: listOf(objectWith({ commit: isGitId, message: isString })),
});

const isRepositoryState = objectWith<RepositoryState>({
  root: isPath,
  commonDir: isPath,
  head: optional(isGitId),
  branch: optional(isString),
  refs: optional(isObjectName),
  whole: isBoolean,
  staged: listOf(
    objectWith<StagedEntry>({ path: isPath, gitMode: isString, blob: isGitId, content: isContent }),
  ),
});

export const isSnapshotRecord = objectWith<SnapshotRecord>({
  kind: among(["call", "kept", "undo"]),
  root: isPath,
  inGit: isBoolean,
  host: optional(isString),
  session: optional(isString),
  agent: optional(isString),
  label: isString,
  undoes: optional(listOf(isString)),
  whole: isBoolean,
  named: listOf(isPath),
  implied: optional(listOf(isPath)),
  restores: optional(isBoolean),
  takenBy: optional(isNumber),
  repositories: listOf(isRepositoryState),
  files: isNumber,
  bytes: isNumber,
  entries: isEntryList,
  pages: listOf(isObjectName),
  skipped: listOf(objectWith<Skip>({ path: isPath, reason: isSkipReason })),
  skippedCount: isNumber,
  leftOut: listOf(isPath),
});

export const isOutcome = objectWith<Outcome>({
  endedAt: isNumber,
  isEndKnown: optional(isBoolean),
  changes: listOf(objectWith<Change>({
    path: isPath,
    how: among(["changed", "emptied", "deleted", "created"]),
    after: objectWith<Stamp>(STAMP_FIELDS),
    uncertain: optional(isBoolean),
  })),
  closed: optional(
    objectWith<Closing>({ dropped: listOf(isString), changedIndexes: listOf(isPath) }),
  ),
});
