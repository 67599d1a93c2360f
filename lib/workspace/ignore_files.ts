// What `.gitignore` and its like say of a path, which need not exist yet. Call these under
// `whenReady`.

import { ignoreRules } from "../base/ignore.ts";
import { ancestry, childOf, isBeneath, isWithin, seenFrom } from "../base/paths.ts";
import type { Workspace } from "./workspace.ts";

/** The ignore files that speak of `path`, weakest first, each with the folder that it is about. */
function filesAbout(
  names: readonly string[],
  path: string,
  workspace: Workspace,
): { file: string; folder: string }[] {
  const folders = ancestry(path).slice(1).reverse();
  const repository = workspace.repositoryAt(folders.at(-1) ?? "/");
  return names.flatMap((name) => {
    const inFolders = folders.map((folder) => ({ file: childOf(folder, name), folder }));
    if (name !== ".gitignore" || !repository) return inFolders;
    const { root, commonDir } = repository;
    const settings = workspace.env("XDG_CONFIG_HOME") || `${workspace.home}/.config`;
    return [
      { file: `${settings}/git/ignore`, folder: root },
      { file: `${commonDir}/info/exclude`, folder: root },
      ...inFolders.filter(({ folder }) => isWithin(folder, root)),
    ];
  });
}

/** Whether the ignore files with these names list `path`. A later name overrides an earlier one. */
export function isListedIn(names: readonly string[], path: string, workspace: Workspace): boolean {
  const { disk } = workspace;
  let isListed = false;
  for (const { file, folder } of filesAbout(names, path, workspace)) {
    const text = isBeneath(path, folder) && disk.text(file);
    if (!text) continue;
    const name = seenFrom(folder, path) + (disk.isFolder(path) ? "/" : "");
    const rules = workspace.memo(`ignore:${file}`, () => ignoreRules(text));
    const { ignored, unignored } = rules.test(name);
    if (ignored || unignored) isListed = ignored;
  }
  return isListed;
}

export function isGitIgnored(path: string, workspace: Workspace): boolean {
  return isListedIn([".gitignore"], path, workspace);
}

/** Whether git ignores a folder, or all that is in it. */
export function isIgnoredFolder(workspace: Workspace, folder: string): boolean {
  return isGitIgnored(childOf(folder, "any-name"), workspace);
}
