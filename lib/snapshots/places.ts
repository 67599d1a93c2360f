// Which places are worth saving, and which must never be walked.

import { basename, dirname } from "@std/path";
import { isWithin } from "../base/paths.ts";
import { isCache, isCacheFolder, isSpelledAsCache } from "../loss/caches.ts";
import { isOutputFolder, zoneOf } from "../loss/zones.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { inboxFolders, Store } from "./store.ts";

/** The home folder, a shared temp folder, or a folder above one of them. */
export function isTooBroad(folder: string, workspace: Workspace): boolean {
  return [workspace.home, ...workspace.tempFolders].some((shared) => isWithin(shared, folder));
}

export function isTemp(path: string, workspace: Workspace): boolean {
  return zoneOf(path, workspace) === "temp";
}

/** Whether a path is a cache by itself, whatever lies above it. */
export function isCacheItself(path: string, isFolder: boolean, { disk }: Workspace): boolean {
  return isFolder ? isCacheFolder(path, disk) : isSpelledAsCache(basename(path));
}

/** Whether a path is a cache or lies in one. Of many files, only their folders are looked at. */
export function isInCache(path: string, isFolder: boolean, workspace: Workspace): boolean {
  const folder = isFolder ? path : dirname(path);
  return (!isFolder && isCacheItself(path, false, workspace)) ||
    workspace.memo(`in cache:${folder}`, () => isCache(folder, workspace));
}

/** It is build output if git ignores it, and may be source if not. */
export function hasOutputName(folder: string): boolean {
  return isOutputFolder(basename(folder));
}

/** The folders that magus itself writes, which no snapshot holds. */
export function ownFolders(workspace: Workspace): string[] {
  return [Store.of(workspace).folder, ...inboxFolders(workspace), workspace.stateDir]
    .map((folder) => workspace.disk.real(folder));
}
