import { remember } from "../base/memo.ts";
import { ancestry, isSamePath, isWithin, parentOf, rootOf } from "../base/paths.ts";
import { oneOf } from "../base/text.ts";
import { driveRoute, insideWsl } from "../base/windows_paths.ts";
import { worktreeRoots } from "../workspace/repository.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** `workspace` takes in every worktree of the workspace's repository. */
export type Zone = "workspace" | "temp" | "system" | "outside";

const isSystemTree = oneOf(
  "bin boot dev etc nix opt proc run sbin snap srv sys usr var applications library system",
);
/** Folders that are the system's own, although what is inside them is not. */
const SYSTEM_FOLDER = /^\/(root|tmp|private(\/tmp)?|(home|Users|mnt|media|Volumes)(\/[^/]+)?)?$/i;
/** macOS keeps /tmp and /var beneath /private. */
const SHARED_TEMP = /^(\/private)?\/(tmp|var\/tmp|var\/folders)$/;

// These three are matched against what follows a drive's root.
const WINDOWS_SYSTEM = /^((Windows|Program Files( \(x86\))?|ProgramData)(\/|$)|Users$)/i;
const WINDOWS_HOME = /^Users\/[^/]+$/i;
const WINDOWS_TEMP = /^(Windows|Users\/[^/]+\/AppData\/Local)\/Temp$/i;

/** Names that are build output when git ignores them, and may be source when it does not. */
export const isOutputFolder = oneOf(
  "dist build out target coverage vendor venv obj bin _build .terraform",
);

/** What follows the root of the Windows drive that a path is on, however that is spelled. */
function onDrive(path: string): string | undefined {
  return driveRoute(path)?.[1];
}

/** Whether it is a whole Windows drive or network share, or somebody's home folder on a drive. */
export function isDriveOrProfile(path: string): boolean {
  const rest = onDrive(path);
  if (rest === undefined) return path !== "/" && path === rootOf(path);
  return rest === "" || WINDOWS_HOME.test(rest);
}

/** Whether it is a root, or lies directly in one or in a Windows drive. */
export function isTopLevel(path: string): boolean {
  return parentOf(path) === rootOf(path) || onDrive(path)?.includes("/") === false;
}

/** Whether it is where every user's temporary files are, and not only one's own. */
export function isSharedTemp(path: string): boolean {
  return SHARED_TEMP.test(path.replace(/(?<=\/var\/folders)\/[^/]+$/, ""));
}

export function isSystemPath(spelled: string): boolean {
  const path = insideWsl(spelled) ?? spelled;
  const top = /^(?:\/private)?\/([^/]+)/.exec(path)?.[1]?.toLowerCase() ?? "";
  return isSystemTree(top) || /^lib\w*$/.test(top) || SYSTEM_FOLDER.test(path) ||
    isDriveOrProfile(path) || WINDOWS_SYSTEM.test(onDrive(path) ?? "");
}

export function checkoutRoots(workspace: Workspace): string[] {
  const { disk, repository, root } = workspace;
  return workspace.memo(
    "checkouts",
    () => [root, ...repository ? worktreeRoots(disk, repository) : []],
  );
}

function isTempFolder(folder: string, { tempFolders }: Workspace): boolean {
  if (folder === rootOf(folder)) return false;
  return tempFolders.some((temp) => isSamePath(temp, folder)) ||
    SHARED_TEMP.test(insideWsl(folder) ?? folder) || WINDOWS_TEMP.test(onDrive(folder) ?? "");
}

/** The zone that begins at this very path, if one does. */
function zoneBeginningAt(path: string, workspace: Workspace): Zone | undefined {
  const { home, repository } = workspace;
  const isTemp = isTempFolder(path, workspace);
  // Working in /tmp, in the home folder or in / does not make all of it a project.
  const isProject = repository !== undefined || !(isTemp || isWithin(home, path));
  const isCheckout = checkoutRoots(workspace).some((root) => isSamePath(root, path));
  if (isProject && isCheckout) return "workspace";
  if (isSamePath(path, home) && home !== "/") return "outside";
  return isTemp ? "temp" : undefined;
}

/** The innermost of the places that a path lies in, so a workspace under /tmp is still a workspace. */
export function zoneOf(path: string, workspace: Workspace): Zone {
  const beginnings = workspace.memo("zones", () => new Map<string, Zone | undefined>());
  for (const folder of ancestry(path)) {
    const zone = remember(beginnings, folder, () => zoneBeginningAt(folder, workspace));
    if (zone) return zone;
  }
  return isSystemPath(path) ? "system" : "outside";
}
