// Every read and write of the state folder. None goes through a link, and every text that is
// written is JSON, whose credentials are masked here.

import { dirname } from "@std/path";
import { decode, writeAll } from "../base/bytes.ts";
import { attempt, InputError, messageOf } from "../base/errors.ts";
import { isObject } from "../base/shape.ts";
import type { Workspace } from "../workspace/workspace.ts";
import {
  createFile,
  entryAt,
  entryToWrite,
  findFolder,
  makeFolder,
  removeUnusedStateFolder,
  strayKind,
} from "./entries.ts";
import { maskedJson } from "./mask.ts";

const RECORD_VERSION = 1;
const LOCK_WAIT_MS = 60_000;
const MAX_STATE_FILE_BYTES = 128 * 1024 * 1024;

/** For messages. To use the path directly would be to follow its links. */
export function statePath(workspace: Workspace, name: string): string {
  return `${workspace.stateDir}/${name}`;
}

/** What is at `name`, a link counting as itself. */
export function stateEntry(workspace: Workspace, name: string): Deno.FileInfo | undefined {
  return findFolder(workspace, dirname(name)) && entryAt(statePath(workspace, name));
}

/**
 * Tells this state folder from a copy of it, since no archive can set an inode or a birth time.
 * Whatever could loosen a verdict is stored with it. Throws when the folder cannot be made.
 */
export function stateFolderId(workspace: Workspace): string {
  const { ino, birthtime } = makeFolder(workspace, ".");
  return `${ino}-${birthtime?.getTime()}`;
}

/** A state file's text, or nothing when it is absent. Throws when it is there and cannot be read. */
export function readState(workspace: Workspace, name: string): string | undefined {
  const entry = stateEntry(workspace, name);
  if (!entry) return undefined;
  const stray = strayKind(entry);
  if (stray) throw new Error(`it is ${stray}`);
  if (entry.size > MAX_STATE_FILE_BYTES) throw new Error("it is larger than the limit of 128 MiB");
  return decode(Deno.readFileSync(statePath(workspace, name)));
}

/** A state file's value; nothing when it is absent, unreadable or not JSON. */
export function readJson(workspace: Workspace, name: string): unknown {
  return attempt(() => JSON.parse(readState(workspace, name) ?? "null")) ?? undefined;
}

/** The names in a state folder. */
export function listState(workspace: Workspace, folder: string): string[] {
  if (!findFolder(workspace, folder)) return [];
  const entries = attempt(() => [...Deno.readDirSync(statePath(workspace, folder))]) ?? [];
  return entries.map(({ name }) => name);
}

/** Opens a file for appending, and makes it if need be. Windows locks only one that may be read. */
function openShared(workspace: Workspace, name: string): Deno.FsFile {
  const folder = makeFolder(workspace, dirname(name));
  const path = statePath(workspace, name);
  for (let triesLeft = 3;; triesLeft--) {
    try {
      return entryToWrite(path)
        ? Deno.openSync(path, { read: true, append: true })
        : createFile(path, folder, true);
    } catch (error) {
      // Another call may have made the file, or renamed it, since the look.
      const isRace = error instanceof Deno.errors.AlreadyExists ||
        error instanceof Deno.errors.NotFound;
      if (!isRace || triesLeft === 0) throw error;
    }
  }
}

/** Adds a line in one write, and gives the file's size after it. Throws on failure. */
export function appendState(workspace: Workspace, name: string, value: unknown): number {
  // The leading newline keeps this line whole after one that a full disk cut short.
  const line = `\n${maskedJson(JSON.stringify(value))}`;
  const file = openShared(workspace, name);
  try {
    writeAll(file, line);
    return file.seekSync(0, Deno.SeekMode.Current);
  } finally {
    file.close();
  }
}

/** Makes an empty file. Throws on failure, which includes its being there already. */
export function createEmptyState(workspace: Workspace, name: string): void {
  createFile(statePath(workspace, name), makeFolder(workspace, dirname(name))).close();
}

/** Fills a draft and gives its path. A draft that could not be filled is removed. */
function writeDraft(workspace: Workspace, draft: string, text: string, synced = false): string {
  const folder = makeFolder(workspace, dirname(draft));
  const path = statePath(workspace, draft);
  let file = attempt(() => createFile(path, folder));
  if (!file) {
    // A writer that was killed has left its draft.
    removeState(workspace, draft);
    file = createFile(path, folder);
  }
  try {
    writeAll(file, text);
    if (synced) file.syncSync();
  } catch (error) {
    Deno.removeSync(path);
    throw error;
  } finally {
    file.close();
  }
  return path;
}

function replaceWith(workspace: Workspace, name: string, text: string): void {
  const draft = writeDraft(workspace, `${name}.${Deno.pid}.tmp`, text);
  try {
    Deno.renameSync(draft, statePath(workspace, name));
  } catch (error) {
    Deno.removeSync(draft);
    throw error;
  }
}

/** Replaces a state file in one step, so that no reader sees half of it. Throws on failure. */
function replaceState(workspace: Workspace, name: string, json: string): void {
  replaceWith(workspace, name, maskedJson(json));
}

