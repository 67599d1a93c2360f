import { dirname } from "@std/path";
import { absolute, ancestry, childOf } from "../base/paths.ts";
import type { Disk } from "./disk.ts";

/** One checkout of a git repository, found and read without running git. */
export interface Repository {
  /** The top of the work tree, or the repository itself when it is bare. */
  readonly root: string;
  readonly gitDir: string;
  /** The part that all worktrees share; it differs from `gitDir` only in a linked worktree. */
  readonly commonDir: string;
  readonly bare: boolean;
}

const MAX_PACKED_REFS_BYTES = 256 * 1024 * 1024;

function checkoutAt(disk: Disk, root: string): Repository | undefined {
  const dotGit = childOf(root, ".git");
  const entry = disk.stat(dotGit);
  if (entry?.isDirectory) {
    const gitDir = disk.entry(dotGit)?.isSymlink ? disk.real(dotGit) : dotGit;
    if (!disk.exists(`${gitDir}/HEAD`)) return undefined;
    return { root, gitDir, commonDir: gitDir, bare: false };
  }
  const pointer = entry && disk.text(dotGit)?.match(/^gitdir: (.+?)\s*$/)?.[1];
  if (!pointer) return undefined;
  const gitDir = disk.real(absolute(root, pointer));
  const shared = disk.text(`${gitDir}/commondir`)?.trim();
  return { root, gitDir, commonDir: shared ? absolute(gitDir, shared) : gitDir, bare: false };
}

/** The checkout that holds `path`, which has its links resolved and need not exist. */
export function findRepository(disk: Disk, path: string): Repository | undefined {
  const folders = ancestry(path);
  for (const folder of folders) {
    const checkout = checkoutAt(disk, folder);
    if (checkout) return checkout;
  }
  const root = folders.find((folder) =>
    disk.exists(`${folder}/HEAD`) && disk.isFolder(`${folder}/objects`)
  );
  return root ? { root, gitDir: root, commonDir: root, bare: true } : undefined;
}

/** Whether refs are in git's binary table format, which only git can read. */
export function usesReftable(disk: Disk, { gitDir }: Repository): boolean {
  return disk.text(`${gitDir}/HEAD`)?.startsWith("ref: refs/heads/.invalid") === true;
}

function symbolicTarget(disk: Disk, file: string, prefix: string): string | undefined {
  const content = disk.text(file)?.trim();
  return content?.startsWith(`ref: ${prefix}`) ? content.slice(5 + prefix.length) : undefined;
}

/** The commit that a full ref name, such as `refs/heads/main`, points at. */
export function readRef(disk: Disk, repository: Repository, ref: string): string | undefined {
  const loose = disk.text(`${repository.commonDir}/${ref}`)?.trim();
  if (loose?.startsWith("ref: ")) {
    return disk.text(`${repository.commonDir}/${loose.slice(5)}`)?.trim();
  }
  if (loose) return loose;
  const packed = disk.text(`${repository.commonDir}/packed-refs`, MAX_PACKED_REFS_BYTES) ?? "";
  const end = packed.indexOf(` ${ref}\n`);
  return end < 0 ? undefined : packed.slice(packed.lastIndexOf("\n", end) + 1, end);
}

/** Nothing when HEAD is detached. */
export function currentBranch(disk: Disk, repository: Repository): string | undefined {
  if (usesReftable(disk, repository)) return undefined;
  return symbolicTarget(disk, `${repository.gitDir}/HEAD`, "refs/heads/");
}

/** Nothing before the first commit, or when refs are in a reftable. */
export function headCommit(disk: Disk, repository: Repository): string | undefined {
  const head = disk.text(`${repository.gitDir}/HEAD`)?.trim();
  return head?.startsWith("ref: ") ? readRef(disk, repository, head.slice(5)) : head;
}

/** The branch that `remote`'s HEAD names, if the clone knows it. */
export function remoteHead(disk: Disk, repository: Repository, remote: string): string | undefined {
  const prefix = `refs/remotes/${remote}/`;
  return symbolicTarget(disk, `${repository.commonDir}/${prefix}HEAD`, prefix);
}

/** The roots of all the repository's checkouts. */
export function worktreeRoots(disk: Disk, { commonDir }: Repository): string[] {
  const linked = disk.list(`${commonDir}/worktrees`).flatMap(({ name }) => {
    const folder = `${commonDir}/worktrees/${name}`;
    const pointer = disk.text(`${folder}/gitdir`)?.trim();
    return pointer ? [disk.real(dirname(absolute(folder, pointer)))] : [];
  });
  return commonDir.endsWith("/.git") ? [dirname(commonDir), ...linked] : linked;
}
