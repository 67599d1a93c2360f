import { basename, dirname } from "@std/path";
import { childOf, isBeneath, isWithin } from "../base/paths.ts";
import type { Change } from "../effects/effect.ts";
import { reaches } from "../effects/targets.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { isSystemPath, zoneOf } from "./zones.ts";

/** The parts of a git folder that hold history. Lock files, hooks and the like are not among them. */
const GIT_HISTORY =
  /\/\.git(\/(objects|refs|reftable|logs|modules|worktrees|lfs)(\/.*)?|\/(HEAD|index|config|packed-refs))?$(?<!\.lock)/;
const HISTORY_SAMPLES = ["HEAD", "refs/heads/main", "objects/pack/pack-0.pack"];
const SYSTEM_FILE = /^(\/private)?\/etc\/(passwd|g?shadow|group|sudoers|fstab)$/;

/** Whether the change takes all that is in `folder`, and not just files of some kind. */
function takesAll({ target, recursive }: Change, folder: string): boolean {
  return reaches(target, recursive, childOf(folder, "any file"));
}

function remoteVital({ target: { shown }, how, recursive }: Change): string | undefined {
  const path = shown.replace(/^[^/]*:/, "").replace(/(?<=.)\/\*?$|(?<=\/)\*$/, "");
  if (how !== "delete" || /^\/(var\/)?tmp\//.test(shown)) return undefined;
  if (path === "~" && recursive) return "a home folder";
  return path.startsWith("/") && isSystemPath(path) ? `the system path ${path}` : undefined;
}

/** Names what a change would take that no person should be asked to sign away in passing. */
export function vitalLoss(change: Change, workspace: Workspace): string | undefined {
  const { target, how, recursive } = change;
  const { path } = target;
  if (path === undefined) return target.remote ? remoteVital(change) : undefined;
  const { disk, home, repository } = workspace;
  const zone = zoneOf(path, workspace);
  if (how === "mode") {
    const isTop = path === home ||
      (zone === "system" && dirname(path) === "/" && !/^\/(tmp|opt|srv|mnt)$/.test(path));
    return recursive && isTop ? `everything in ${path}` : undefined;
  }
  if (how !== "delete" && how !== "move") {
    if (SYSTEM_FILE.test(path)) return `the system file ${path}`;
    return zone !== "temp" && GIT_HISTORY.test(path) && disk.stat(path)?.isFile
      ? "a part of git's history"
      : undefined;
  }
  if (!recursive && !target.select && disk.entry(path)?.isDirectory) return undefined;

  if (takesAll(change, "/")) return "the whole file system";
  if (takesAll(change, home) || (dirname(path) === home && basename(target.shown) === "*")) {
    return "the home folder";
  }
  // Moving a project is ordinary; moving its history out of it is not.
  const takesHistory = repository && (how === "delete" || path === repository.commonDir) &&
    HISTORY_SAMPLES.some((name) => reaches(target, recursive, `${repository.commonDir}/${name}`));
  if (takesHistory) return `${workspace.shown(repository.commonDir)} and all the history in it`;
  if (
    zone !== "temp" && GIT_HISTORY.test(path) && disk.exists(path) &&
    (!target.select || takesAll(change, path))
  ) {
    return `${workspace.shown(path)}, which holds git's history`;
  }
  if (!target.select && /^(\/private)?(\/var)?\/tmp$/.test(path)) return `the system path ${path}`;
  const isWholeTree = how === "delete" || !isBeneath(dirname(path), "/") || SYSTEM_FILE.test(path);
  const searchesPast = target.select && isWithin(home, path);
  return zone === "system" && isWholeTree && !searchesPast ? `the system path ${path}` : undefined;
}
