import { dirname } from "@std/path";
import { absolute, ancestry, childOf } from "../base/paths.ts";
import type { Disk } from "./disk.ts";
import { readFromReftables } from "./reftable.ts";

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
/** As many as git follows. */
const MAX_SYMBOLIC_HOPS = 5;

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

/** Whether refs are in git's binary tables, which leave only a placeholder in the HEAD file. */
export function usesReftable(disk: Disk, { gitDir }: Repository): boolean {
  return disk.text(`${gitDir}/HEAD`)?.startsWith("ref: refs/heads/.invalid") === true;
}

/** A ref as a loose file spells it: an object's id, or `ref: ` and the name of another ref. */
function storedRef(disk: Disk, repository: Repository, ref: string): string | undefined {
  const folder = ref === "HEAD" ? repository.gitDir : repository.commonDir;
  if (usesReftable(disk, repository)) return readFromReftables(disk, `${folder}/reftable`, ref);
  const loose = disk.text(`${folder}/${ref}`)?.trim();
  if (loose) return loose;
  const packed = disk.text(`${folder}/packed-refs`, MAX_PACKED_REFS_BYTES) ?? "";
  const end = packed.indexOf(` ${ref}\n`);
  return end < 0 ? undefined : packed.slice(packed.lastIndexOf("\n", end) + 1, end);
}

/** What follows `prefix` in the name that a symbolic ref stands for. */
function symbolicTarget(stored: string | undefined, prefix = ""): string | undefined {
  const start = `ref: ${prefix}`;
  return stored?.startsWith(start) ? stored.slice(start.length) : undefined;
}

/** The commit that a full ref name, such as `refs/heads/main`, points at. */
export function readRef(disk: Disk, repository: Repository, ref: string): string | undefined {
  for (let hops = 0; hops < MAX_SYMBOLIC_HOPS; hops++) {
    const stored = storedRef(disk, repository, ref);
    const target = symbolicTarget(stored);
    if (target === undefined) return stored;
    ref = target;
  }
  return undefined;
}

/** Nothing when HEAD is detached. */
export function currentBranch(disk: Disk, repository: Repository): string | undefined {
  return symbolicTarget(storedRef(disk, repository, "HEAD"), "refs/heads/");
}

/** Nothing before the first commit. */
export function headCommit(disk: Disk, repository: Repository): string | undefined {
  return readRef(disk, repository, "HEAD");
}

/** The branch that `remote`'s HEAD names, if the clone knows it. */
export function remoteHead(disk: Disk, repository: Repository, remote: string): string | undefined {
  const prefix = `refs/remotes/${remote}/`;
  return symbolicTarget(storedRef(disk, repository, `${prefix}HEAD`), prefix);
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
