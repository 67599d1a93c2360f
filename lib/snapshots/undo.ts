// Carries out an undo: plan, save what will be replaced, write, and record what was written.

import { attempt } from "../base/errors.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Caps, DEFAULT_CAPS, patientCaps } from "./caps.ts";
import { capture } from "./capture.ts";
import { Catalog } from "./catalog.ts";
import type { Change } from "./format.ts";
import { afresh, PATIENT } from "./git_objects.ts";
import { storeToRead, storeToWrite } from "./inbox.ts";
import { COMMAND_WAIT_MS, UNDOING, USING, withLock } from "./locks.ts";
import { howChanged } from "./look.ts";
import { planUndo, type UndoRequest } from "./plan.ts";
import { FileWriter } from "./restore_files.ts";
import { restoreCommitted, restoreRef, restoreStaged } from "./restore_git.ts";
import type { Snapshot } from "./snapshot.ts";
import { hasContent, sameStamp, sight, stampOf } from "./stamp.ts";
import { isConflict, isFileStep, type Step } from "./steps.ts";
import { type Store, storeFailure } from "./store.ts";

export interface UndoResult {
  /** Those with no obstacle were done, or in a dry run would be. */
  readonly steps: readonly Step[];
  /** The snapshot of what was replaced, by which this undo can be undone. */
  readonly replacedId?: string;
  /** Snapshots that were met and could not be read in full. */
  readonly damaged: readonly string[];
}

/** No cap may stand between a person and their work. Only a disk that is really full does. */
const NO_CAPS: Caps = patientCaps({ ...DEFAULT_CAPS, totalBytes: Infinity, freeBytes: 0 });

const isDoable = ({ obstacle }: Step): boolean => obstacle === undefined;

function snapshotsOf(steps: readonly Step[]): Snapshot[] {
  return [...new Set(steps.map(({ snapshot }) => snapshot))];
}

/** A file that could not be saved is not replaced. */
async function saveReplaced(
  workspace: Workspace,
  store: Store,
  steps: readonly Step[],
): Promise<Snapshot | undefined> {
  const undoes = snapshotsOf(steps).map(({ id }) => id);
  const files = steps.filter(isFileStep);
  const staged = steps.filter((step) => step.kind === "staged");
  const replacing = files.filter(({ present }) => hasContent(present));
  const paths = [...replacing, ...staged, ...files.filter(({ present }) => !hasContent(present))];
  const { snapshot } = await capture(afresh(workspace), store, {
    kind: "undo",
    label: `magus undo ${undoes.join(" ")}`,
    undoes,
    scope: { paths: paths.map(({ path }) => ({ path })), staged: staged.length > 0 },
    caps: NO_CAPS,
    gitOptions: PATIENT,
    lockWaitMs: COMMAND_WAIT_MS,
  });
  for (const step of replacing) {
    const saved = snapshot?.entry(step.path);
    if (!saved) step.obstacle = "not-saved";
    else if (!sameStamp(saved, step.present)) step.obstacle = "changed-again";
  }
  return snapshot;
}

async function carryOut(workspace: Workspace, store: Store, steps: readonly Step[]): Promise<void> {
  const writer = new FileWriter();
  // A `.git` counts as there once it has a HEAD, so that comes last, and a killed undo can resume.
  const isHead = ({ path }: { path: string }): number => Number(path.endsWith("/.git/HEAD"));
  const saved = steps.filter((step) => step.kind === "saved").sort((a, b) => isHead(a) - isHead(b));
  for (const step of saved) await writer.writeSaved(step);
  const committed = steps.filter((step) => step.kind === "committed");
  for (const group of Map.groupBy(committed, ({ repository }) => repository.root).values()) {
    await restoreCommitted(workspace, group[0]!.repository, group, writer);
  }
  writer.finishFolders(snapshotsOf(steps));
  for (const step of steps) {
    if (step.kind === "staged") await restoreStaged(workspace, step, store);
    if (step.kind === "ref") await restoreRef(workspace, step);
  }
}

function recordOutcome(replaced: Snapshot, done: readonly Step[]): void {
  const changes = done.filter(isFileStep).map(({ path, present }): Change => {
    const after = stampOf(sight(path));
    return { path, how: howChanged(present, after), after };
  });
  const roots = done.flatMap((step) => step.kind === "staged" ? step.repository.root : []);
  const closed = { dropped: [], changedIndexes: [...new Set(roots)] };
  replaced.saveOutcome({ endedAt: Date.now(), changes, closed });
}

/** So that the next `magus undo` goes further back. A step that failed may work on another try. */
function markUndone(catalog: Catalog, steps: readonly Step[]): void {
  if (steps.some(({ obstacle }) => obstacle === "failed" || obstacle === "not-saved")) return;
  const hasConflict = steps.some(({ obstacle }) => isConflict(obstacle));
  for (const snapshot of snapshotsOf(steps)) {
    snapshot.saveUndone(hasConflict ? "partly" : "fully");
    for (const id of snapshot.record.undoes ?? []) catalog.get(id)?.saveUndone("no");
  }
}

async function undoInTurn(
  workspace: Workspace,
  store: Store,
  request: UndoRequest,
): Promise<UndoResult> {
  const catalog = new Catalog(store);
  const steps = await planUndo(workspace, catalog, request);
  const replaced = await saveReplaced(workspace, store, steps.filter(isDoable)).catch((error) => {
    // Files that are only missing can come back even when the store cannot be written.
    if (steps.some((step) => isDoable(step) && isFileStep(step) && hasContent(step.present))) {
      throw storeFailure(store, error);
    }
    return undefined;
  });
  await carryOut(workspace, store, steps.filter(isDoable));
  attempt(() => {
    if (replaced) recordOutcome(replaced, steps.filter(isDoable));
    if (!request.paths) markUndone(catalog, steps);
    store.saveUsage();
  });
  return { steps, replacedId: replaced?.id, damaged: catalog.damaged() };
}

export async function undo(workspace: Workspace, request: UndoRequest): Promise<UndoResult> {
  const store = await storeToWrite(workspace);
  // An undo that waited for another must not go by what it knew of the disk before.
  const run = (): Promise<UndoResult> => undoInTurn(afresh(workspace), store, request);
  const keepingObjects = (): Promise<UndoResult> => withLock(store, USING, COMMAND_WAIT_MS, run);
  return withLock(store, UNDOING, COMMAND_WAIT_MS, keepingObjects);
}

export async function previewUndo(workspace: Workspace, request: UndoRequest): Promise<UndoResult> {
  const catalog = new Catalog(storeToRead(workspace));
  return { steps: await planUndo(workspace, catalog, request), damaged: catalog.damaged() };
}
