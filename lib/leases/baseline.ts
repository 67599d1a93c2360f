import { digest } from "../base/digest.ts";
import { isString, listOf, objectWith } from "../base/shape.ts";
import { readRecord, removeState, writeRecord } from "../state/store.ts";
import type { Baseline } from "../git/checkpoint.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { isCheckpoint } from "./job.ts";

// What a job's checkout held when it began. That can be large, so it is kept out of the ledger.

function isPair(value: unknown): value is [string, string] {
  return listOf(isString)(value) && value.length === 2;
}

const isBaseline = objectWith<Baseline>({ checkpoint: isCheckpoint, files: listOf(isPair) });

function nameFor(id: string): string {
  return `leases/baselines/${digest(id)}`;
}

export function readBaseline(workspace: Workspace, id: string): Baseline | undefined {
  const record = readRecord(workspace, nameFor(id));
  return isBaseline(record) ? record : undefined;
}

export function dropBaseline(workspace: Workspace, id: string): void {
  removeState(workspace, nameFor(id));
}

/** With no baseline, that of an earlier job of the same name must not stand in. */
export function setBaseline(workspace: Workspace, id: string, baseline?: Baseline): void {
  if (baseline) writeRecord(workspace, nameFor(id), baseline);
  else dropBaseline(workspace, id);
}
