// What is kept of stopped calls, so that `magus allow` finds one from any folder.

import { attempt } from "../base/errors.ts";
import { isString, listOf, objectWith } from "../base/shape.ts";
import { type Exception, isException } from "../policy/policy.ts";
import { maskedJson } from "../state/mask.ts";
import { readRecord, stateFolderId, writeRecord } from "../state/store.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** An exception, with the layer whose decision it has to lift. */
export interface Remedy {
  readonly layer: string;
  readonly exception: Exception;
}

/** Whether it would work in the user's own file. */
export function isUsersToMake({ layer }: Remedy): boolean {
  return layer === "default" || layer === "user";
}

const isRecord = objectWith<{ remedies: Remedy[]; folder: string }>({
  remedies: listOf(objectWith<Remedy>({ layer: isString, exception: isException })),
  folder: isString,
});

/** Failing to record never changes a verdict. */
export function recordStop(workspace: Workspace, ref: string, remedies: readonly Remedy[]): void {
  // A mask would read as a glob, so an exception with a credential in it is not kept at all.
  const json = JSON.stringify(remedies);
  attempt(() => {
    if (remedies.length === 0 || maskedJson(json) !== json) return;
    const folder = stateFolderId(workspace);
    writeRecord(workspace, `grants/stop-${ref}.json`, { remedies, folder });
  });
}

/** What would let a stopped program through for good. One that came in an archive does not count. */
export function remediesFor(workspace: Workspace, ref: string): Remedy[] {
  const stored = readRecord(workspace, `grants/stop-${ref}.json`);
  return isRecord(stored) && stored.folder === stateFolderId(workspace) ? stored.remedies : [];
}
