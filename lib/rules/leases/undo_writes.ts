// `magus undo` writes files that no argument names, so the store is asked which.

import { InputError } from "../../base/errors.ts";
import type { Change } from "../../effects/effect.ts";
import { undoRequestOf } from "../../programs/magus.ts";
import { previewUndo } from "../../snapshots/undo.ts";
import { Workspace } from "../../workspace/workspace.ts";
import { Call } from "../call.ts";

/** The call, with a change for each file that its undos would write. */
export async function withUndoWrites(call: Call): Promise<Call> {
  const { request, workspace, line, effects, policy, policyFaults, loss } = call;
  const changes: Change[] = [];
  for (const by of line.invocations) {
    const undo = undoRequestOf(by, { line, workspace });
    if (!undo) continue;
    const write = (path: string | undefined): void => {
      const target = { path, shown: path ? workspace.shown(path) : "this undo", named: true };
      changes.push({ kind: "change", how: "replace", target, recursive: false, by });
    };
    if (undo === "unknown" || by.cwd === undefined) {
      write(undefined);
      continue;
    }
    const env = workspace.environment();
    const there = by.cwd === workspace.cwd ? workspace : new Workspace(by.cwd, { env });
    try {
      for (const step of (await previewUndo(there, undo)).steps) {
        if (step.kind !== "ref" && !step.obstacle) write(step.path);
      }
    } catch (error) {
      // An id that names no snapshot makes the undo itself fail.
      if (!(error instanceof InputError)) throw error;
    }
  }
  return new Call(request, workspace, line, [...effects, ...changes], policy, policyFaults, loss);
}
