// What is worth keeping among the files that git ignores.
import { basename } from "@std/path";
import { attempt } from "../base/errors.ts";
import { childOf, isBeneath } from "../base/paths.ts";
import { oneOf } from "../base/text.ts";
import { isSecretFile } from "../secrets/files.ts";
import type { Disk } from "../workspace/disk.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { isCache, isCacheFolder, isLog } from "./caches.ts";
import { foldersAbove, isDataFolder, isIgnoredData, isThrowawayName } from "./data.ts";
import type { LostFile } from "./loss.ts";
import { isOutputFolder } from "./zones.ts";

/** How many files and folders of one ignored folder are looked at, nearest first. */
const SEARCH_ENTRIES = 2000;
const SEARCH_FOLDERS = 200;

/** More folders that a build or an install fills, when git ignores them. */
const isGeneratedFolder = oneOf("Pods .build .output _site .vs .serverless");
/** Folders of other people's code, among which someone may be working on a clone. */
const isDependencyFolder = oneOf("vendor deps");

export interface IgnoredSearch {
  /** The repository's root. */
  readonly root: string;
  /** The file or folder that git ignores. */
  readonly ignored: string;
  /** The path that the command is aimed at, which may lie inside it. */
  readonly aimedAt: string;
  readonly isTaken: (path: string) => boolean;
  /** Any file counts that is no output, because the caller does not mean to touch ignored ones. */
  readonly countsAll?: boolean;
}

export interface IgnoredWork {
  readonly files: LostFile[];
  /** The roots of the repositories in it, which only git can judge. */
  readonly repositories: string[];
}

/** What the folders above a path say of it. */
interface Place {
  readonly inData: boolean;
  readonly inThrowaway: boolean;
  readonly inDependencies: boolean;
}

function isUnreadable(folder: string): boolean {
  return attempt(() => [...Deno.readDirSync(folder)]) === undefined;
}

/** Whether an ignored folder is what a build or an install makes, a Python environment included. */
function isOutput(folder: string, disk: Disk): boolean {
  const name = basename(folder);
  if (isDependencyFolder(name)) return false;
  return isOutputFolder(name) || isGeneratedFolder(name) ||
    disk.exists(childOf(folder, "pyvenv.cfg"));
}

/** The secrets, data and repositories that a command takes from something that git ignores. */
export function ignoredWork(search: IgnoredSearch, workspace: Workspace): IgnoredWork {
  const { root, ignored, aimedAt, isTaken, countsAll } = search;
  const { disk } = workspace;
  const start = isBeneath(aimedAt, ignored) ? aimedAt : ignored;
  const found: IgnoredWork = { files: [], repositories: [] };
  const isFolder = disk.entry(start)?.isDirectory === true;
  const isRepository = (folder: string): boolean => disk.exists(childOf(folder, ".git"));
  if (isFolder && isCache(start, workspace)) return found;

  // What a build copies into its output is a copy. A repository that is named is not.
  const above = foldersAbove(start, root);
  if (above.some((folder) => !isBeneath(ignored, folder) && isOutput(folder, disk))) {
    return isFolder && isRepository(start) ? { files: [], repositories: [start] } : found;
  }

  const enter = (outer: Place, folder: string): Place => ({
    inData: outer.inData || isDataFolder(folder, ignored, root, disk),
    inThrowaway: outer.inThrowaway || isThrowawayName(basename(folder).toLowerCase()),
    inDependencies: outer.inDependencies || isDependencyFolder(basename(folder)),
  });
  const kindOf = (path: string, place: Place): LostFile["kind"] | undefined => {
    if (place.inDependencies) return undefined;
    if (isSecretFile(disk, path)) return "secret";
    if (place.inThrowaway) return undefined;
    if (isIgnoredData(path, place.inData, disk)) return "data";
    return countsAll && !isLog(path) && disk.entry(path)?.size ? "unversioned" : undefined;
  };
  const look = (path: string, place: Place): void => {
    const kind = isTaken(path) && kindOf(path, place);
    if (!kind || disk.entry(path)?.isSymlink || isCache(path, workspace)) return;
    found.files.push({ path, kind });
  };

  const outside = above.reduce(enter, { inData: false, inThrowaway: false, inDependencies: false });
  if (!isFolder) look(start, outside);
  const queue: [folder: string, outer: Place][] = isFolder ? [[start, outside]] : [];
  let budget = SEARCH_ENTRIES;
  for (const [folder, outer] of queue) {
    workspace.checkDeadline();
    if (budget <= 0) break;
    if (isCacheFolder(folder, disk) || (isOutput(folder, disk) && !outer.inData)) continue;
    if (isRepository(folder)) {
      found.repositories.push(folder);
      continue;
    }
    const place = enter(outer, folder);
    const entries = disk.list(folder).slice(0, SEARCH_ENTRIES);
    budget -= entries.length;
    for (const { name, isDirectory } of entries) {
      if (!isDirectory) look(childOf(folder, name), place);
      else if (queue.length < SEARCH_FOLDERS) queue.push([childOf(folder, name), place]);
    }
    // A database's folder that belongs to its server, as Docker leaves one, cannot be listed.
    if (entries.length === 0 && place.inData && !place.inThrowaway && isUnreadable(folder)) {
      if (isTaken(childOf(folder, "any file"))) found.files.push({ path: folder, kind: "data" });
    }
  }
  return found;
}
