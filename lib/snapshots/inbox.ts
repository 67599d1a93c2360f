// A host's sandbox may let a command write only the workspace and temp. `magus snapshot save` and
// `magus undo` then write to an inbox in temp. Hooks run outside the sandbox, and the next one moves
// the inbox into the store. The workspace would not do: the rest of the line may be `git clean`.

import { attempt } from "../base/errors.ts";
import { onWindows } from "../base/platform.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { SWEEPING, withLock } from "./locks.ts";
import { inboxFolders, Store, storeFailure } from "./store.ts";

/** In this order, so that no record arrives before its objects. */
const MOVED_FOLDERS = ["objects", "kept", "records"];
const LOCK_WAIT_MS = 1000;

/** Anyone can make a folder in temp. One that is not the user's own is neither read nor written. */
function isUsersOwn(folder: string, workspace: Workspace): boolean {
  const info = attempt(() => Deno.lstatSync(folder));
  if (!info?.isDirectory) return false;
  if (onWindows()) return true;
  return ((info.mode ?? 0) & 0o077) === 0 && info.uid === workspace.disk.stat(workspace.home)?.uid;
}

export function checkWritable(store: Store): void {
  store.prepare();
  store.write("drafts/probe", new Uint8Array(1));
  store.remove("drafts/probe");
}

function filesBeneath(store: Store, folder: string): string[] {
  return store.list(folder).map((name) => `${folder}/${name}`)
    .flatMap((name) => store.info(name) ? [name] : filesBeneath(store, name));
}

function existingInboxes(workspace: Workspace): string[] {
  return inboxFolders(workspace).filter((folder) => isUsersOwn(folder, workspace));
}

function moveInto(store: Store, inbox: Store): void {
  for (const name of MOVED_FOLDERS.flatMap((folder) => filesBeneath(inbox, folder))) {
    const bytes = inbox.read(name);
    if (bytes) store.write(name, bytes);
  }
  store.saveUsage();
  inbox.remove("", { recursive: true });
}

/** Moves what the inbox holds into the store. Throws when the store cannot be written. */
export async function emptyInbox(workspace: Workspace, store: Store): Promise<void> {
  for (const folder of existingInboxes(workspace)) {
    const inbox = new Store(folder);
    checkWritable(store);
    // A sandboxed magus holds the store's lock when it can, and the inbox's when there is no store.
    const move = (): Promise<void> =>
      withLock(inbox, SWEEPING, LOCK_WAIT_MS, () => moveInto(store, inbox));
    await withLock(store, SWEEPING, LOCK_WAIT_MS, move);
  }
}

/** The store for a command that reads it, with whatever is in the inbox. */
export function storeToRead(workspace: Workspace): Store {
  return existingInboxes(workspace)
    .reduce((behind, folder) => new Store(folder, behind), Store.of(workspace));
}

function writableInbox(workspace: Workspace, behind: Store): Store | undefined {
  return inboxFolders(workspace).map((folder) => new Store(folder, behind)).find((inbox) => {
    attempt(() => Deno.mkdirSync(inbox.folder, { mode: 0o700 }));
    return isUsersOwn(inbox.folder, workspace) && attempt(() => (checkWritable(inbox), true));
  });
}

/** The store for a command that adds to it, or the inbox when the store cannot be written. */
export async function storeToWrite(workspace: Workspace): Promise<Store> {
  let store = Store.of(workspace);
  try {
    checkWritable(store);
  } catch (error) {
    const inbox = writableInbox(workspace, store);
    if (!inbox) throw storeFailure(store, error);
    store = inbox;
  }
  if (!store.behind) await emptyInbox(workspace, store).catch(() => {});
  store.durable = true;
  return store;
}
