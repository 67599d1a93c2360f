// A host reports a spawn without the child's id, and then a child without its spawn. So each spawn
// waits here, in a file of its own, until a child is matched with it.

import { digest } from "../base/digest.ts";
import { isString, objectWith, optional } from "../base/shape.ts";
import type { Caller } from "../request.ts";
import { dropOlderThan, listState, readRecord, removeState, writeRecord } from "../state/store.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { ledgerOf } from "./ledger.ts";

interface Spawn {
  readonly lease?: string;
  readonly agentType: string;
  readonly time: string;
}

interface WaitingSpawn extends Spawn {
  /** Its name in the state folder. */
  readonly record: string;
}

const isSpawn = objectWith<Spawn>({
  lease: optional(isString),
  agentType: isString,
  time: isString,
});

const SPAWNS_FOLDER = "leases/spawns";

/** Long enough for a person to approve a spawn; one that never happened is then forgotten. */
const SPAWN_WAIT_MS = 60 * 60 * 1000;

/** The id in a prompt's opening `lease: <id>` line. */
export function leaseInPrompt(workspace: Workspace, prompt: string): string | undefined {
  const id = /^\s*lease:[ \t]*[`"']?([^\s`"',;]{1,200})/i.exec(prompt)?.[1];
  // The id may end a sentence, unless a job really has that name.
  return id === undefined || ledgerOf(workspace).job(id) ? id : id.replace(/(?<=.)[.:]$/, "");
}

/** A spawn and its child may spell one type differently. */
function typeKey(agentType = ""): string {
  return agentType.toLowerCase().replace(/[\W_]/g, "");
}

/** Records a spawn, whether it names a lease or not: either kind can make a match ambiguous. */
export function noteSpawn(
  workspace: Workspace,
  { session = "", callId }: Caller,
  { prompt, agentType }: { prompt: string; agentType: string },
  lease: string | undefined,
): void {
  // A host that runs two sets of hooks reports one spawn twice, under one call id.
  const name = `${digest(session)}-${digest(callId ?? crypto.randomUUID(), prompt)}`;
  const spawn: Spawn = { lease, agentType: typeKey(agentType), time: new Date().toISOString() };
  writeRecord(workspace, `${SPAWNS_FOLDER}/${name}`, spawn);
}

/** The spawns that a child could have come from. */
export function waitingSpawns(workspace: Workspace, child: Caller): WaitingSpawn[] {
  const prefix = digest(child.parentSession ?? child.session ?? "");
  const type = typeKey(child.agentType);
  const earliest = new Date(Date.now() - SPAWN_WAIT_MS).toISOString();
  return listState(workspace, SPAWNS_FOLDER)
    // A child that names no session could be any session's.
    .filter((name) => !name.endsWith(".tmp") && (!child.session || name.startsWith(prefix)))
    .flatMap((name) => {
      const record = `${SPAWNS_FOLDER}/${name}`;
      const spawn = readRecord(workspace, record);
      const fits = isSpawn(spawn) && spawn.time > earliest &&
        (!type || !spawn.agentType || spawn.agentType === type);
      return fits ? [{ ...spawn, record }] : [];
    });
}

/** Removes one waiting spawn that named `lease`. Another child may be removing one just now. */
export function useUpSpawn(workspace: Workspace, child: Caller, lease: string | undefined): void {
  for (const spawn of waitingSpawns(workspace, child)) {
    if (spawn.lease === lease && removeState(workspace, spawn.record)) return;
  }
}

export function dropOldSpawns(workspace: Workspace): void {
  dropOlderThan(workspace, SPAWNS_FOLDER, SPAWN_WAIT_MS);
}
