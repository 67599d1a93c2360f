// Reads the trail for a person: with each ask's outcome, and across workspaces.
import { InputError } from "../base/errors.ts";
import { eventsBackwards, type TrailEvent } from "../state/trail.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { guardedWorkspaces } from "./workspaces.ts";

export interface Activity extends TrailEvent {
  /** For an ask: the host has said that the call went on to run. */
  readonly ran?: true;
}

/** A workspace's events, newest first. */
export function* activityOf(workspace: Workspace): Generator<Activity> {
  const ran = new Set<string | undefined>();
  for (const event of eventsBackwards(workspace)) {
    if (event.kind === "ran") ran.add(event.call);
    else yield event.decision === "ask" && ran.delete(event.call) ? { ...event, ran: true } : event;
  }
}

export function isStop({ decision }: TrailEvent): boolean {
  return decision === "deny" || decision === "ask";
}

/** The latest stop with this ref, here or in any other guarded workspace. */
export function findStop(here: Workspace, ref: string): { workspace: Workspace; stop: Activity } {
  for (const workspace of guardedWorkspaces(here)) {
    for (const event of activityOf(workspace)) {
      if (event.ref === ref && isStop(event)) return { workspace, stop: event };
    }
  }
  throw new InputError(`No stopped call has the ref ${ref}. \`magus allow\` lists the latest.`);
}
