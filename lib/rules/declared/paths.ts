// The path globs of `writes` and `reads` rules, and of exceptions.

import { coverageMatcher, type Matcher } from "../../base/glob.ts";
import { absolute, absoluteGlob, isRooted, isWithin } from "../../base/paths.ts";
import type { Workspace } from "../../workspace/workspace.ts";

const MAX_ENTRIES_SEEN = 20_000;

/** A glob from the workspace's root; one that starts with `/` may also be a path on the machine. */
function readings(workspace: Workspace, glob: string): string[] {
  const expanded = workspace.expandHome(glob);
  const normal = isRooted(expanded) ? absoluteGlob("/", expanded) : expanded;
  return glob.startsWith("/") ? [normal, glob.slice(1)] : [normal];
}

function coverage(workspace: Workspace, globs: readonly string[]): Matcher {
  const all = globs.flatMap((glob) => readings(workspace, glob));
  const coversInside = coverageMatcher(all.filter((glob) => !isRooted(glob)));
  const coversAnywhere = coverageMatcher(all.filter(isRooted));
  return (path) => {
    const relative = workspace.relative(path);
    return relative !== undefined && coversInside(relative) || coversAnywhere(path);
  };
}

/** The files that exist where a folder overlaps what `glob` could match. */
function filesBeneath(workspace: Workspace, folder: string, glob: string): string[] {
  const { disk, root } = workspace;
  const fixed = absolute(root, glob.replace(/[^/]*[*?[{][^]*/, ""));
  const [outer, inner] = [fixed, folder].sort((a, b) => a.length - b.length);
  if (!isWithin(inner!, outer!)) return [];
  if (!disk.isFolder(inner!)) return disk.exists(inner!) ? [inner!] : [];
  return disk.files(inner!, MAX_ENTRIES_SEEN, (name) => name !== ".git").paths;
}

export interface PathSet {
  has(path: string): boolean;
  /** Those of its files that exist in a folder. */
  within(folder: string): string[];
}

/** The absolute paths that `paths` cover and `except` does not. */
export function pathSet(
  workspace: Workspace,
  paths: readonly string[],
  except: readonly string[] = [],
): PathSet {
  const [isCovered, isExcepted] = [coverage(workspace, paths), coverage(workspace, except)];
  const has = (path: string): boolean => isCovered(path) && !isExcepted(path);
  const within = (folder: string): string[] =>
    paths.flatMap((glob) => readings(workspace, glob))
      .flatMap((glob) => filesBeneath(workspace, folder, glob)).filter(has);
  return { has, within };
}
