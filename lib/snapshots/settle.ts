// What a hook event does about earlier calls: it records what they changed, and hands out the news.

import { digest } from "../base/digest.ts";
import { attempt } from "../base/errors.ts";
import { ancestry } from "../base/paths.ts";
import { isString, listOf } from "../base/shape.ts";
import { isLog } from "../loss/caches.ts";
import type { Caller } from "../request.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Outcome } from "./format.ts";
import { howChanged, isLoss, look, mayNotHaveRun } from "./look.ts";
import {
  DUE,
  isAbandoned,
  isOwnedBy,
  isRecent,
  isResting,
  type Marker,
  markerName,
  markersIn,
  restingName,
  WAITING,
} from "./markers.ts";
import { History, type Snapshot } from "./snapshot.ts";
import { sight } from "./stamp.ts";
import type { Store } from "./store.ts";

/** Saved work that a call deleted or emptied without naming it, and that is still gone. */
export interface Casualty {
  /** `magus undo <id>` brings it back. */
  readonly id: string;
  /** The call, with credentials masked. */
  readonly label: string;
  readonly files: readonly { readonly path: string; readonly how: "deleted" | "emptied" }[];
}

/** Every event lists the looks that rest, and hosts run no more calls than this at once. */
const MAX_RESTING = 10;

const BY_PRODUCT = /\.sw[op]$|-(journal|wal|shm)$/;

/** A file that programs make and remove as they run. It is saved, but its going is no news. */
function isByProduct(path: string): boolean {
  return isLog(path) || BY_PRODUCT.test(path) || path.includes("/.git/");
}

/** Saves an outcome, and a notice of each loss that is new in it. */
export function record(snapshot: Snapshot, outcome: Outcome, marker: Marker): void {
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

/** Takes a look that is due. The snapshot then waits for its last, unless its call may not have run. */
function takeDueLook(history: History, marker: Marker, endsCall: boolean): void {
  const { store } = history;
  const [due, waiting] = [`${DUE}/${marker.name}`, `${WAITING}/${marker.name}`];
  const snapshot = history.get(marker.id);
  if (!snapshot) return void store.remove(due);
  const outcome = look(history, snapshot);
  const isNew = outcome.changes.length !== snapshot.outcome?.changes.length;
  const isEarly = isRecent(marker) && !isResting(marker) && mayNotHaveRun(snapshot, outcome);
  const mayBringNews = snapshot.record.whole || snapshot.record.implied !== undefined;
  if (isEarly && mayBringNews && !isNew) return;
  if (!store.move(due, waiting)) return;
  if (isNew) {
    record(snapshot, snapshot.outcome ? outcome : { ...outcome, isEndKnown: endsCall }, marker);
  }
  if (isEarly) store.move(waiting, mayBringNews ? due : `${DUE}/${restingName(marker)}`);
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
  const resting = occasion === "stop"
    ? []
    : markers.filter(isOwn).filter(isResting).slice(0, MAX_RESTING);
  const looks = markers.filter((marker) =>
    marker.task === "look" && (isOwn(marker) || isAbandoned(marker)) && !resting.includes(marker)
  );
  for (const marker of looks) takeDueLook(history, marker, endsCall && isOwn(marker));
  // Only a new outcome adds notices.
  const due = occasion === "stop" || store.hasWritten ? markersIn(store, DUE) : markers;

  let losses: Casualty[] = [];
  if (occasion === "call") {
    losses = due.filter((marker) => marker.task === "agent" && isOwn(marker))
      .flatMap((marker) => takeNotice(history, DUE, marker));
  } else if (occasion === "stop") {
    for (const { task, name } of due.filter(isOwn)) {
      if (task === "look") store.move(`${DUE}/${name}`, `${WAITING}/${name}`);
    }
    await (await import("./last_look.ts")).takeLastLooks(workspace, history, isOwn);
    losses = markersIn(store, WAITING)
      .filter((marker) => endsSession && marker.task === "person" && isOwn(marker))
      .flatMap((marker) => takeNotice(history, WAITING, marker));
  }
  attempt(() => store.saveUsage());
  return losses;
}
