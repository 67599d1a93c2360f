// Snapshots, as the guard uses them. At each hook event it calls `settle`, before it judges; then,
// for a call that may write and is not denied, `saveBefore`. Neither ever throws. Only what `settle`
// needs when nothing is pending is imported here, so a call that only reads loads no more.

import type { Caller } from "../request.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Caps, DAY_MS, DEFAULT_CAPS } from "./caps.ts";
import type { Scope } from "./capture.ts";
import type { Health } from "./health.ts";
import { emptyInbox } from "./inbox.ts";
import { DUE, isAbandoned, isOwnedBy, markerName, markersIn, ownerOf } from "./markers.ts";
import type { UndoRequest } from "./plan.ts";
import type { Loss, Occasion } from "./settle.ts";
import type { Skip } from "./skips.ts";
import { Store, storeFailure } from "./store.ts";
import type { KnownPath } from "./survey.ts";

export { type Caps, DEFAULT_CAPS } from "./caps.ts";
export { type Skip, SKIP_REASONS, type SkipReason } from "./skips.ts";
export { inboxFolders, storeFolder } from "./store.ts";
export type { Health, KnownPath, Loss, Occasion, Scope, UndoRequest };

/** A sweep holds the store for a moment. A hook waits this long for it, and then gives up. */
const HOOK_LOCK_WAIT_MS = 3000;

export interface SaveRequest {
  readonly caller: Caller;
  /** The command, or the tool and its file. It is masked and cut short here. */
  readonly label: string;
  /** Give `paths` with `whole` too: a loss among them is no news, and they are saved first. */
  readonly scope: Scope;
  readonly caps?: Caps;
}

export interface Saved {
  /** Absent on a failure, and when there was nothing to save, as for a path in temp or a cache. */
  readonly id?: string;
  /** What should have been saved and was not. `SKIP_REASONS` words each reason. */
  readonly skipped: readonly Skip[];
  /** Why the store could not be written, as a sentence. Nothing was saved. */
  readonly failure?: string;
}

/** Saves what a hooked call could destroy. */
export async function saveBefore(
  workspace: Workspace,
  { caller, label, scope, caps = DEFAULT_CAPS }: SaveRequest,
): Promise<Saved> {
  const store = Store.of(workspace);
  try {
    const { capture } = await import("./capture.ts");
    if (scope.whole) await (await import("./settle.ts")).handOver(workspace, store, caller);
    const { snapshot, skipped } = await capture(workspace, store, {
      kind: "call",
      caller,
      label,
      scope,
      caps,
      lockWaitMs: HOOK_LOCK_WAIT_MS,
    });
    if (snapshot) store.mark(`${DUE}/${markerName("look", snapshot.id, ownerOf(caller))}`);
    return { id: snapshot?.id, skipped };
  } catch (error) {
    return { skipped: [], failure: storeFailure(store, error).message };
  }
}

export interface SettleRequest {
  readonly caller: Caller;
  readonly occasion: Occasion;
  readonly caps?: Caps;
}

/**
 * Records what this caller's earlier calls changed. It returns each loss twice in all: once at the
 * same agent's next `call`, and once, for the person, at the main agent's `stop`. A `stop` also
 * prunes the store, once a day.
 */
export async function settle(
  workspace: Workspace,
  { caller, occasion, caps = DEFAULT_CAPS }: SettleRequest,
): Promise<Loss[]> {
  const store = Store.of(workspace);
  await emptyInbox(workspace, store).catch(() => {});
  const due = markersIn(store, DUE);
  if (occasion !== "stop" && !due.some(isOwnedBy(caller)) && !due.some(isAbandoned)) return [];
  try {
    const { settleEarlierCalls } = await import("./settle.ts");
    const losses = await settleEarlierCalls(workspace, store, caller, occasion, due);
    if (occasion === "stop" && isPruneDue(store, caps)) {
      await (await import("./prune.ts")).pruneIfFree(store, caps);
    }
    return losses;
  } catch {
    // The snapshot is still there, and `magus undo` looks for itself.
    return [];
  }
}

function isPruneDue(store: Store, caps: Caps): boolean {
  const usage = store.usage();
  const last = store.info("pruned")?.mtime?.getTime() ?? 0;
  return usage > caps.totalBytes || (usage > 0 && Date.now() - last > DAY_MS);
}

/**
 * Whether all of a file's uncommitted content in the work tree was made by hooked calls: it was
 * absent or clean before one, and has changed only during them. In doubt, it was not. It may run
 * git, and says nothing of a different version in the index.
 */
export async function isMadeByCalls(workspace: Workspace, path: string): Promise<boolean> {
  return (await import("./authorship.ts")).isMadeByCalls(workspace, path);
}

/** Whether a sound copy of this file, as it is now, is in a snapshot from `magus snapshot save`. */
export async function isKept(workspace: Workspace, path: string): Promise<boolean> {
  return (await import("./keep.ts")).isKept(workspace, path);
}

/** The same for a version that is only in git's index. It may run git. */
export async function isStagedKept(workspace: Workspace, path: string): Promise<boolean> {
  return (await import("./keep.ts")).isStagedKept(workspace, path);
}

/**
 * What would be skipped for its size or number if a call named these paths. It reads no file. The
 * time, the disk and the store can still fail, which only the result of `saveBefore` shows.
 */
export async function unsavable(
  workspace: Workspace,
  paths: readonly KnownPath[],
  caps: Caps = DEFAULT_CAPS,
): Promise<Skip[]> {
  return (await import("./coverage.ts")).unsavable(workspace, paths, caps);
}

/** What `magus undo` would write now. Throws an `InputError` for an id that names no snapshot. */
export async function undoWrites(
  workspace: Workspace,
  request: UndoRequest,
): Promise<{ paths: string[]; refs: string[] }> {
  const { steps } = await (await import("./undo.ts")).previewUndo(workspace, request);
  const doable = steps.filter(({ obstacle }) => obstacle === undefined);
  return {
    paths: [...new Set(doable.flatMap((step) => step.kind === "ref" ? [] : step.path))],
    refs: doable.flatMap((step) => step.kind === "ref" ? step.ref : []),
  };
}

/** The store's size, faults and gaps. */
export async function storeHealth(workspace: Workspace, caps = DEFAULT_CAPS): Promise<Health> {
  return (await import("./health.ts")).healthOf(workspace, caps);
}
