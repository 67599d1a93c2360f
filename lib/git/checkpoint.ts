import { attempt } from "../base/errors.ts";
import { childOf, seenFrom } from "../base/paths.ts";
import { sha256 } from "../base/sha256.ts";
import { git } from "./git.ts";
import { currentBranch, headCommit, type Repository } from "../workspace/repository.ts";
import { status } from "./status.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** Where a checkout stood at one moment. */
export interface Checkpoint {
  /** Absent before the first commit. */
  readonly revision?: string;
  /** Absent when HEAD is detached. */
  readonly branch?: string;
  /** Of the staged, unstaged and untracked work. It differs whenever any of that does. */
  readonly digest: string;
  /** How many paths hold such work. */
  readonly uncommitted: number;
}

/** A checkpoint, with enough beside it to tell later which files have changed. */
export interface Baseline {
  readonly checkpoint: Checkpoint;
  /** Each uncommitted path from the checkout's root, with a fingerprint of what is there. */
  readonly files: readonly (readonly [path: string, fingerprint: string])[];
}

/** How much of one checkout is read, so that a stray data set cannot stall a hook. */
const MAX_HASHED_BYTES = 32 * 1024 * 1024;
/** Opening a file takes about as long as reading this much of one. */
const BYTES_PER_OPENING = 8 * 1024;
/** Stands between the size and the time of a file that was not read. */
const UNREAD_MARK = "@";

const STAGED_CHANGES = ["diff", "--cached", "--raw", "--no-abbrev", "--no-renames", "-z"];

/** The files that are known by their content, smallest first. The rest go by size and time. */
function filesToHash({ disk }: Workspace, paths: readonly string[]): Set<string> {
  const sizeOf = (path: string): number => disk.entry(path)?.size ?? 0;
  let bytesLeft = MAX_HASHED_BYTES;
  return new Set(
    paths.toSorted((a, b) => sizeOf(a) - sizeOf(b)).filter((path) => {
      bytesLeft -= sizeOf(path) + BYTES_PER_OPENING;
      return bytesLeft >= 0;
    }),
  );
}

async function fingerprint(
  workspace: Workspace,
  path: string,
  byContent: boolean,
  timeoutMs?: number,
): Promise<string> {
  workspace.checkDeadline();
  const entry = workspace.disk.entry(path);
  if (!entry) return "absent";
  if (entry.isSymlink) return `link ${attempt(() => Deno.readLinkSync(path))}`;
  const nested = entry.isDirectory ? workspace.repositoryAt(path) : undefined;
  if (nested?.root === path) {
    const inner = await takeBaseline(workspace, nested, timeoutMs);
    return `repository ${inner?.checkpoint.revision} ${inner?.checkpoint.digest}`;
  }
  if (!entry.isFile) return "no file";
  const isRead = byContent && entry.size <= MAX_HASHED_BYTES;
  const bytes = isRead ? attempt(() => Deno.readFileSync(path)) : undefined;
  const content = bytes
    ? await sha256(bytes)
    : `${entry.size}${UNREAD_MARK}${entry.mtime?.getTime()}`;
  return (entry.mode ?? 0) & 0o100 ? `${content} executable` : content;
}

/** Reads a checkout and changes nothing in it. Nothing when git cannot say. */
export async function takeBaseline(
  workspace: Workspace,
  repository: Repository,
  timeoutMs?: number,
): Promise<Baseline | undefined> {
  const entries = await status(workspace, repository, { timeoutMs });
  if (!entries) return undefined;
  const revision = headCommit(workspace.disk, repository);
  const branch = currentBranch(workspace.disk, repository);
  const paths = [...new Set(entries.map(({ path }) => path))].sort();
  const hashed = filesToHash(workspace, paths);
  const files: [string, string][] = [];
  for (const path of paths) {
    const print = await fingerprint(workspace, path, hashed.has(path), timeoutMs);
    files.push([seenFrom(repository.root, path), print]);
  }
  // The index can hold a third version of a file, which is work as well.
  const staged = entries.some(({ staged }) => staged)
    ? (await git(workspace, repository, STAGED_CHANGES, { timeoutMs }))?.trim()
    : "";
  const digest = await sha256(JSON.stringify([files, staged]));
  return {
    checkpoint: { revision, branch, digest, uncommitted: files.length },
    files,
  };
}

/**
 * Where the workspace's checkout stands. Nothing without git, or when git cannot say.
 * With no `timeoutMs`, it has as long as a verdict.
 */
export async function takeCheckpoint(
  workspace: Workspace,
  timeoutMs?: number,
): Promise<Checkpoint | undefined> {
  const { repository } = workspace;
  if (timeoutMs === undefined) workspace.beginVerdict();
  return repository && (await takeBaseline(workspace, repository, timeoutMs))?.checkpoint;
}

/** The paths that differ from how `before` found them, committed since or not. */
export async function changedSince(
  workspace: Workspace,
  repository: Repository,
  before: Baseline,
  timeoutMs?: number,
): Promise<string[] | undefined> {
  const now = await takeBaseline(workspace, repository, timeoutMs);
  if (!now) return undefined;
  const revisions = [before, now].flatMap(({ checkpoint }) => checkpoint.revision ?? []);
  // With a commit on one side only, every file in that commit is a difference.
  const committed = revisions.length === 0 ? "" : await git(workspace, repository, [
    ...revisions.length === 1 ? ["ls-tree"] : ["diff-tree", "--no-renames"],
    "-r",
    "-z",
    "--name-only",
    "--end-of-options",
    ...revisions,
  ], { timeoutMs });
  if (committed === undefined) return undefined;
  const changed = new Set([
    ...committed.split("\0").filter(Boolean),
    ...now.files.map(([path]) => path),
  ]);
  for (const [path, earlier] of before.files) {
    const byContent = !earlier.includes(UNREAD_MARK);
    const current = await fingerprint(
      workspace,
      childOf(repository.root, path),
      byContent,
      timeoutMs,
    );
    if (current === earlier) changed.delete(path);
    else changed.add(path);
  }
  return [...changed].sort();
}
