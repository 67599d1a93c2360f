// The last look at a snapshot, after which nothing more counts as its call's doing.

import type { Caller } from "../request.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Closing } from "./format.ts";
import { look } from "./look.ts";
import {
  DUE,
  isOwnedBy,
  isResting,
  type Marker,
  markersIn,
  restingName,
  WAITING,
} from "./markers.ts";
import { droppedRefs, readRefs, refKey, repositoryNow } from "./refs.ts";
import { record } from "./settle.ts";
import { History, type Snapshot } from "./snapshot.ts";
import { isUntouchedSince, sight } from "./stamp.ts";

/** What has become of the refs and indexes in a snapshot. */
export async function closingOf(workspace: Workspace, snapshot: Snapshot): Promise<Closing> {
  const closing: Closing = { dropped: [], changedIndexes: [] };
  for (const state of snapshot.record.repositories) {
    if (state.refs === undefined && state.staged.length === 0) continue;
    const repository = repositoryNow(workspace, state);
    const index = repository && sight(`${repository.gitDir}/index`);
    if (index?.kind !== "file" || !isUntouchedSince(index, snapshot.time)) {
      closing.changedIndexes.push(state.root);
    }
    const before = snapshot.refsOf(state);
    if (!before || !repository) continue;
    for (const ref of droppedRefs(before, await readRefs(workspace, repository))) {
      closing.dropped.push(refKey(ref));
    }
  }
  return closing;
}

async function takeLastLook(
  workspace: Workspace,
  history: History,
  folder: string,
  marker: Marker,
): Promise<void> {
  const snapshot = history.store.remove(`${folder}/${marker.name}`) && history.get(marker.id);
  if (!snapshot) return;
  const closed = await closingOf(workspace, snapshot);
  record(snapshot, { ...look(history, snapshot), closed }, marker);
}

export async function takeLastLooks(
  workspace: Workspace,
  history: History,
  isOwn: (marker: Marker) => boolean,
): Promise<void> {
  for (const marker of markersIn(history.store, WAITING).filter(isOwn)) {
    if (marker.task === "look") await takeLastLook(workspace, history, WAITING, marker);
  }
}

/**
 * A new snapshot of the whole workspace takes over from its caller's others whose calls may still be
 * running, since it will show what they destroy. So a burst of calls leaves one snapshot to watch.
 */
export async function takeOver(
  workspace: Workspace,
  next: Snapshot,
  caller: Caller,
): Promise<void> {
  const { store, record: { root, skippedCount } } = next;
  if (skippedCount > 0) return;
  const history = new History(store);
  for (const marker of markersIn(store, DUE).filter(isOwnedBy(caller))) {
    const isWatched = marker.task === "look" && marker.id < next.id && !isResting(marker);
    const earlier = isWatched ? history.get(marker.id)?.record : undefined;
    if (earlier?.root !== root) continue;
    // What it names may lie where the new one does not reach.
    if (earlier.named.length > 0) {
      store.move(`${DUE}/${marker.name}`, `${DUE}/${restingName(marker)}`);
    } else await takeLastLook(workspace, history, DUE, marker);
  }
  store.saveUsage();
}
