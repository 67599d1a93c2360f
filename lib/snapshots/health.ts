// The state of the store, for `magus doctor`.

import { messageOf } from "../base/errors.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Caps } from "./caps.ts";
import { belongsTo } from "./catalog.ts";
import { objectPath } from "./contents.ts";
import { checkWritable, storeToRead } from "./inbox.ts";
import { objectsNeededBy } from "./prune.ts";
import { freeBytes } from "./room.ts";
import type { Skip } from "./skips.ts";
import { History, type Snapshot } from "./snapshot.ts";
import { Store, storeFolder } from "./store.ts";

export interface Health {
  readonly folder: string;
  /** On the disk, for all workspaces. */
  readonly bytes: number;
  /** This workspace's. */
  readonly snapshots: number;
  /** Why nothing can be saved, if so. */
  readonly failure?: string;
  /** The disk has less free than the cap, so only small saves are made. */
  readonly isDiskLow: boolean;
  /** What this workspace's latest snapshots skipped, back to the last one of all of it. */
  readonly gaps: readonly Skip[];
  /** How many were skipped, where `gaps` lists only the first few of each snapshot. */
  readonly gapCount: number;
  /** The snapshots with an unreadable record, or among the latest and missing an object. */
  readonly damaged: readonly string[];
}

function failureToWrite(store: Store): string | undefined {
  try {
    checkWritable(store);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

function lacksObjects(snapshot: Snapshot): boolean {
  const { store } = snapshot;
  return [...objectsNeededBy(snapshot, new Set())].map(objectPath)
    .some((name) => !store.info(name) && !store.behind?.info(name));
}

export function healthOf(workspace: Workspace, caps: Caps): Health {
  const store = Store.of(workspace);
  const history = new History(storeToRead(workspace));
  const own = [...history.newestFirst()].filter((snapshot) => belongsTo(workspace, snapshot));
  const lastWhole = own.findIndex(({ record }) => record.whole);
  const latest = lastWhole < 0 ? own : own.slice(0, lastWhole + 1);
  const records = latest.map(({ record }) => record);
  const gaps = records.flatMap(({ skipped }) => skipped).filter(({ reason }) =>
    reason !== "purged"
  );
  const unlisted = records.reduce(
    (sum, { skippedCount, skipped }) => sum + skippedCount - skipped.length,
    0,
  );
  return {
    folder: storeFolder(workspace),
    bytes: store.usage(),
    snapshots: own.length,
    failure: failureToWrite(store),
    isDiskLow: freeBytes(store.folder) < caps.freeBytes,
    gaps,
    gapCount: gaps.length + unlisted,
    damaged: [...history.damaged(), ...latest.filter(lacksObjects).map(({ id }) => id)],
  };
}
