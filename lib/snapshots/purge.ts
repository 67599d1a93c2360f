// Removes snapshots, or one path from all of them, and every byte that only they held.

import { InputError } from "../base/errors.ts";
import { isWithin } from "../base/paths.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Entry, SnapshotRecord } from "./format.ts";
import { emptyInbox } from "./inbox.ts";
import { COMMAND_WAIT_MS, SWEEPING, withLock } from "./locks.ts";
import { sweep } from "./prune.ts";
import { partPath, removeSnapshot, Snapshot, snapshotIds, storeEntries } from "./snapshot.ts";
import { hasContent } from "./stamp.ts";
import { Store, storeFailure } from "./store.ts";

export interface Purged {
  readonly snapshots: number;
  /** Other paths that were saved with the very same bytes, and so still hold them. */
  readonly copies: readonly string[];
}

async function purge(
  workspace: Workspace,
  remove: (store: Store) => Purged | Promise<Purged>,
): Promise<Purged> {
  const store = Store.of(workspace);
  try {
    store.prepare();
    await emptyInbox(workspace, store);
    return await withLock(store, SWEEPING, COMMAND_WAIT_MS, async () => {
      const purged = await remove(store);
      sweep(store, { days: Infinity, bytes: Infinity, draftLifeMs: 0 });
      return purged;
    });
  } catch (error) {
    throw storeFailure(store, error);
  }
}

/** With no `ids`, every snapshot of every workspace. */
export function purgeSnapshots(workspace: Workspace, ids?: readonly string[]): Promise<Purged> {
  return purge(workspace, (store) => {
    const doomed = ids ?? [...snapshotIds(store)];
    for (const id of doomed) removeSnapshot(store, id);
    const left = doomed.find((id) => store.info(partPath(id, "record")));
    if (left) throw new InputError(`${store.path(partPath(left, "record"))} cannot be removed`);
    return { snapshots: doomed.length, copies: [] };
  });
}

type Held = Pick<Entry, "path" | "content">;

function heldBy(snapshot: Snapshot): Held[] {
  const staged = snapshot.record.repositories.flatMap(({ staged }) => staged);
  return [...snapshot.entries(), ...staged].filter(({ content }) => content !== undefined);
}

async function without(snapshot: Snapshot, gone: readonly Held[]): Promise<SnapshotRecord> {
  const { record, store } = snapshot;
  const paths = new Set(gone.map(({ path }) => path));
  const stays = ({ path }: Held): boolean => !paths.has(path);
  const entries = [...snapshot.entries()].filter(stays);
  const files = entries.filter(hasContent);
  return {
    ...record,
    ...await storeEntries(store, entries),
    files: files.length,
    bytes: files.reduce((sum, { size }) => sum + size, 0),
    repositories: record.repositories.map((state) => ({
      ...state,
      staged: state.staged.filter(stays),
    })),
    skipped: [
      ...record.skipped,
      ...[...paths].map((path) => ({ path, reason: "purged" as const })),
    ],
    skippedCount: record.skippedCount + paths.size,
  };
}

/** Takes every version of these files, or of all beneath these folders, out of every snapshot. */
export function purgePaths(workspace: Workspace, paths: readonly string[]): Promise<Purged> {
  return purge(workspace, async (store) => {
    const ids = [...snapshotIds(store)];
    const contents = new Set<string | undefined>();
    let snapshots = 0;
    for (const id of ids) {
      const snapshot = Snapshot.load(store, id);
      const gone = snapshot &&
        heldBy(snapshot).filter(({ path }) => paths.some((top) => isWithin(path, top)));
      if (!gone?.length || !snapshot) continue;
      store.writeJson(partPath(id, "record"), await without(snapshot, gone));
      for (const { content } of gone) if (content) contents.add(content);
      snapshots++;
    }
    const copies = new Set<string>();
    for (const id of contents.size > 0 ? ids : []) {
      const snapshot = Snapshot.load(store, id);
      for (const { path, content } of snapshot ? heldBy(snapshot) : []) {
        if (contents.has(content)) copies.add(path);
      }
    }
    return { snapshots, copies: [...copies] };
  });
}
