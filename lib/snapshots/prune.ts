// Keeps the store within its caps: drops old snapshots, then the objects that no snapshot needs.

import { attempt } from "../base/errors.ts";
import { isString } from "../base/shape.ts";
import { type Caps, DAY_MS, KEPT_DAYS } from "./caps.ts";
import { objectPath, objectsOf } from "./contents.ts";
import { isEntryList } from "./format.ts";
import { timeOf } from "./id.ts";
import { SWEEPING, withLock } from "./locks.ts";
import { DUE, markersIn, WAITING } from "./markers.ts";
import { partPath, removeSnapshot, Snapshot, snapshotIds } from "./snapshot.ts";
import { diskBytes, type Store } from "./store.ts";

const LOCK_WAIT_MS = 500;
/** A full store is pruned to this share of its cap, so that the next call need not prune again. */
const LOW_WATER = 0.8;
/** Outcomes and notices are written without the lock, so a young draft may be in use. */
const DRAFT_LIFE_MS = 60_000;

/** The size on the disk of every object. */
function objectSizes(store: Store): Map<string, number> {
  const sizes = new Map<string, number>();
  for (const shelf of store.list("objects")) {
    for (const name of store.list(`objects/${shelf}`)) {
      sizes.set(name, diskBytes(store.info(objectPath(name))?.size ?? 0));
    }
  }
  return sizes;
}

function recordBytes(store: Store, id: string): number {
  return [partPath(id, "record"), partPath(id, "outcome")]
    .reduce((sum, name) => sum + diskBytes(store.info(name)?.size ?? 0), 0);
}

/** The objects that a snapshot needs. A page in `known` is not read, since its objects are too. */
export function objectsNeededBy(
  { store, record }: Snapshot,
  known: ReadonlySet<string>,
): Set<string> {
  const needed = new Set<string>();
  const add = (content = ""): void => {
    for (const name of objectsOf(content)) if (!known.has(name)) needed.add(name);
  };
  for (const { content } of record.entries) add(content);
  for (const page of record.pages.filter((name) => !known.has(name))) {
    add(page);
    for (const { content } of store.readJson(objectPath(page), isEntryList) ?? []) add(content);
  }
  for (const { refs, staged } of record.repositories) {
    add(refs);
    for (const { content } of staged) add(content);
  }
  return needed;
}

function removeLeftovers(store: Store, live: ReadonlySet<string>): void {
  for (const folder of [DUE, WAITING]) {
    for (const { id, name } of markersIn(store, folder)) {
      // A notice that nobody came back for would be listed at every event.
      const isStale = folder === DUE && Date.now() - timeOf(id) > DAY_MS;
      if (isStale || !live.has(id)) store.remove(`${folder}/${name}`);
    }
  }
  for (const id of store.list("kept")) if (!live.has(id)) store.remove(`kept/${id}`);
  for (const name of store.list("latest")) {
    if (!live.has(store.readJson(`latest/${name}`, isString) ?? "")) store.remove(`latest/${name}`);
  }
  for (const shelf of store.list("records")) {
    for (const name of store.list(`records/${shelf}`)) {
      if (!live.has(name.split(".")[0] ?? "")) store.remove(`records/${shelf}/${name}`);
    }
    // Only an empty folder goes.
    store.remove(`records/${shelf}`);
  }
}

export interface Limits {
  readonly days: number;
  readonly bytes: number;
  /** Drafts younger than this stay. */
  readonly draftLifeMs: number;
}

/**
 * The caller holds the sweeping lock. Kept snapshots stay for their whole term, and the others for
 * as long as they fit, newest first. Records go before objects, so a kill breaks no snapshot.
 */
export function sweep(store: Store, { days, bytes, draftLifeMs }: Limits): void {
  const sizes = objectSizes(store);
  const kept = new Set(store.list("kept"));
  const ids = [...snapshotIds(store)].sort((a, b) => Number(kept.has(b)) - Number(kept.has(a)));
  const [live, needed] = [new Set<string>(), new Set<string>()];
  let used = 0;
  for (const id of ids) {
    const isInTerm = Date.now() - timeOf(id) <= (kept.has(id) ? KEPT_DAYS : days) * DAY_MS;
    const snapshot = isInTerm ? Snapshot.load(store, id) : undefined;
    const added = [...snapshot ? objectsNeededBy(snapshot, needed) : []];
    const cost = added.reduce((sum, name) => sum + (sizes.get(name) ?? 0), recordBytes(store, id));
    if (!isInTerm || (!kept.has(id) && used + cost > bytes)) {
      removeSnapshot(store, id);
      continue;
    }
    live.add(id);
    used += cost;
    for (const name of added) needed.add(name);
  }
  for (const name of sizes.keys()) if (!needed.has(name)) store.remove(objectPath(name));
  for (const name of store.list("drafts")) {
    const written = store.info(`drafts/${name}`)?.mtime?.getTime() ?? 0;
    if (draftLifeMs === 0 || Date.now() - written > draftLifeMs) store.remove(`drafts/${name}`);
  }
  removeLeftovers(store, live);
  store.resetUsage(used);
}

/** Prunes so that `wanted` more bytes fit. It gives up when another magus is using the store. */
export async function pruneIfFree(store: Store, caps: Caps, wanted = 0): Promise<void> {
  const isFull = store.usage() + wanted > caps.totalBytes;
  // However large the save, the newest of the history stays.
  const bytes = isFull
    ? Math.max(caps.totalBytes * LOW_WATER - wanted, caps.totalBytes * (1 - LOW_WATER))
    : caps.totalBytes;
  await withLock(store, SWEEPING, LOCK_WAIT_MS, () => {
    sweep(store, { days: caps.days, bytes, draftLifeMs: DRAFT_LIFE_MS });
    store.remove("pruned");
    attempt(() => store.mark("pruned"));
  }).catch(() => {});
}
