import { attempt } from "../base/errors.ts";
import { childOf, seenFrom } from "../base/paths.ts";
import { sha256 } from "../base/sha256.ts";
import { git } from "./git.ts";
import type { Repository } from "./repository.ts";
import { status } from "./status.ts";
import type { Workspace } from "./workspace.ts";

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
export interface Snapshot {
  readonly checkpoint: Checkpoint;
  /** Each uncommitted path from the checkout's root, with a fingerprint of what is there. */
  readonly files: readonly (readonly [path: string, fingerprint: string])[];
}

/** A larger file is known by its size and time, so that a stray data set cannot stall a hook. */
const MAX_HASHED_BYTES = 32 * 1024 * 1024;

async function fingerprint(
  workspace: Workspace,
  path: string,
  timeoutMs?: number,
): Promise<string> {
  const entry = workspace.disk.entry(path);
  if (!entry) return "absent";
  if (entry.isSymlink) return `link ${attempt(() => Deno.readLinkSync(path))}`;
  const nested = entry.isDirectory ? workspace.repositoryAt(path) : undefined;
  if (nested?.root === path) {
    const inner = await takeSnapshot(workspace, nested, timeoutMs);
    return `repository ${inner?.checkpoint.revision} ${inner?.checkpoint.digest}`;
  }
  if (!entry.isFile) return "no file";
  const bytes = entry.size > MAX_HASHED_BYTES ? undefined : attempt(() => Deno.readFileSync(path));
  const content = bytes ? await sha256(bytes) : `${entry.size}@${entry.mtime?.getTime()}`;
  return (entry.mode ?? 0) & 0o100 ? `${content} executable` : content;
}

/** Reads a checkout and changes nothing in it. Nothing when git cannot say. */
export async function takeSnapshot(
  workspace: Workspace,
  repository: Repository,
  timeoutMs?: number,
): Promise<Snapshot | undefined> {
  const ask = async (...args: string[]): Promise<string | undefined> =>
    (await git(workspace, repository, args, { timeoutMs }))?.trim();
  const [entries, revision, branch] = await Promise.all([
    status(workspace, repository, { timeoutMs }),
    ask("rev-parse", "--quiet", "--verify", "HEAD"),
    ask("branch", "--show-current"),
  ]);
  if (!entries) return undefined;
  const files: [string, string][] = [];
  for (const path of new Set(entries.map(({ path }) => path).sort())) {
    files.push([seenFrom(repository.root, path), await fingerprint(workspace, path, timeoutMs)]);
  }
  // The index can hold a third version of a file, which is work as well.
  const staged = entries.some(({ staged }) => staged)
    ? await ask("diff", "--cached", "--raw", "--no-abbrev", "--no-renames", "-z")
    : "";
  const digest = await sha256(JSON.stringify([files, staged]));
  return {
    checkpoint: { revision, branch: branch || undefined, digest, uncommitted: files.length },
    files,
  };
}

/** Where the workspace's checkout stands. Nothing without git, or when git cannot say. */
export async function takeCheckpoint(
  workspace: Workspace,
  timeoutMs?: number,
): Promise<Checkpoint | undefined> {
  const { repository } = workspace;
  return repository && (await takeSnapshot(workspace, repository, timeoutMs))?.checkpoint;
}

/** The paths that differ from how `before` found them, committed since or not. */
export async function changedSince(
  workspace: Workspace,
  repository: Repository,
  before: Snapshot,
  timeoutMs?: number,
): Promise<string[] | undefined> {
  const now = await takeSnapshot(workspace, repository, timeoutMs);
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
    const current = await fingerprint(workspace, childOf(repository.root, path), timeoutMs);
    if (current === earlier) changed.delete(path);
    else changed.add(path);
  }
  return [...changed].sort();
}
