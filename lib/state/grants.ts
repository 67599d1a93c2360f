import { digest } from "../base/digest.ts";
import { isString, objectWith } from "../base/shape.ts";
import type { Request } from "../request.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { readRecord, renameState, stateFolderId, writeRecord } from "./store.ts";

export const GRANT_MS = 10 * 60 * 1000;
export const REF_LENGTH = 12;
export const REF_PATTERN = /^[0-9a-f]{12}$/;

interface Grant {
  readonly ref: string;
  readonly expires: string;
  /** A grant holds only in the state folder where it was made, and in no copy of that. */
  readonly folder: string;
}

const isGrant = objectWith<Grant>({ ref: isString, expires: isString, folder: isString });

/** Clears the call that `ref` names, once. Throws when it cannot be stored. */
export function grant(workspace: Workspace, ref: string): void {
  const expires = new Date(Date.now() + GRANT_MS).toISOString();
  const folder = stateFolderId(workspace);
  writeRecord(workspace, `grants/${ref}.json`, { ref, expires, folder } satisfies Grant);
}

/**
 * Whether a person has cleared this call. A grant is spent by renaming it for the tool call, which
 * only one call can do, and which leaves it where a second hook for that same call finds it.
 */
export function spendGrant(workspace: Workspace, { caller }: Request, ref: string): boolean {
  const { session = "", callId, isPartOfCall } = caller;
  const call = digest(session, callId ?? `${Deno.pid} ${Math.random()}`);
  const spent = `grants/spent-${call}.json`;
  renameState(workspace, `grants/${ref}.json`, spent);
  const stored = readRecord(workspace, spent);
  if (!isGrant(stored) || stored.folder !== stateFolderId(workspace)) return false;
  if (!(Date.parse(stored.expires) > Date.now())) return false;
  return stored.ref === ref || isPartOfCall === true;
}
