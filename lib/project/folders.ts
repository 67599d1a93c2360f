import { ancestry, childOf, isWithin } from "../base/paths.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** `folder` and those above it, nearest first, as far as the top of its repository or workspace. */
export function projectFolders(workspace: Workspace, folder: string): string[] {
  const top = workspace.repositoryAt(folder)?.root ??
    (isWithin(folder, workspace.root) ? workspace.root : folder);
  return ancestry(folder).filter((above) => isWithin(above, top));
}

/** The nearest of those folders that has a file by one of `names`. */
export function nearestWith(
  workspace: Workspace,
  folder: string,
  ...names: string[]
): string | undefined {
  return projectFolders(workspace, folder).find((above) =>
    names.some((name) => workspace.disk.exists(childOf(above, name)))
  );
}
