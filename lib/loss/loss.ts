// What a call would lose, as data. Rules word it, and nothing here is text for a reader.
import type { Change, Discard, Drop } from "../effects/effect.ts";
import type { Repository } from "../workspace/repository.ts";

/** Work that would be lost. */
export interface LostFile {
  readonly path: string;
  readonly kind:
    | "edited"
    /** Edited, and marked so that git overlooks the edit. */
    | "hidden"
    | "untracked"
    | "secret"
    /** A database, a dump or an upload that git does not track. */
    | "data"
    /** The folder of a nested repository, whose commits are on no remote. */
    | "repository"
    /** A shell profile or an SSH file. */
    | "profile"
    /** Anything else that no repository of ours could give back. */
    | "unversioned"
    /** It could go if it were saved first, and it is too large for that. */
    | "too large"
    /** The same, where saving it has failed. */
    | "unsaved";
  /** git's index has yet another version of it. */
  readonly isStagedApart?: boolean;
}

/** Why magus could not look. */
export type Unseen = "unknown" | "remote" | "no git" | "too large" | "popped stash";

/** Something that no person should be asked to sign away in passing. */
export interface Critical {
  readonly kind:
    | "file system"
    | "home"
    | "remote home"
    /** All that is beneath `path`, whose owner or permissions change. */
    | "tree"
    | "system path"
    | "system file"
    /** The workspace's own git folder. */
    | "git folder"
    | "git history";
  readonly path: string;
}

/** What one change to the file system would lose, and what it would merely alter. */
export interface ChangeLoss {
  readonly change: Change;
  readonly files: readonly LostFile[];
  readonly critical?: Critical;
  readonly unseen?: Unseen;
  /**
   * The existing file or folder that it changes or removes, unless that is itself in `files`.
   * Within a folder, the change's target says which files are meant.
   */
  readonly alters?: string;
  /** The repository that said what is saved. */
  readonly repository?: Repository;
}

/** What one version control command would throw away. */
export interface DiscardLoss {
  readonly discard: Discard;
  readonly files: readonly LostFile[];
  readonly unseen?: Unseen;
  /** Every uncommitted file and ignored folder that it reverts or removes, worth keeping or not. */
  readonly touched: readonly string[];
}

/** What removing a part of git's own records would lose. With no list, it is all of its kind. */
export interface HistoryLoss {
  readonly drop: Drop;
  /** magus could not check what it holds. */
  readonly unseen?: boolean;
  /** The ref's full name or the worktree's root, as far as it is known. */
  readonly name?: string;
  /** The subjects of the commits that nothing else reaches. */
  readonly commits?: readonly string[];
  /** A worktree's uncommitted files. */
  readonly files?: readonly LostFile[];
  /** None when the stash that goes is one that the same line makes. */
  readonly stashes?: readonly Stash[];
}

export interface Stash {
  /** As in `stash@{0}`. */
  readonly name: string;
  /** Abbreviated. */
  readonly commit: string;
  readonly message: string;
}

export interface Loss {
  /** The changes that lose or alter something. */
  readonly changes: readonly ChangeLoss[];
  /** One for each discard, and for each git command that removes files. */
  readonly discards: readonly DiscardLoss[];
  /** The drops that lose something. */
  readonly history: readonly HistoryLoss[];
  /** An agent's own files, which are no loss so long as they are saved before the call. */
  readonly spared?: readonly string[];
}

export const NO_LOSS: Loss = { changes: [], discards: [], history: [] };

/** Whether the file itself is tracked, so that only the changes to it would be lost. */
export function isEdit(kind: LostFile["kind"]): boolean {
  return kind === "edited" || kind === "hidden";
}

/** Whether there is something to stop, and not only something that is altered. */
export function isLosing(loss: Pick<ChangeLoss, "files" | "critical" | "unseen">): boolean {
  return loss.files.length > 0 || loss.critical !== undefined || loss.unseen !== undefined;
}
