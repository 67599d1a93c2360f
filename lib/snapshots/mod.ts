// Snapshots, as the guard uses them. At each hook event it calls `settle`, before it judges; then,
// for a call that may write and is not denied, `saveBefore`. Neither ever throws. Only what `settle`
// needs when nothing is pending is imported here, so a call that only reads loads no more.

import type { Caller } from "../request.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Caps, DAY_MS, DEFAULT_CAPS } from "./caps.ts";
import { DUE, isAbandoned, isOwnedBy, markerName, markersIn, ownerOf } from "./markers.ts";
import type { Scope } from "./scope.ts";
import { type Casualty, type HookEvent, type Occasion, settleEarlierCalls } from "./settle.ts";
import type { Skip } from "./skips.ts";
import { History } from "./snapshot.ts";
import { inboxFolders, Store, storeFailure } from "./store.ts";

export { type Caps, DEFAULT_CAPS } from "./caps.ts";
export type { Occasion };

/** A sweep holds the store for a moment. A hook waits this long for it, and then gives up. */
const HOOK_LOCK_WAIT_MS = 3000;

export interface SaveRequest {
  readonly caller: Caller;
  /** The command, or the tool and its file. It is masked and cut short here. */
  readonly label: string;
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
    const { takeLastLooks, takeOver } = await import("./last_look.ts");
    // What has gone by now will not be in the new snapshot.
    if (scope.whole) await takeLastLooks(workspace, new History(store), isOwnedBy(caller));
    const { snapshot, skipped } = await capture(workspace, store, {
      kind: "call",
      caller,
      label,
      scope,
      caps,
      lockWaitMs: HOOK_LOCK_WAIT_MS,
    });
    if (snapshot) store.mark(`${DUE}/${markerName("look", snapshot.id, ownerOf(caller))}`);
    if (snapshot && scope.whole) await takeOver(workspace, snapshot, caller);
    return { id: snapshot?.id, skipped };
  } catch (error) {
    return { skipped: [], failure: storeFailure(store, error).message };
  }
}

/**
 * Records what this caller's earlier calls changed. It returns each casualty twice in all: once at
 * the same agent's next `call`, and once, for the person, at the main agent's `stop`.
 */
export async function settle(workspace: Workspace, event: HookEvent): Promise<Casualty[]> {
  const { caller, occasion } = event;
  const store = Store.of(workspace);
  try {
    if (inboxFolders(workspace).some((folder) => workspace.disk.exists(folder))) {
      await (await import("./inbox.ts")).emptyInbox(workspace, store).catch(() => {});
    }
    const due = markersIn(store, DUE);
    const isDue = due.length > 0 && (due.some(isOwnedBy(caller)) || due.some(isAbandoned));
    if (occasion !== "stop" && !isDue) return [];
    return await settleEarlierCalls(workspace, store, event, due);
  } catch {
    // The snapshot is still there, and `magus undo` looks for itself.
    return [];
  }
}

/** Drops what is past the caps, once a day or when the store is over its size. */
export async function prune(workspace: Workspace, caps: Caps): Promise<void> {
  const store = Store.of(workspace);
  const usage = store.usage();
  const last = store.info("pruned")?.mtime?.getTime() ?? 0;
  const isDue = usage > caps.totalBytes || (usage > 0 && Date.now() - last > DAY_MS);
  if (isDue) await (await import("./prune.ts")).pruneIfFree(store, caps);
}
