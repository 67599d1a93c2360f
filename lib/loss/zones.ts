import { ancestry, isWithin } from "../base/paths.ts";
import { oneOf } from "../base/text.ts";
import { worktreeRoots } from "../workspace/repository.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** `workspace` takes in every worktree of the workspace's repository. */
export type Zone = "workspace" | "temp" | "system" | "outside";

const isSystemTree = oneOf(
  "bin boot dev etc nix opt proc run sbin snap srv sys usr var applications library system",
);
/** Folders that are the system's own, although what is inside them is not. */
const SYSTEM_FOLDER = /^\/(root|tmp|private(\/tmp)?|(home|Users|mnt|media|Volumes)(\/[^/]+)?)?$/i;
const WINDOWS_SYSTEM =
  /^([a-z]:|\/[a-z])(\/(Windows|Program Files|ProgramData)(\/.*)?|\/Users|\/)?$/i;

/** Names that are build output when git ignores them, and may be source when it does not. */
export const isOutputFolder = oneOf(
  "dist build out target coverage vendor venv obj bin _build .terraform",
);

export function isSystemPath(path: string): boolean {
  const top = /^(?:\/private)?\/([^/]+)/.exec(path)?.[1]?.toLowerCase() ?? "";
  return isSystemTree(top) || /^lib\w*$/.test(top) || SYSTEM_FOLDER.test(path) ||
    WINDOWS_SYSTEM.test(path);
}

export function checkoutRoots(workspace: Workspace): string[] {
  const { disk, repository, root } = workspace;
  return workspace.memo(
    "checkouts",
    () => [root, ...repository ? worktreeRoots(disk, repository) : []],
  );
}

/** The innermost of the places that a path lies in, so a workspace under /tmp is still a workspace. */
export function zoneOf(path: string, workspace: Workspace): Zone {
  const { home, tempFolders, repository } = workspace;
  for (const folder of ancestry(path)) {
    const isTemp = tempFolders.includes(folder) && folder !== "/";
    // Working in /tmp, in the home folder or in / does not make all of it a project.
    const isProject = repository !== undefined || !(isTemp || isWithin(home, folder));
    if (isProject && checkoutRoots(workspace).includes(folder)) return "workspace";
    if (folder === home && home !== "/") return "outside";
    if (isTemp) return "temp";
  }
  return isSystemPath(path) ? "system" : "outside";
}
