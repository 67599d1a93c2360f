import { childOf, isRooted, isWithin, parentOf } from "../base/paths.ts";
import type { Change } from "../effects/effect.ts";
import { reaches } from "../effects/targets.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { isPackageCache } from "./caches.ts";
import type { Critical } from "./loss.ts";
import { isDriveOrProfile, isSharedTemp, isSystemPath, isTopLevel, zoneOf } from "./zones.ts";

const HISTORY_FOLDER = /\/\.git\/(objects|refs|reftable|logs|modules|worktrees|lfs)(\/|$)/;
const HISTORY_FILE = /\/\.git(\/(HEAD|index|config|packed-refs))?$/;
const HISTORY_SAMPLES = ["HEAD", "refs/heads/main", "objects/pack/pack-0.pack"];
const INNER_SYSTEM_TREE = /^\/(usr\/(s?bin|lib\w*|share)|var\/lib|(home|Users)\/[^/]+)$/;
const SYSTEM_FILE = /^(\/private)?\/etc\/(passwd|g?shadow|group|sudoers|fstab)$/;

/** The parts of a git folder that hold history. Lock files, hooks and the like are not among them. */
function holdsHistory(path: string): boolean {
  return (HISTORY_FOLDER.test(path) || HISTORY_FILE.test(path)) && !path.endsWith(".lock");
}

/** Whether nothing is at `path`. One that magus may not look at could well be there for `sudo`. */
function isCertainlyAbsent(path: string): boolean {
  try {
    Deno.lstatSync(path);
    return false;
  } catch (error) {
    return error instanceof Deno.errors.NotFound;
  }
}

/** Whether the change takes all that is in `folder`, and not just files of some kind. */
function takesAll({ target, recursive }: Change, folder: string): boolean {
  return reaches(target, recursive, childOf(folder, "any file"));
}

/** The folder that holds `path`, when the glob that found it matches every name there. */
function folderEmptied({ target }: Change, path: string): string | undefined {
  const folder = parentOf(path);
  return target.pattern?.(childOf(folder, "any file")) ? folder : undefined;
}

function remoteCritical({ target, how, recursive }: Change): Critical | undefined {
  const operand = target.shown;
  const path = operand.replace(/^[^/]*:/, "").replace(/(?<=.)\/\*?$|(?<=\/)\*$/, "");
  if (how === "mode" && recursive && (path === "~" || isSystemTree(path))) {
    return { kind: "tree", path };
  }
  if (how !== "delete" || /^\/(var\/)?tmp\//.test(operand) || isPackageCache(path)) {
    return undefined;
  }
  if (path === "~" && recursive) return { kind: "remote home", path };
  return isRooted(path) && isSystemPath(path) ? { kind: "system path", path } : undefined;
}

/** Whether a delete or a move takes something of the system's. */
function takesSystemPath({ target, how, recursive }: Change, path: string, home: string): boolean {
  const searchesPast = target.select && isWithin(home, path);
  if (searchesPast || isPackageCache(path)) return false;
  if (SYSTEM_FILE.test(path)) return true;
  if (isDriveOrProfile(path)) return true;
  if (how === "move") return isTopLevel(path);
  const isOneFile = target.named && !recursive && !target.select;
  return !(isOneFile && isCertainlyAbsent(path));
}

function criticalRemoval(change: Change, path: string, workspace: Workspace): Critical | undefined {
  const { target, how, recursive } = change;
  const { disk, home, repository } = workspace;
  const zone = zoneOf(path, workspace);
  if (!recursive && !target.select && disk.entry(path)?.isDirectory) return undefined;

  if (takesAll(change, "/")) return { kind: "file system", path: "/" };
  const emptied = folderEmptied(change, path);
  if (takesAll(change, home) || emptied === home) return { kind: "home", path: home };
  if (emptied && zone !== "workspace" && isDriveOrProfile(emptied)) {
    return { kind: "tree", path: emptied };
  }
  // Moving a project is ordinary; moving its history out of it is not.
  const takesHistory = repository && (how === "delete" || path === repository.commonDir) &&
    HISTORY_SAMPLES.some((name) => reaches(target, recursive, `${repository.commonDir}/${name}`));
  if (takesHistory) return { kind: "git folder", path: repository.commonDir };
  const isHistory = zone !== "temp" && holdsHistory(path) && disk.exists(path);
  if (isHistory && (!target.select || takesAll(change, path))) return { kind: "git history", path };
  const isTempItself = !target.select && isSharedTemp(path);
  const isSystem = isTempItself || (zone === "system" && takesSystemPath(change, path, home));
  return isSystem ? { kind: "system path", path } : undefined;
}

/** Whether the machine depends on who owns, and may use, what is in this folder. */
function isSystemTree(path: string): boolean {
  const isTop = isTopLevel(path) && !/^\/(tmp|opt|srv|mnt)$/.test(path);
  return (isTop && isSystemPath(path)) || isDriveOrProfile(path) || INNER_SYSTEM_TREE.test(path);
}

/** New owners or permissions for all of a home or a system tree, of which no record is kept. */
function criticalMode(change: Change, path: string, workspace: Workspace): Critical | undefined {
  const { target, recursive } = change;
  const { home } = workspace;
  if (recursive && folderEmptied(change, path) === home) return { kind: "tree", path: home };
  const isTree = path === home || (zoneOf(path, workspace) === "system" && isSystemTree(path));
  const sweeps = takesAll(change, path) ||
    reaches(target, recursive, childOf(path, "any folder"), true);
  return isTree && sweeps ? { kind: "tree", path } : undefined;
}

/** What a change would take that no person should be asked to sign away in passing. */
export function criticalLoss(change: Change, workspace: Workspace): Critical | undefined {
  const { target, how } = change;
  const { path } = target;
  if (path === undefined) return target.remote ? remoteCritical(change) : undefined;
  if (how === "delete" || how === "move") return criticalRemoval(change, path, workspace);
  const zone = zoneOf(path, workspace);
  if (how === "mode") return criticalMode(change, path, workspace);
  if (SYSTEM_FILE.test(path)) return { kind: "system file", path };
  const isHistory = zone !== "temp" && holdsHistory(path) && workspace.disk.stat(path)?.isFile;
  return isHistory ? { kind: "git history", path } : undefined;
}
