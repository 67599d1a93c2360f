import { attempt } from "../base/errors.ts";
import { programNamed } from "../programs/mod.ts";
import type { Invocation } from "../shell/invocation.ts";
import type { Sources } from "../shell/output.ts";
import { quote } from "../shell/quote.ts";
import { readLine } from "../shell/read_line.ts";
import type { Step } from "../tasks/request.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { allSteps, type Task } from "./tasks.ts";

/** Reading shell costs far more than finding it, and a task this long is no plain wrapper. */
const MAX_SHELL_TEXT = 32 * 1024;

/** One program that a task runs. */
export interface TaskCommand {
  readonly step: Step;
  readonly invocation: Invocation;
  readonly sources: Sources;
}

/** What a task runs, script files included; nothing when that is too much to read. */
export function commandsOf(workspace: Workspace, task: Task): TaskCommand[] {
  const steps = allSteps(workspace, task);
  if (steps.reduce((sum, { command }) => sum + command.length, 0) > MAX_SHELL_TEXT) return [];
  return steps.flatMap((step) => {
    if (step.folder === undefined) return [];
    const text = `${quote(["cd", step.folder])}\n${step.command}`;
    const line = attempt(() => readLine(text, workspace, programNamed, { foreign: true }));
    if (!line) return [];
    return line.invocations.map((invocation) => ({
      step,
      invocation,
      sources: { line, workspace },
    }));
  });
}
