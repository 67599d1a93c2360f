import { digest } from "../base/digest.ts";
import type { Caller } from "../request.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { createEmptyState, dropOlderThan, stateEntry } from "./store.ts";

const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

function markerName(key: readonly string[]): string {
  return `said/${digest(...key)}`;
}

/** Whether `key` is new, in which case it is new to no other process. When in doubt, it is. */
export function isFirst(workspace: Workspace, ...key: string[]): boolean {
  try {
    createEmptyState(workspace, markerName(key));
    return true;
  } catch {
    return !isMarked(workspace, ...key);
  }
}

export function isMarked(workspace: Workspace, ...key: string[]): boolean {
  return stateEntry(workspace, markerName(key)) !== undefined;
}

/** Whether this caller has yet to be told about `topic`. One with no session always has. */
export function isNewTo(
  workspace: Workspace,
  { host = "", transport = "", session, agent = "" }: Caller,
  ...topic: string[]
): boolean {
  // A subagent shares its parent's session on some hosts, but never its context.
  return !session || isFirst(workspace, host, transport, session, agent, ...topic);
}

/** Whether no other hook has brought up `topic` for this tool call, under whatever host's name. */
export function isNewInCall(
  workspace: Workspace,
  { session = "", callId }: Caller,
  ...topic: string[]
): boolean {
  return !callId || isFirst(workspace, session, callId, ...topic);
}

/** Clears out old markers, and the held advice and grants that nothing came back for. */
export function dropOldMarkers(workspace: Workspace): void {
  for (const folder of ["said", "held", "grants"]) dropOlderThan(workspace, folder, KEPT_MS);
}
