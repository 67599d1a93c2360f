// The work that is left for later hook events. Each piece is a file whose name says whose it is,
// and the process that manages to move or remove the file is the one that does it.

import { digest } from "../base/digest.ts";
import type { Caller } from "../request.ts";
import { LONGEST_CALL_MS, PARALLEL_MS, timeOf } from "./id.ts";
import type { Store } from "./store.ts";

/** Read at every event, so it holds only what is due at a caller's very next one. */
export const DUE = "due";
/** Read when an agent stops. */
export const WAITING = "waiting";

const RESTING = "resting";

export interface Marker {
  /** A look at a snapshot, or a notice for the agent or for the person. */
  readonly task: string;
  readonly id: string;
  readonly session: string;
  readonly agent: string;
  /** The file's own name. */
  readonly name: string;
}

/** Two hosts' hook files may fire for one call, so the host counts only when there is no session. */
export function ownerOf(
  { host = "", session, agent = "" }: Caller,
): Pick<Marker, "session" | "agent"> {
  return { session: digest(session || host), agent: digest(agent) };
}

export function markerName(
  task: "look" | "agent" | "person",
  id: string,
  { session, agent }: Pick<Marker, "session" | "agent">,
  suffix = "",
): string {
  return [id, task, session, agent, suffix].join("_");
}

/** Another caller's event says nothing about whether this one's call has ended. */
export function isOwnedBy(caller: Caller, withSubagents = false): (marker: Marker) => boolean {
  const { session, agent } = ownerOf(caller);
  return (marker) => marker.session === session && (withSubagents || marker.agent === agent);
}

/** A look that its own caller has not come back for. Anyone may take it. */
export function isAbandoned({ task, id }: Marker): boolean {
  return task === "look" && !(Date.now() - timeOf(id) < LONGEST_CALL_MS);
}

export function isRecent({ id }: Marker): boolean {
  return Date.now() - timeOf(id) < PARALLEL_MS;
}

export function restingName(marker: Marker): string {
  return markerName("look", marker.id, marker, RESTING);
}

/** A second look that can bring no news. It is put off until the call has surely begun. */
export function isResting(marker: Marker): boolean {
  return marker.name.endsWith(RESTING) && isRecent(marker);
}

/** Newest snapshot first. */
export function markersIn(store: Store, folder: string): Marker[] {
  return store.list(folder).reverse().map((name) => {
    const [id = "", task = "", session = "", agent = ""] = name.split("_");
    return { id, task, session, agent, name };
  });
}
