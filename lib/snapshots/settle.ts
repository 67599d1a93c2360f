// What a hook event does about earlier calls: it records what they changed, and hands out the news.

import { digest } from "../base/digest.ts";
import { attempt } from "../base/errors.ts";
import { ancestry } from "../base/paths.ts";
import { isString, listOf } from "../base/shape.ts";
import type { Caller } from "../request.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Closing, Outcome } from "./format.ts";
import { howChanged, isLoss, look, mayNotHaveRun, PARALLEL_MS } from "./look.ts";
import {
  DUE,
  isAbandoned,
  isOwnedBy,
  type Marker,
  markerName,
  markersIn,
  WAITING,
} from "./markers.ts";
import { isByProduct } from "./places.ts";
import { droppedRefs, readRefs, refKey, repositoryNow } from "./refs.ts";
import { History, type Snapshot } from "./snapshot.ts";
import { isUntouchedSince, sight } from "./stamp.ts";
import type { Store } from "./store.ts";

/** Saved work that a call deleted or emptied without naming it, and that is still gone. */
export interface Casualty {
  /** `magus undo <id>` brings it back. */
  readonly id: string;
  /** The call, with credentials masked. */
  readonly label: string;
  readonly files: readonly { readonly path: string; readonly how: "deleted" | "emptied" }[];
}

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

/** Saves an outcome, and a notice of each loss that is new in it. */
function record(snapshot: Snapshot, outcome: Outcome, marker: Marker): void {
  const spoken = new Set(snapshot.record.named);
  for (const path of snapshot.record.implied ?? []) spoken.delete(path);
  const isSpoken = (path: string): boolean => ancestry(path).some((up) => spoken.has(up));
  const lost = outcome.changes.filter(isLoss).map(({ path }) => path).filter((path) =>
    !snapshot.changeTo(path) && !isSpoken(path) && !isByProduct(path) &&
    (snapshot.entry(path)?.size ?? 0) > 0
  );
  const { store, id } = snapshot;
  if (lost.length > 0) {
    const suffix = digest(lost.join("\0"));
    store.writeJson(`${DUE}/${markerName("agent", id, marker, suffix)}`, lost);
    store.writeJson(`${WAITING}/${markerName("person", id, marker, suffix)}`, lost);
  }
  snapshot.saveOutcome(outcome);
}

/** Takes the first look at a snapshot, and leaves it waiting for its last. */
function takeDueLook(history: History, marker: Marker, endsCall: boolean): void {
  const { store } = history;
  const [due, waiting] = [`${DUE}/${marker.name}`, `${WAITING}/${marker.name}`];
  const snapshot = store.move(due, waiting) && history.get(marker.id);
  if (!snapshot) return;
  const outcome = look(history, snapshot);
  if (outcome.changes.length !== snapshot.outcome?.changes.length) {
    record(snapshot, snapshot.outcome ? outcome : { ...outcome, isEndKnown: endsCall }, marker);
  }
  const isEarly = Date.now() - snapshot.time < PARALLEL_MS;
  if (isEarly && mayNotHaveRun(snapshot, outcome)) store.move(waiting, due);
}

async function takeLastLook(workspace: Workspace, history: History, marker: Marker): Promise<void> {
  const snapshot = history.store.remove(`${WAITING}/${marker.name}`) && history.get(marker.id);
  if (!snapshot) return;
  const closed = await closingOf(workspace, snapshot);
  record(snapshot, { ...look(history, snapshot), closed }, marker);
}

/** Gives a notice to this process alone. Files that have come back meanwhile are no news. */
function takeNotice(history: History, folder: string, { name, id }: Marker): Casualty[] {
  const paths = history.store.readJson(`${folder}/${name}`, listOf(isString));
  const snapshot = history.store.remove(`${folder}/${name}`) && history.get(id);
  if (!paths || !snapshot) return [];
  const files = paths.flatMap((path) => {
    const entry = snapshot.entry(path);
    const how = entry && howChanged(entry, sight(path));
    return how === "deleted" || how === "emptied" ? [{ path, how }] : [];
  });
  files.sort((a, b) => a.path < b.path ? -1 : 1);
  return files.length > 0 ? [{ id, label: snapshot.record.label, files }] : [];
}

/**
 * `call` is an event at which the agent can be told, and `stop` comes when it or a subagent ends its
 * turn. At any `other`, nobody can be told.
 */
export type Occasion = "call" | "stop" | "other";

export interface HookEvent {
  readonly caller: Caller;
  readonly occasion: Occasion;
  /** It is the event that follows a tool. */
  readonly endsCall?: boolean;
}

/** `markers` are those that are due. */
export async function settleEarlierCalls(
  workspace: Workspace,
  store: Store,
  { caller, occasion, endsCall = false }: HookEvent,
  markers: readonly Marker[],
): Promise<Casualty[]> {
  const history = new History(store);
  const endsSession = occasion === "stop" && !caller.agent;
  const isOwn = isOwnedBy(caller, endsSession);
  const looks = markers.filter((marker) =>
    marker.task === "look" && (isOwn(marker) || isAbandoned(marker))
  );
  for (const marker of looks) takeDueLook(history, marker, endsCall && isOwn(marker));
  const due = markersIn(store, DUE);

  let losses: Casualty[] = [];
  if (occasion === "call") {
    losses = due.filter((marker) => marker.task === "agent" && isOwn(marker))
      .flatMap((marker) => takeNotice(history, DUE, marker));
  } else if (occasion === "stop") {
    for (const { task, name } of due.filter(isOwn)) {
      if (task === "look") store.move(`${DUE}/${name}`, `${WAITING}/${name}`);
    }
    for (const marker of markersIn(store, WAITING).filter(isOwn)) {
      if (marker.task === "look") await takeLastLook(workspace, history, marker);
    }
    losses = markersIn(store, WAITING)
      .filter((marker) => endsSession && marker.task === "person" && isOwn(marker))
      .flatMap((marker) => takeNotice(history, WAITING, marker));
  }
  attempt(() => store.saveUsage());
  return losses;
}

/**
 * Takes the last look at this caller's earlier snapshots. One of the whole workspace is about
 * to take over from them, and what has gone by now will not be in it.
 */
export async function handOver(workspace: Workspace, store: Store, caller: Caller): Promise<void> {
  const history = new History(store);
  for (const marker of markersIn(store, WAITING).filter(isOwnedBy(caller))) {
    if (marker.task === "look") await takeLastLook(workspace, history, marker);
  }
}
