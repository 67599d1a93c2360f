import type { Invocation } from "../shell/invocation.ts";
import type { Repository } from "../workspace/repository.ts";
import type { StatusEntry } from "../git/status.ts";

/** A path that an effect concerns, or a selection of what lies beneath it. */
export interface Target {
  /** Absolute, with links resolved. Absent when it is unknown or not on this machine. */
  readonly path: string | undefined;
  /** The operand, as a message shows it. */
  readonly shown: string;
  /** It was spelled out, and not reached by a glob or a listing. */
  readonly named: boolean;
  /** The glob that it matched, as a test of a full path; the line may yet make more that do. */
  readonly pattern?: (path: string) => boolean;
  /** It is on another machine. */
  readonly remote?: boolean;
  /** It is all of a git work tree, by its spelling: `.` where that is unknown, or `*` at its root. */
  readonly wholeTree?: boolean;
  /** Which paths at or beneath `path` are meant, when `path` itself is only where to look. */
  readonly select?: (path: string, isFolder: boolean) => boolean;
  /** Only the paths in this git state are meant, as after `git ls-files --others`. */
  readonly state?: (entry: StatusEntry) => boolean;
}

export type How =
  /** Makes it if absent and leaves it alone otherwise: `touch`, `mkdir`. */
  | "create"
  /** Changes part of it: an append, `sed -i`, a formatter, an edit tool. */
  | "edit"
  /** Writes new content over it. */
  | "replace"
  | "empty"
  /** Writes a version from git's history over it. */
  | "revert"
  /** Puts another file in its place: `cp`, `mv`, `ln -f`. */
  | "copy"
  | "delete"
  /** Removes a folder only if it is empty, which loses nothing: `rmdir`. */
  | "remove-empty"
  /** Takes it away to another place, which has a `copy` of its own. */
  | "move"
  /** Changes its owner or permissions. */
  | "mode"
  /** A git command rewrites it; what that loses is a `Discard`. */
  | "git";

interface Caused {
  /** Absent for an edit tool. */
  readonly by: Invocation | undefined;
}

/** Any write to the file system. */
export interface Change extends Caused {
  readonly kind: "change";
  readonly how: How;
  readonly target: Target;
  /** It reaches into folders. */
  readonly recursive: boolean;
  /** Where a `copy` comes from. */
  readonly source?: Target;
  /** The command exists to destroy what the file holds, as `shred` and `truncate` do. */
  readonly wipes?: boolean;
  /** This `copy` is the landing half of a move, so nothing stays at its `source`. */
  readonly moved?: boolean;
  /** This `mode` change leaves a file that its owner cannot run. */
  readonly removesExecute?: boolean;
  /** This `git` change removes the tracked files that it reaches. */
  readonly removes?: boolean;
}

/** Kinds of uncommitted work. */
export interface Takes {
  readonly staged?: boolean;
  readonly unstaged?: boolean;
  readonly untracked?: boolean;
  readonly ignored?: boolean;
}

export const EVERYTHING: Takes = { staged: true, unstaged: true, untracked: true, ignored: true };

interface InRepository {
  readonly by: Invocation;
  /** Absent when magus cannot look at it. */
  readonly repository: Repository | undefined;
}

/** A version control command throws uncommitted work away. */
export interface Discard extends InRepository {
  readonly kind: "discard";
  readonly targets: readonly Target[];
  readonly whole: boolean;
  readonly takes: Takes;
  /** The command as a message names it, such as `git reset`. */
  readonly label?: string;
  /** Its folder is known, and git would find no repository there. */
  readonly outsideRepository?: boolean;
  /** A commit being checked out by force, whose files replace untracked ones of the same name. */
  readonly revision?: string;
  /** The paths are copied from another commit, and HEAD stays where it is. */
  readonly copiesPaths?: boolean;
  /** It is meant to keep work and loses some only by mishap, so it passes when magus cannot look. */
  readonly incidental?: boolean;
  /** What it takes inside submodules, when it reaches into them. */
  readonly inSubmodules?: Takes;
  /** It also removes untracked and ignored folders that are repositories. */
  readonly takesRepositories?: boolean;
  /** A path or pattern that leads into an ignored folder takes all of it, as with `git clean -X`. */
  readonly takesIgnoredParent?: boolean;
  /** It leaves alone the folders in which nothing is tracked. */
  readonly sparesFolders?: boolean;
  /** The files that it leaves inside an ignored folder which it otherwise takes. */
  readonly spares?: (path: string) => boolean;
}

