// The entries of git's index whose edits `git status` does not report.

import { digest } from "../base/digest.ts";
import { isBoolean } from "../base/shape.ts";
import { readCached, writeCache } from "../state/cache.ts";
import { git, type GitOptions } from "./git.ts";
import { loadGitConfig } from "./config.ts";
import type { Repository } from "../workspace/repository.ts";
import { contentStamp } from "../workspace/stamps.ts";
import type { Workspace } from "../workspace/workspace.ts";

export const SUBMODULE_MODE = "160000";
export const LINK_MODE = "120000";

/** The marks that `git update-index` sets to have git take a file as unchanged. */
export type HidingMark = "assume-unchanged" | "skip-worktree";

export interface IndexEntry {
  /** From the repository's root. */
  readonly name: string;
  readonly mode: string;
  readonly objectId: string;
  readonly mark?: HidingMark;
}

/** An index up to this size, some 20,000 files, is quickly listed whole. */
const SMALL_INDEX_BYTES = 2 * 1024 * 1024;

/** The tags of `git ls-files -v`. */
const MARKS: Readonly<Record<string, HidingMark>> = {
  h: "assume-unchanged",
  S: "skip-worktree",
  s: "skip-worktree",
};

/** A record of `git ls-files -v --stage -z` that is marked or is a submodule. */
const UNREPORTED_RECORD = /(?:^|\0)(?=[hSs]|. 160000)(.) (\d+) (\w+) \d\t([^\0]+)/g;

async function list(
  workspace: Workspace,
  repository: Repository,
  pathspecs: readonly string[],
  options: GitOptions,
): Promise<IndexEntry[] | undefined> {
  const config = await loadGitConfig(workspace, repository, options.timeoutMs);
  // A sparse index has one entry for a folder that is left out, and is slow to expand.
  const sparse = config?.boolean("index.sparse") ? ["--sparse"] : [];
  const args = ["ls-files", "-v", "--stage", "-z", "--full-name", ...sparse, "--", ...pathspecs];
  const output = await git(workspace, repository, args, options);
  if (output === undefined) return undefined;
  return Array.from(
    output.matchAll(UNREPORTED_RECORD),
    ([, tag = "", mode = "", objectId = "", name = ""]) => ({
      name,
      mode,
      objectId,
      mark: MARKS[tag],
    }),
  );
}

/**
 * The submodules and marked files that `pathspecs` match, or nothing when git cannot say.
 * Most repositories have none, which is remembered for as long as the index stays the same.
 */
export async function unreportedEntries(
  workspace: Workspace,
  repository: Repository,
  pathspecs: readonly string[],
  options: GitOptions,
): Promise<IndexEntry[] | undefined> {
  const path = `${repository.gitDir}/index`;
  const size = workspace.disk.stat(path)?.size;
  if (size === undefined) return [];
  const name = `git-index-${digest(repository.gitDir)}`;
  const key = contentStamp(workspace.disk, path);
  const hasAny = readCached(workspace, name, key, isBoolean);
  if (hasAny === false) return [];
  if (hasAny === undefined && (pathspecs.length === 0 || size <= SMALL_INDEX_BYTES)) {
    const all = await list(workspace, repository, [], { timeoutMs: options.timeoutMs });
    if (all) writeCache(workspace, name, key, all.length > 0);
    if (!all?.length || pathspecs.length === 0) return all;
  }
  return list(workspace, repository, pathspecs.length > 0 ? pathspecs : [":/"], options);
}
