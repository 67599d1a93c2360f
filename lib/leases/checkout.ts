import { basename } from "@std/path";
import { isWithin, seenFrom } from "../base/paths.ts";
import { type Repository, worktreeRoots } from "../workspace/repository.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** Git's name for a linked worktree, which outlasts a move. The main checkout has none. */
export function worktreeName(repository: Repository | undefined): string | undefined {
  return repository && repository.gitDir !== repository.commonDir
    ? basename(repository.gitDir)
    : undefined;
}

export function isSameRepository(workspace: Workspace, other: Repository | undefined): boolean {
  return other !== undefined && other.commonDir === workspace.repository?.commonDir;
}

/** `path` as leases spell it: from the root of whichever checkout of this repository holds it. */
export function leasePath(workspace: Workspace, path: string): string | undefined {
  const holder = workspace.repository && workspace.repositoryAt(path);
  const root = isSameRepository(workspace, holder) ? holder!.root : workspace.root;
  return isWithin(path, root) ? seenFrom(root, path) : undefined;
}

/** The checkout that git knows by `worktree`, or the main one. Nothing when it is gone. */
export function checkoutOf(
  workspace: Workspace,
  worktree: string | undefined,
): Repository | undefined {
  const { repository, disk } = workspace;
  if (!repository || worktreeName(repository) === worktree) return repository;
  return worktreeRoots(disk, repository).map((root) => workspace.repositoryAt(root))
    .find((other) => isSameRepository(workspace, other) && worktreeName(other) === worktree);
}
