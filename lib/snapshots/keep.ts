// Snapshots that someone asked for, with `magus snapshot save`.

import type { Workspace } from "../workspace/workspace.ts";
import { type Caps, DAY_MS, KEPT_DAYS, patientCaps } from "./caps.ts";
import { type Capture, capture } from "./capture.ts";
import { contentOf, isSound } from "./contents.ts";
import { indexedFiles, PATIENT } from "./git_objects.ts";
import { storeToRead, storeToWrite } from "./inbox.ts";
import { COMMAND_WAIT_MS } from "./locks.ts";
import { Snapshot } from "./snapshot.ts";
import { hasContent, sight } from "./stamp.ts";
import { storeFailure } from "./store.ts";

/** Saves these paths, or with none the whole workspace. Throws when the store cannot be written. */
export async function keep(
  workspace: Workspace,
  paths: readonly string[],
  label: string,
  caps: Caps,
): Promise<Capture> {
  const store = await storeToWrite(workspace);
  const scope = paths.length > 0
    ? { paths: paths.map((path) => ({ path })), staged: true }
    : { whole: true };
  try {
    return await capture(workspace, store, {
      kind: "kept",
      label,
      scope,
      caps: patientCaps(caps),
      gitOptions: PATIENT,
      lockWaitMs: COMMAND_WAIT_MS,
    });
  } catch (error) {
    throw storeFailure(store, error);
  }
}

function keptSnapshots(workspace: Workspace): Snapshot[] {
  return workspace.memo("kept snapshots", () => {
    const store = storeToRead(workspace);
    return store.list("kept").reverse().flatMap((id) => Snapshot.load(store, id) ?? [])
      // One that is about to be pruned is no promise.
      .filter(({ time }) => Date.now() - time < (KEPT_DAYS - 1) * DAY_MS);
  });
}

export async function isKept(workspace: Workspace, path: string): Promise<boolean> {
  const holders = keptSnapshots(workspace).filter((snapshot) => snapshot.entry(path));
  if (holders.length === 0) return false;
  const present = sight(path);
  if (!hasContent(present)) return false;
  let content: string | undefined;
  for (const snapshot of holders) {
    const entry = snapshot.entry(path);
    if (entry?.kind !== present.kind || entry.size !== present.size) continue;
    content ??= await contentOf(path, present);
    if (content === undefined) return false;
    if (content === entry.content && await isSound(snapshot.store, content)) return true;
  }
  return false;
}

export async function isStagedKept(workspace: Workspace, path: string): Promise<boolean> {
  const repository = workspace.repositoryAt(path);
  const saved = keptSnapshots(workspace).flatMap(({ record, store }) =>
    record.repositories.flatMap(({ staged }) => staged)
      .filter((entry) => entry.path === path).map((entry) => ({ ...entry, store }))
  );
  if (!repository || saved.length === 0) return false;
  const indexed = (await indexedFiles(workspace, repository, [path], {}))?.get(path);
  const match = saved.find(({ blob }) => blob === indexed?.blob);
  return match !== undefined && isSound(match.store, match.content);
}
