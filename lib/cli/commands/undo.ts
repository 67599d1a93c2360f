import { roughDuration } from "../../base/duration.ts";
import { excerpt } from "../../base/text.ts";
import { repositoryNow } from "../../snapshots/refs.ts";
import type { Snapshot } from "../../snapshots/snapshot.ts";
import { isConflict, isFileStep, OBSTACLES, type Step } from "../../snapshots/steps.ts";
import { previewUndo, undo, type UndoResult } from "../../snapshots/undo.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Command } from "../command.ts";
import { print, printError, printJson } from "../terminal.ts";
import {
  currentWorkspace,
  INCOMPLETE,
  listed,
  OUTPUT_FLAG,
  pathFlag,
  pathsFrom,
  refName,
  shownPath,
  skipLine,
  wantsJson,
} from "./snapshot/common.ts";

const SKIPS_SHOWN = 5;

function stepName(workspace: Workspace, step: Step): string {
  if (step.kind === "ref") return `${refName(step)} at ${step.commit.slice(0, 12)}`;
  const path = shownPath(workspace, step.path);
  if (step.kind === "staged") return `${path} (the staged version)`;
  return step.kind === "committed" ? `${path} (from the recorded commit)` : path;
}

function reasonFor({ obstacle, cause }: Step): string | undefined {
  return obstacle && OBSTACLES[obstacle] + (cause ? `: ${excerpt(cause, 200)}` : "");
}

function stepJson(step: Step): object {
  const subject = step.kind === "ref"
    ? { ref: step.ref, commit: step.commit }
    : { path: step.path };
  const { kind, snapshot, obstacle } = step;
  return { kind, ...subject, snapshot: snapshot.id, reason: obstacle, detail: reasonFor(step) };
}

/** What this snapshot cannot bring back, so that nobody takes the undo for complete. */
function shortfalls(workspace: Workspace, { id, record }: Snapshot): string[] {
  const lines = record.repositories
    .filter((state) => state.whole && !repositoryNow(workspace, state))
    .map(({ root }) =>
      `${shownPath(workspace, root)}: its history and committed files, which git held`
    );
  const skipped = record.skipped.slice(0, SKIPS_SHOWN);
  lines.push(...skipped.map((skip) => skipLine(workspace, skip)));
  const more = record.skippedCount - skipped.length;
  if (more > 0) lines.push(`and ${more} more: see \`magus snapshot show ${id}\``);
  return lines.length > 0 ? ["Not in this snapshot:", ...listed(lines)] : [];
}

function report(workspace: Workspace, snapshot: Snapshot, steps: Step[], isDryRun: boolean): void {
  const { id, time, record } = snapshot;
  const done = steps.filter(({ obstacle }) => !obstacle).map((step) => stepName(workspace, step));
  const skipped = steps.filter(({ obstacle }) => obstacle)
    .map((step) => `${stepName(workspace, step)}: ${reasonFor(step)}`);
  const lines = [
    `Snapshot ${id}, ${roughDuration(Date.now() - time)} ago: ${excerpt(record.label)}`,
  ];
  if (done.length > 0) {
    lines.push(isDryRun ? "Would bring back:" : "Brought back:", ...listed(done));
  }
  if (skipped.length > 0) lines.push(isDryRun ? "Would skip:" : "Skipped:", ...listed(skipped));
  print([...lines, ...shortfalls(workspace, snapshot)].join("\n"));
}

function printText(workspace: Workspace, result: UndoResult, isDryRun: boolean): void {
  const { steps, replacedId } = result;
  if (steps.length === 0) print("Nothing to bring back. `magus snapshot ls` lists what is saved.");
  for (const [snapshot, own] of Map.groupBy(steps, (step) => step.snapshot)) {
    report(workspace, snapshot, own, isDryRun);
  }
  if (steps.some(({ obstacle }) => isConflict(obstacle))) {
    print("To replace what has changed since, run the same command with --force.");
  }
  const hasReplaced = steps.some((step) =>
    !step.obstacle && isFileStep(step) && step.present.kind !== "absent"
  );
  if (replacedId && hasReplaced) {
    print(`What was replaced is saved. To have it back: magus undo ${replacedId}`);
  }
}

const command: Command = {
  name: "undo",
  summary: "Bring back what a call changed or deleted",
  operands: "[id]",
  details:
    "With no id it takes the newest snapshot of this workspace that has something to bring back, and each repeat goes further back. It never deletes a file, and it saves what it replaces, so an undo can be undone by its own id. It exits 1 when it skipped something or found nothing.",
  flags: [
    pathFlag("Only this file or folder; with no id, its newest saved version that differs"),
    { name: "dry-run", help: "Say what would be brought back, and change nothing" },
    { name: "force", help: "Also replace files that changed again after the call" },
    OUTPUT_FLAG,
  ],
  examples: ["magus undo", "magus undo --path src/app.ts --dry-run"],
  async run(args) {
    const workspace = currentWorkspace();
    const [id] = args.operands;
    const request = { id, paths: pathsFrom(args, workspace), force: args.has("force") };
    const isDryRun = args.has("dry-run");
    const result = await (isDryRun ? previewUndo : undo)(workspace, request);
    const { steps, replacedId, damaged } = result;
    const skipped = steps.filter(({ obstacle }) => obstacle);
    if (wantsJson(args)) {
      printJson({
        schema_version: 1,
        id: replacedId,
        dry_run: isDryRun,
        restored: steps.filter(({ obstacle }) => !obstacle).map(stepJson),
        skipped: skipped.map(stepJson),
        damaged,
      });
    } else {
      printText(currentWorkspace(), result, isDryRun);
    }
    for (const id of damaged) {
      printError(`magus: Snapshot ${id} is damaged, and was not used in full.`);
    }
    const isComplete = steps.length > 0 && skipped.length === 0 &&
      !steps.some(({ snapshot }) => snapshot.isDamaged);
    return isComplete ? 0 : INCOMPLETE;
  },
};

export const commands = [command];
