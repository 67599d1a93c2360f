import { basename, dirname } from "@std/path";
import { isWithin, rootOf, seenFrom } from "../base/paths.ts";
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

/** The checkout of this repository that holds `path`, perhaps around a submodule or a clone. */
function checkoutHolding(workspace: Workspace, path: string): Repository | undefined {
  let holder = workspace.repository && workspace.repositoryAt(path);
  while (holder && !isSameRepository(workspace, holder)) {
    holder = holder.root === rootOf(holder.root)
      ? undefined
      : workspace.repositoryAt(dirname(holder.root));
  }
  return holder;
}

/** `path` as leases spell it: from the root of whichever checkout of this repository holds it. */
export function locate(
  workspace: Workspace,
  path: string,
): { path: string; checkout: Repository | undefined } | undefined {
  const checkout = checkoutHolding(workspace, path);
  const root = checkout?.root ?? workspace.root;
  return isWithin(path, root) ? { path: seenFrom(root, path), checkout } : undefined;
}

/** The roots of the workspace and of the repository's other checkouts. */
export function checkoutRoots({ disk, repository, root }: Workspace): string[] {
  return [...new Set([root, ...repository ? worktreeRoots(disk, repository) : []])];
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
