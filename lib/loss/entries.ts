// The work in what `git status` reports.
import { remember } from "../base/memo.ts";
import { ancestry, childOf, isWithin } from "../base/paths.ts";
import type { Takes } from "../effects/effect.ts";
import { isSecretFile } from "../secrets/files.ts";
import { git } from "../git/git.ts";
import { currentBranch, type Repository } from "../workspace/repository.ts";
import { status, type StatusEntry, statusWithin } from "../git/status.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { isCache, isLog } from "./caches.ts";
import { withoutMergeResults } from "./conflicts.ts";
import { isDatabase, isDump } from "./data.ts";
import { ignoredWork } from "./ignored.ts";
import type { LostFile } from "./loss.ts";
import { isTaken } from "./timeline.ts";

/** Gives the status entries that bear on a path. */
export type EntryIndex = (path: string) => readonly StatusEntry[];

/** How far a command reaches into one status entry. */
export interface Reach {
  /** The path that the command is aimed at. */
  readonly aimedAt: string;
  readonly takesPath: (path: string) => boolean;
  /** What it takes in a submodule or a nested repository; nothing when it leaves those alone. */
  readonly nested: Takes | undefined;
  /** It takes ignored files that the caller does not mean to touch. */
  readonly exposed?: boolean;
}

/** One `git status` for all of `paths`; nothing when git cannot say. */
export async function indexEntries(
  workspace: Workspace,
  repository: Repository,
  paths: readonly string[],
  ignored: boolean,
): Promise<EntryIndex | undefined> {
  const entries = await statusWithin(workspace, repository, paths, ignored);
  if (!entries) return undefined;
  const beneath = new Map<string, StatusEntry[]>();
  const folders = new Map<string, StatusEntry>();
  for (const entry of await withoutMergeResults(entries, repository, workspace)) {
    if (entry.folder) folders.set(entry.path, entry);
    for (const folder of ancestry(entry.path)) remember(beneath, folder, () => []).push(entry);
  }
  return (path) =>
    beneath.get(path) ?? ancestry(path).flatMap((folder) => folders.get(folder) ?? []);
}

/** How the work in an edited or untracked file would be lost; nothing when there is none in it. */
export function workInFile(entry: StatusEntry, workspace: Workspace): LostFile[] {
  const { disk } = workspace;
  const { path } = entry;
  if (entry.deleted) return [];
  if (entry.hiddenBy) return [{ path, kind: "hidden" }];
  if (entry.staged && entry.unstaged && !entry.conflicted) {
    return [{ path, kind: "edited", isStagedApart: true }];
  }
  if (!entry.untracked || entry.unstaged) return [{ path, kind: "edited" }];
  const isMadeAgain = isCache(path, workspace) || (isWithin(path, workspace.root) && isLog(path));
  if (isMadeAgain || disk.entry(path)?.size === 0) return [];
  if (isSecretFile(disk, path)) return [{ path, kind: "secret" }];
  return [{ path, kind: isDatabase(path, disk) || isDump(path, disk) ? "data" : "untracked" }];
}

/** Whether a repository has commits or stashes that no remote has; so too when git cannot say. */
async function hasUnpushed(repository: Repository, workspace: Workspace): Promise<boolean> {
  const finds = async (...revisions: string[]): Promise<boolean> =>
    await git(workspace, repository, ["rev-list", "-n1", ...revisions, "--"]) !== "";
  if (await finds("--branches", "--glob=refs/stash*", "--not", "--remotes")) return true;
  const isDetached = currentBranch(workspace.disk, repository) === undefined;
  return isDetached && await finds("HEAD", "--not", "--remotes", "--tags");
}

/** The work in a submodule, or in a repository that lies untracked or ignored in another. */
async function workInRepository(
  root: string,
  reach: Reach,
  workspace: Workspace,
): Promise<LostFile[]> {
  const { nested, takesPath } = reach;
  const repository = workspace.repositoryAt(root);
  if (!nested || repository?.root !== root) return [];
  const entries = await status(workspace, repository, { ignored: nested.ignored });
  if (!entries) return [{ path: root, kind: "unversioned" }];
  const files: LostFile[][] = [];
  for (const entry of await withoutMergeResults(entries, repository, workspace)) {
    if (isTaken(entry, nested)) files.push(await workIn(entry, repository, reach, workspace));
  }
  // A submodule or a linked worktree keeps its commits in another folder.
  const { commonDir } = repository;
  const takesHistory = isWithin(commonDir, root) && takesPath(childOf(commonDir, "HEAD"));
  if (takesHistory && await hasUnpushed(repository, workspace)) {
    files.push([{ path: root, kind: "repository" }]);
  }
  return files.flat();
}

/** The work that a command takes from one status entry of `repository`. */
export async function workIn(
  entry: StatusEntry,
  { root }: Repository,
  reach: Reach,
  workspace: Workspace,
): Promise<LostFile[]> {
  const { aimedAt, takesPath, exposed } = reach;
  if (!entry.ignored && !entry.folder) {
    return takesPath(entry.path) ? workInFile(entry, workspace) : [];
  }
  if (!entry.ignored) {
    const isMadeAgain = entry.untracked && isCache(entry.path, workspace);
    return isMadeAgain ? [] : workInRepository(entry.path, reach, workspace);
  }
  const search = { root, ignored: entry.path, aimedAt, isTaken: takesPath, countsAll: exposed };
  const { files, repositories } = ignoredWork(search, workspace);
  const nested: LostFile[][] = [];
  for (const folder of repositories) nested.push(await workInRepository(folder, reach, workspace));
  return files.concat(nested.flat());
}