/** As `replaceState`, for what a mask would falsify: with a credential in it, it is not stored. */
export function replaceStateUnlessSecret(workspace: Workspace, name: string, json: string): void {
  if (maskedJson(json) === json) replaceWith(workspace, name, json);
  else removeState(workspace, name);
}

/**
 * As `replaceState`, and on the disk by the time it returns. The caller holds a lock, so one name
 * serves for every draft, and a writer that was killed leaves no litter for long.
 */
export function replaceStateDurably(workspace: Workspace, name: string, json: string): void {
  const path = statePath(workspace, name);
  Deno.renameSync(writeDraft(workspace, `${name}.tmp`, maskedJson(json), true), path);
  // The rename is a change to the folder, which not every platform lets a program sync.
  const folder = attempt(() => Deno.openSync(dirname(path)));
  attempt(() => folder?.syncSync());
  folder?.close();
}

/** Runs `step` alone among processes. The kernel frees the lock however its holder ends. */
export async function withStateLock<T>(
  workspace: Workspace,
  name: string,
  step: () => T,
): Promise<T> {
  const file = openShared(workspace, name);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const tooLong = new Promise<never>((_, fail) => {
    const message = `Another process has held ${statePath(workspace, name)} for a minute`;
    timer = setTimeout(() => fail(new InputError(message)), LOCK_WAIT_MS);
  });
  try {
    await Promise.race([file.lock(true), tooLong]);
    return step();
  } finally {
    clearTimeout(timer);
    file.close();
  }
}

/** A small JSON file as it is now; nothing when it is absent, broken or in another format. */
export function readRecord(
  workspace: Workspace,
  name: string,
): Record<string, unknown> | undefined {
  const record = readJson(workspace, name);
  return isObject(record) && record.schema_version === RECORD_VERSION ? record : undefined;
}

/** Throws on failure. With `createNew`, that includes a record being there already. */
export function writeRecord(
  workspace: Workspace,
  name: string,
  record: object,
  { createNew = false } = {},
): void {
  const json = JSON.stringify({ schema_version: RECORD_VERSION, ...record });
  if (!createNew) return replaceState(workspace, name, json);
  const draft = writeDraft(workspace, `${name}.${Deno.pid}.tmp`, maskedJson(json));
  try {
    Deno.linkSync(draft, statePath(workspace, name));
  } finally {
    Deno.removeSync(draft);
  }
}

/** Renames a file within its folder, and says whether this process was the one that did. */
export function renameState(workspace: Workspace, name: string, newName: string): boolean {
  if (!findFolder(workspace, dirname(name))) return false;
  try {
    Deno.renameSync(statePath(workspace, name), statePath(workspace, newName));
    return true;
  } catch {
    return false;
  }
}

/** Whether this process was the one that removed it. */
export function removeState(workspace: Workspace, name: string): boolean {
  if (!findFolder(workspace, dirname(name))) return false;
  try {
    Deno.removeSync(statePath(workspace, name));
    return true;
  } catch {
    return false;
  }
}

/** Removes the files in a state folder that were last written more than `ageMs` ago. */
export function dropOlderThan(workspace: Workspace, folder: string, ageMs: number): void {
  for (const name of listState(workspace, folder)) {
    const written = stateEntry(workspace, `${folder}/${name}`)?.mtime;
    if (written && Date.now() - written.getTime() > ageMs) {
      removeState(workspace, `${folder}/${name}`);
    }
  }
}

/** Tries a write in a state folder and in each one beneath it, and says why the first one fails. */
function folderFault(workspace: Workspace, folder: string): string | undefined {
  const path = folder === "." ? workspace.stateDir : statePath(workspace, folder);
  try {
    Deno.removeSync(writeDraft(workspace, `${folder}/probe.${Deno.pid}.tmp`, "probe", true));
  } catch (error) {
    if (!(error instanceof Deno.errors.PermissionDenied)) return messageOf(error);
    const owner = (entryAt(path) ?? entryAt(dirname(path)))?.uid;
    return `permission to write ${path} is denied; its owner is user ${owner ?? "unknown"}`;
  }
  for (const child of listState(workspace, folder)) {
    const name = folder === "." ? child : `${folder}/${child}`;
    const entry = stateEntry(workspace, name);
    const fault = entry?.isDirectory
      ? folderFault(workspace, name)
      : entry && fileFault(workspace, name, entry);
    if (fault) return fault;
  }
}

function fileFault(workspace: Workspace, name: string, entry: Deno.FileInfo): string | undefined {
  const path = statePath(workspace, name);
  const stray = strayKind(entry);
  if (stray) return `${path} is ${stray}`;
  try {
    Deno.openSync(path, { append: true }).close();
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    return `${messageOf(error)}; its owner is user ${entry.uid ?? "unknown"}`;
  }
}

/** Why state cannot be stored, if it cannot. It tries a real write, and leaves nothing behind. */
export function stateFault(workspace: Workspace): string | undefined {
  const wasThere = entryAt(workspace.stateDir) !== undefined;
  const fault = folderFault(workspace, ".");
  if (!wasThere) attempt(() => removeUnusedStateFolder(workspace));
  return fault;
}
