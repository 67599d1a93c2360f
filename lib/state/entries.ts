// The state folder may have come out of an archive, so each name in it is looked at before it is
// used. Deno cannot open a file without following links. Only store.ts builds on this module.

import { dirname } from "@std/path";
import { writeAll } from "../base/bytes.ts";
import { attempt } from "../base/errors.ts";
import { isWithin } from "../base/paths.ts";
import type { Workspace } from "../workspace/workspace.ts";

const PRIVATE_FOLDER = 0o700;
const PRIVATE_FILE = 0o600;
const ROOT_USER = 0;

export function entryAt(path: string): Deno.FileInfo | undefined {
  return attempt(() => Deno.lstatSync(path));
}

/** What an entry is, if it is something that magus never makes and must not go through. */
export function strayKind(entry: Deno.FileInfo): string | undefined {
  if (entry.isSymlink) return "a symbolic link";
  if (entry.isDirectory) return undefined;
  if (!entry.isFile) return "a pipe, a socket or a device";
  return (entry.nlink ?? 1) > 1 ? "a hard link" : undefined;
}

/** What root makes in another user's folder is given to that user, who could not use it otherwise. */
function handOver(path: string, folder: Deno.FileInfo): void {
  if (folder.uid && entryAt(path)?.uid === ROOT_USER) {
    attempt(() => Deno.chownSync(path, folder.uid, folder.gid));
  }
}

/** Makes a file in `folder`. It fails if the name is taken, by a link as by anything else. */
export function createFile(path: string, folder: Deno.FileInfo, append = false): Deno.FsFile {
  const access = { read: true, write: true, append };
  const file = Deno.openSync(path, { ...access, createNew: true, mode: PRIVATE_FILE });
  handOver(path, folder);
  return file;
}

function createFolder(path: string, parent: Deno.FileInfo): Deno.FileInfo {
  try {
    Deno.mkdirSync(path, { mode: PRIVATE_FOLDER });
    handOver(path, parent);
  } catch (error) {
    // Another call may have made it just now.
    if (!(error instanceof Deno.errors.AlreadyExists)) throw error;
  }
  return Deno.lstatSync(path);
}

/** The folder at a path that the user chose, made along with those above it if need be. */
function chosenFolder(path: string): Deno.FileInfo {
  if (entryAt(path) || dirname(path) === path) return Deno.statSync(path);
  return createFolder(path, chosenFolder(dirname(path)));
}

/** A `.git` file is a link too, and can name any folder. */
function isMisdirected(workspace: Workspace): boolean {
  const { disk, repository } = workspace;
  if (!repository || workspace.env("MAGUS_STATE_DIR")) return false;
  return !disk.exists(`${repository.commonDir}/HEAD`);
}

/** The path of a state folder, where `.` is the state folder itself. */
function pathOf({ stateDir }: Workspace, folder: string): string {
  return folder === "." ? stateDir : `${stateDir}/${folder}`;
}

function foldersSeen(workspace: Workspace): Map<string, Deno.FileInfo> {
  return workspace.memo("state folders", () => new Map<string, Deno.FileInfo>());
}

/** Outside the workspace, a link that `MAGUS_STATE_DIR` names is the user's own choice. */
function stateFolderEntry(workspace: Workspace): Deno.FileInfo | undefined {
  if (isMisdirected(workspace)) return undefined;
  const { stateDir, root } = workspace;
  const isChosen = Boolean(workspace.env("MAGUS_STATE_DIR")) && !isWithin(stateDir, root);
  return isChosen ? attempt(() => Deno.statSync(stateDir)) : entryAt(stateDir);
}

/** A state folder, if it and those above it are real folders. */
export function findFolder(workspace: Workspace, folder: string): Deno.FileInfo | undefined {
  const seen = foldersSeen(workspace);
  if (seen.has(folder)) return seen.get(folder);
  const entry = folder === "."
    ? stateFolderEntry(workspace)
    : findFolder(workspace, dirname(folder)) && entryAt(pathOf(workspace, folder));
  if (!entry?.isDirectory) return undefined;
  seen.set(folder, entry);
  return entry;
}

/** What is at a name inside the state folder, once a stray has been unlinked, which loses nothing. */
export function entryToWrite(path: string): Deno.FileInfo | undefined {
  const entry = entryAt(path);
  if (!entry || !strayKind(entry)) return entry;
  attempt(() => Deno.removeSync(path));
  return undefined;
}

function makeStateFolder(workspace: Workspace): Deno.FileInfo {
  const { stateDir } = workspace;
  const above = dirname(stateDir);
  if (isMisdirected(workspace)) throw new Error(`${above} is not a git directory`);
  // A workspace that is not there must not come into being to hold its state.
  const parent = workspace.env("MAGUS_STATE_DIR") ? chosenFolder(above) : Deno.statSync(above);
  const entry = createFolder(stateDir, parent);
  if (entry.isDirectory && stateDir.endsWith("/.magus")) {
    attempt(() => {
      const file = createFile(`${stateDir}/.gitignore`, entry);
      writeAll(file, "*\n");
      file.close();
    });
  }
  return entry;
}

/** A state folder, made if need be. Throws when something else is in its place. */
export function makeFolder(workspace: Workspace, folder: string): Deno.FileInfo {
  const found = findFolder(workspace, folder);
  if (found) return found;
  const path = pathOf(workspace, folder);
  let entry: Deno.FileInfo;
  if (folder === ".") entry = makeStateFolder(workspace);
  else {
    const parent = makeFolder(workspace, dirname(folder));
    entry = entryToWrite(path) ?? createFolder(path, parent);
  }
  if (!entry.isDirectory) {
    throw new Error(`${path} is ${strayKind(entry) ?? "a file"}, not a folder`);
  }
  foldersSeen(workspace).set(folder, entry);
  return entry;
}

/** Removes a state folder that holds nothing but its `.gitignore`. */
export function removeUnusedStateFolder(workspace: Workspace): void {
  const { stateDir } = workspace;
  if ([...Deno.readDirSync(stateDir)].some(({ name }) => name !== ".gitignore")) return;
  attempt(() => Deno.removeSync(`${stateDir}/.gitignore`));
  Deno.removeSync(stateDir);
  foldersSeen(workspace).clear();
}
