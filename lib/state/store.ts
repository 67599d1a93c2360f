import { dirname } from "@std/path";
import { decode, writeAll } from "../base/bytes.ts";
import { attempt, InputError, messageOf } from "../base/errors.ts";
import type { Workspace } from "../workspace/workspace.ts";

const PRIVATE_FOLDER = 0o700;
const PRIVATE_FILE = 0o600;
const RECORD_VERSION = 1;
const LOCK_WAIT_MS = 60_000;

export function statePath(workspace: Workspace, name: string): string {
  return `${workspace.stateDir}/${name}`;
}

function makeFolders(workspace: Workspace, folder: string): void {
  const { stateDir } = workspace;
  // A workspace that is not there must not come into being to hold its state.
  if (!workspace.env("MAGUS_STATE_DIR")) Deno.statSync(dirname(stateDir));
  Deno.mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
  if (stateDir.endsWith("/.magus")) {
    Deno.writeTextFileSync(`${stateDir}/.gitignore`, "*\n", { mode: PRIVATE_FILE });
  }
}

/** Opens a file in the state folder for writing, private to the user, making folders as needed. */
export function openState(
  workspace: Workspace,
  name: string,
  options: Deno.OpenOptions,
): Deno.FsFile {
  const path = statePath(workspace, name);
  const open = (): Deno.FsFile =>
    Deno.openSync(path, { write: true, create: true, mode: PRIVATE_FILE, ...options });
  try {
    return open();
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
    makeFolders(workspace, dirname(path));
    return open();
  }
}

/** Fills a draft and gives its path. A draft that could not be filled is removed. */
function writeDraft(workspace: Workspace, draft: string, text: string, synced = false): string {
  const path = statePath(workspace, draft);
  const file = openState(workspace, draft, { truncate: true });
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

/** Replaces a state file in one step, so that no reader sees half of it. Throws on failure. */
export function replaceState(workspace: Workspace, name: string, text: string): void {
  const draft = writeDraft(workspace, `${name}.${Deno.pid}.tmp`, text);
  Deno.renameSync(draft, statePath(workspace, name));
}

/**
 * As `replaceState`, and on the disk by the time it returns. The caller holds a lock, so one name
 * serves for every draft, and a writer that was killed leaves no litter for long.
 */
export function replaceStateDurably(workspace: Workspace, name: string, text: string): void {
  const path = statePath(workspace, name);
  Deno.renameSync(writeDraft(workspace, `${name}.tmp`, text, true), path);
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
  const file = openState(workspace, name, {});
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
export function readRecord<T>(workspace: Workspace, name: string): T | undefined {
  const record = attempt(() => JSON.parse(decode(Deno.readFileSync(statePath(workspace, name)))));
  return record?.schema_version === RECORD_VERSION ? record : undefined;
}

/** Throws on failure. With `createNew`, that includes a record being there already. */
export function writeRecord(
  workspace: Workspace,
  name: string,
  record: object,
  { createNew = false } = {},
): void {
  const text = JSON.stringify({ schema_version: RECORD_VERSION, ...record });
  if (!createNew) return replaceState(workspace, name, text);
  const draft = writeDraft(workspace, `${name}.${Deno.pid}.tmp`, text);
  try {
    Deno.linkSync(draft, statePath(workspace, name));
  } finally {
    Deno.removeSync(draft);
  }
}

/** Whether this process was the one that removed it. */
export function removeState(workspace: Workspace, name: string): boolean {
  try {
    Deno.removeSync(statePath(workspace, name));
    return true;
  } catch {
    return false;
  }
}

/** Removes the files in a state folder that were last written more than `ageMs` ago. */
export function dropOlderThan(workspace: Workspace, folder: string, ageMs: number): void {
  for (const { name } of workspace.disk.list(statePath(workspace, folder))) {
    const written = workspace.disk.entry(statePath(workspace, `${folder}/${name}`))?.mtime;
    if (written && Date.now() - written.getTime() > ageMs) {
      removeState(workspace, `${folder}/${name}`);
    }
  }
}

/** A state file's text, or nothing when it is absent. Throws when it is there and cannot be read. */
export function readState(workspace: Workspace, name: string): string | undefined {
  if (!attempt(() => Deno.lstatSync(statePath(workspace, name)))) return undefined;
  return decode(Deno.readFileSync(statePath(workspace, name)));
}

/** The names of the files in a state folder. */
export function listState(workspace: Workspace, folder: string): string[] {
  const entries = attempt(() => [...Deno.readDirSync(statePath(workspace, folder))]) ?? [];
  return entries.map(({ name }) => name);
}

/** Tries a write, and says why state cannot be stored, if it cannot. */
export function stateFault(workspace: Workspace): string | undefined {
  try {
    replaceState(workspace, "probe", "probe");
    removeState(workspace, "probe");
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}
