// A merge that stops halfway leaves files that differ from HEAD and yet hold nobody's work.
import { seenFrom } from "../base/paths.ts";
import { isMidMerge } from "../programs/git/merging.ts";
import { git } from "../git/git.ts";
import type { Repository } from "../workspace/repository.ts";
import type { StatusEntry } from "../git/status.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** The tree that git's merge wrote, conflict markers and all. */
const MERGE_RESULT = "AUTO_MERGE";
/** The versions of a file that git can write again: the merge's result, and either side. */
const SAVED_VERSIONS = [MERGE_RESULT, "HEAD", "MERGE_HEAD", "REBASE_HEAD", "CHERRY_PICK_HEAD"];

/** For each of `names`, the id of the object that it names, if there is one. */
async function objectIds(
  names: readonly string[],
  repository: Repository,
  workspace: Workspace,
): Promise<Map<string, string>> {
  const stdin = names.map((name) => `${name}\n`).join("");
  const args = ["cat-file", "--batch-check=%(objectname)"];
  const lines = (await git(workspace, repository, args, { stdin }))?.split("\n") ?? [];
  return new Map(
    names.flatMap((name, index) =>
      /^[\da-f]+$/.test(lines[index] ?? "") ? [[name, lines[index]!]] : []
    ),
  );
}

/** For each of `paths`, the id that its content would have. Nothing is stored. */
async function contentIds(
  paths: readonly string[],
  repository: Repository,
  workspace: Workspace,
): Promise<Map<string, string | undefined>> {
  if (paths.length === 0) return new Map();
  const stdin = paths.map((path) => `${path}\n`).join("");
  const ids = (await git(workspace, repository, ["hash-object", "--stdin-paths"], { stdin }))
    ?.split("\n");
  return new Map(paths.map((path, index) => [path, ids?.[index]]));
}

/** `entries`, less those that are just as an unfinished merge, or one of its sides, has them. */
export async function withoutMergeResults(
  entries: readonly StatusEntry[],
  repository: Repository,
  workspace: Workspace,
): Promise<readonly StatusEntry[]> {
  const { disk } = workspace;
  // A popped stash conflicts with no merge under way, and then what is staged is not all git's.
  const candidates = entries.filter(({ path, conflicted, staged, unstaged, folder }) =>
    !folder && !path.includes("\n") &&
    (conflicted || (staged && !unstaged && isMidMerge(disk, repository)))
  );
  if (candidates.length === 0) return entries;

  const at = (version: string, path: string): string =>
    `${version}:${seenFrom(repository.root, path)}`;
  const names = candidates.flatMap(({ path }) =>
    [":0", ...SAVED_VERSIONS].map((version) => at(version, path))
  );
  const conflicts = candidates.filter(({ path, conflicted }) =>
    conflicted && disk.entry(path)?.isFile
  );
  const [saved, contents] = await Promise.all([
    objectIds([MERGE_RESULT, ...names], repository, workspace),
    contentIds(conflicts.map(({ path }) => path), repository, workspace),
  ]);
  const isUntouched = ({ path, conflicted }: StatusEntry): boolean => {
    if (conflicted && !disk.exists(path)) return true;
    const id = conflicted ? contents.get(path) : saved.get(at(":0", path));
    if (id && SAVED_VERSIONS.some((version) => saved.get(at(version, path)) === id)) return true;
    // Where git has not recorded its result, markers are the best sign that nobody has been there.
    return conflicted && !saved.has(MERGE_RESULT) && /^<{7} /m.test(disk.text(path) ?? "");
  };
  const untouched = new Set(candidates.filter(isUntouched));
  return entries.filter((entry) => !untouched.has(entry));
}