/** A git command that moves work between the tree, the index, the stash and branches. */
export interface VcsStep extends InRepository {
  readonly kind: "vcs";
  readonly step:
    | "stage"
    | "unstage"
    | "commit"
    | "stash"
    | "pop"
    | "apply"
    | "switch"
    | "reset"
    | "rebase"
    | "merge"
    | "keep";
  /** The paths concerned; the repository's root when none is given. */
  readonly targets: readonly Target[];
  readonly whole: boolean;
  readonly takes: Takes;
  /** The branch switched to; the refs merged, pushed or copied; a stash's message or name. */
  readonly names: readonly string[];
  /** This `unstage` takes the paths out of the index altogether: `git rm --cached`. */
  readonly untracks?: boolean;
}

/** Something that git could have given back is removed for good. */
export interface Drop extends InRepository {
  readonly kind: "drop";
  readonly what: "stash" | "stashes" | "reflog" | "unreachable" | "history" | "ref" | "worktree";
  /** The stash, the worktree's path, or the ref in full or as a glob; absent when it is unknown. */
  readonly name?: string;
  /** The revision that the ref is moved to, when it is not deleted. */
  readonly movesTo?: string;
  /** The worktree goes even if it has uncommitted work. */
  readonly forced?: boolean;
}

/** A push that can remove commits from a remote. */
export interface Push extends InRepository {
  readonly kind: "push";
  readonly how: "force" | "lease" | "mirror" | "delete";
  readonly remote: string | undefined;
  /** The remote branch: `*` for many, absent when it is unknown. */
  readonly branch: string | undefined;
  /** `branch` names a tag. */
  readonly isTag?: boolean;
}

/** Something that happens outside the files, where no snapshot reaches. */
export interface Outside {
  readonly by: Invocation;
  /** Completes "This would ...". */
  readonly what: string;
  /** A command that only shows what would happen. */
  readonly preview?: string;
}

/** Data that lives outside the workspace is destroyed. */
export interface Destroy extends Outside {
  readonly kind: "destroy";
}

/** Something is released to other people, or what they already use is changed. */
export interface Publish extends Outside {
  readonly kind: "publish";
}

/** The machine, or a person's whole session, is stopped. */
export interface Halt extends Outside {
  readonly kind: "halt";
}

/** Processes that are picked by something wider than their ids. */
export type Processes =
  /** Every process of a user, or of the machine. */
  | { readonly kind: "all" }
  /** Every container of an engine. */
  | { readonly kind: "containers" }
  /** The one that started the shell. */
  | { readonly kind: "parent" }
  | { readonly kind: "named"; readonly matches: (name: string) => boolean };

/** Processes are sent a signal. */
export interface Kill {
  readonly kind: "kill";
  readonly by: Invocation;
  readonly processes: Processes;
}

/** Code that was fetched or decoded is run unread. */
export interface RunFetched {
  readonly kind: "run-fetched";
  readonly by: Invocation;
  readonly source: Invocation;
}

/** A secret reaches the conversation or the network. */
export interface Disclose {
  readonly kind: "disclose";
  readonly by: Invocation;
  readonly how: "print" | "upload";
  /** Completes "This would print ...". */
  readonly what: string;
  /** The file, when it is one on this machine. */
  readonly path?: string;
  readonly variable?: string;
  /** The same command without the files that hold the secret. */
  readonly instead?: string;
}

export type Effect =
  | Change
  | Discard
  | VcsStep
  | Drop
  | Push
  | Destroy
  | Publish
  | Halt
  | Kill
  | RunFetched
  | Disclose;

export type EffectOf<Kind extends Effect["kind"]> = Extract<Effect, { kind: Kind }>;
