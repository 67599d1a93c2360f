// Chooses the snapshot that an undo is about, and works out its steps. It writes nothing.

import { isWithin } from "../base/paths.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { belongsTo, type Catalog } from "./catalog.ts";
import { savedSteps } from "./plan_files.ts";
import { gitSteps } from "./plan_git.ts";
import type { Snapshot } from "./snapshot.ts";
import { sameStamp, sight } from "./stamp.ts";
import type { Step, Wanted } from "./steps.ts";

/** What a snapshot had no time for may be in an earlier one. The search goes back this many. */
const MAX_PARTIAL_SNAPSHOTS = 10;

/** The arguments of `magus undo`. */
export interface UndoRequest {
  readonly id?: string;
  /** Absolute, with the links among their folders resolved. */
  readonly paths?: readonly string[];
  readonly force?: boolean;
}

export async function stepsOf(
  workspace: Workspace,
  catalog: Catalog,
  snapshot: Snapshot,
  wanted: Wanted,
): Promise<Step[]> {
  return [
    ...await savedSteps(catalog, snapshot, wanted),
    ...await gitSteps(workspace, catalog, snapshot, wanted),
  ];
}

async function stepsOfNewest(
  workspace: Workspace,
  catalog: Catalog,
  force: boolean,
): Promise<Step[]> {
  // The snapshots that together hold the last that magus saw of each file.
  const lastSeen: Snapshot[] = [];
  let wholesLeft = MAX_PARTIAL_SNAPSHOTS;
  for (const snapshot of catalog.newestFirst()) {
    const { kind, root, whole, skipped } = snapshot.record;
    if (kind === "undo" || !belongsTo(workspace, snapshot)) continue;
    const { undone } = snapshot;
    const isOpen = undone === "no" || (undone === "partly" && force);
    if (isOpen && wholesLeft > 0) lastSeen.push(snapshot);
    const wasCutShort = skipped.some(({ reason }) => reason === "time");
    if (whole) wholesLeft = wasCutShort ? wholesLeft - 1 : 0;
    if (!isOpen) continue;
    const missing = sight(root).kind === "absent";
    const steps = await stepsOf(workspace, catalog, snapshot, { missing, force });
    if (steps.length > 0) return steps;
  }
  // No call is to blame for anything, yet something else may have deleted what was saved.
  for (const snapshot of lastSeen) {
    const steps = await savedSteps(catalog, snapshot, { missing: true, force });
    if (steps.length > 0) return steps;
  }
  return [];
}

/** Whether a snapshot could hold anything at or beneath `path`. */
export function mayHold(snapshot: Snapshot, path: string): boolean {
  const { root, whole, named } = snapshot.record;
  return [...whole ? [root] : [], ...named]
    .some((top) => isWithin(path, top) || isWithin(top, path));
}

async function stepsForPath(
  workspace: Workspace,
  catalog: Catalog,
  path: string,
  force: boolean,
): Promise<Step[]> {
  const present = sight(path);
  // While the file is as an undo left it, the search goes on from the version that it restored.
  let restoredFrom: readonly string[] | undefined;
  for (const snapshot of catalog.newestFirst()) {
    if (!mayHold(snapshot, path)) continue;
    if (restoredFrom) {
      if (restoredFrom.includes(snapshot.id)) restoredFrom = undefined;
    } else if (snapshot.record.kind === "undo") {
      const after = snapshot.changeTo(path)?.after;
      if (after && sameStamp(after, present)) restoredFrom = snapshot.record.undoes;
    } else {
      const wanted = { paths: [path], missing: true, force };
      const steps = await stepsOf(workspace, catalog, snapshot, wanted);
      if (steps.length > 0) return steps;
    }
  }
  return [];
}

export async function planUndo(
  workspace: Workspace,
  catalog: Catalog,
  { id, paths, force = false }: UndoRequest,
): Promise<Step[]> {
  if (id !== undefined) {
    return stepsOf(workspace, catalog, catalog.require(id), { paths, missing: true, force });
  }
  if (!paths) return stepsOfNewest(workspace, catalog, force);
  // One path may lie within another, and a file is written once.
  const steps = new Map<string, Step>();
  for (const path of paths) {
    for (const step of await stepsForPath(workspace, catalog, path, force)) {
      if (step.kind !== "ref") steps.set(`${step.kind === "staged"} ${step.path}`, step);
    }
  }
  return [...steps.values()];
}
