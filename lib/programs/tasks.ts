// What the task runners have in common: a line's call becomes the steps that it would run.
import { ancestry, childOf } from "../base/paths.ts";
import { type Destruction, destructionOf } from "../effects/destruction.ts";
import type { Destroy } from "../effects/effect.ts";
import type { Walk } from "../shell/context.ts";
import type { Invocation, Stream } from "../shell/invocation.ts";
import type { Launch } from "../shell/launch.ts";
import { pathOf, type Sources, textOf } from "../shell/output.ts";
import type { Run } from "../shell/program.ts";
import { runOf } from "../shell/run.ts";
import { HOLES, type Holes, literal, type Word } from "../shell/word.ts";
import { TASK_FILE_NAMES, taskFileOf } from "../tasks/locate.ts";
import { stepsOf } from "../tasks/mod.ts";
import type { Runner, Step, TaskRequest, Variables } from "../tasks/request.ts";
import { UNKNOWN } from "../tasks/unknown.ts";

/** A call of a runner in the line's own words. The fields are those of a `TaskRequest`. */
export interface TaskCall {
  readonly runner: Runner;
  readonly names: readonly Word[];
  /** Each is entered from the one before it. */
  readonly folders?: readonly Word[];
  readonly file?: Word;
  /** `NAME=value` words. */
  readonly assignments?: readonly Word[];
  readonly args?: readonly Word[];
  readonly members?: readonly Word[];
  readonly force?: boolean;
  readonly alone?: boolean;
}

/** What asking about a task costs beside the size of its file, from the line's budget for tasks. */
const REQUEST_COST = 4000;

/** A task may start itself again, as make does with other variables, but not without end. */
const MAX_REPEATS = 2;

function forReader(text: string): string {
  return text.replace(HOLES, () => UNKNOWN);
}

export function isAssignment({ text }: Word): boolean {
  return /^[\w.-]+:?=/.test(text);
}

function variablesOf(assignments: readonly Word[]): Variables {
  return Object.fromEntries(assignments.map(({ text }) => {
    const equals = text.indexOf("=");
    return [text.slice(0, equals).replace(/:$/, ""), forReader(text.slice(equals + 1))];
  }));
}

function environmentOf({ env }: Invocation): Variables {
  const newest = new Map<string, string | undefined>();
  for (let entry = env; entry && entry.name !== "*"; entry = entry.rest) {
    if (!newest.has(entry.name)) newest.set(entry.name, entry.value);
  }
  return Object.fromEntries(
    [...newest].flatMap(([name, value]) => value === undefined ? [] : [[name, forReader(value)]]),
  );
}

/** Whether the line began by adding to the file behind `stream`, and not by emptying it. */
function isAppended(stream: Stream, { line }: Sources): boolean {
  for (const invocation of line.invocations) {
    const redirect = invocation.redirects.find((each) => each.stream === stream);
    if (redirect) return redirect.appends;
    const { copiesOutput } = invocation.declaration;
    if (copiesOutput && invocation === stream.writers[0]) {
      return runOf(invocation).options.holds(copiesOutput.appends);
    }
  }
  return false;
}

/** The runner's files that the line has filled so far, where their new text is known. */
function rewrittenFiles(call: TaskCall, folder: string, sources: Sources): Variables | undefined {
  const { written } = sources.line;
  if (written.size === 0) return undefined;
  const named = call.file && pathOf(call.file, folder);
  const usual = ancestry(folder).flatMap((above) =>
    TASK_FILE_NAMES[call.runner].map((name) => childOf(above, name))
  );
  const texts = (named ? [named] : usual).flatMap((path) => {
    const stream = written.get(path);
    const text = stream && textOf({ kind: "stream", stream }, sources);
    if (!stream || text === undefined) return [];
    const before = isAppended(stream, sources) ? sources.workspace.disk.text(path) ?? "" : "";
    return [[path, before + forReader(text)]];
  });
  return texts.length > 0 ? Object.fromEntries(texts) : undefined;
}

function requestOf(call: TaskCall, invocation: Invocation, walk: Walk): TaskRequest | undefined {
  const { holes } = walk.line;
  const { runner, names, folders = [], file, assignments = [], args = [], members } = call;
  const folder = folders.reduce((from, to) => pathOf(to, from), invocation.cwd);
  if (folder === undefined || invocation.place !== "here") return undefined;
  // A glob stays the choice of files that it is, where a reader would quote it.
  const valueOf = (word: Word): string => word.glob ? holes.asValue(word) : forReader(word.text);
  return {
    runner,
    folder,
    file: file?.text,
    names: names.map(({ text }) => forReader(text)),
    variables: variablesOf(assignments),
    env: environmentOf(invocation),
    args: args.map(valueOf),
    members: members?.map(({ text }) => text),
    force: call.force,
    alone: call.alone,
    rewritten: rewrittenFiles(call, folder, walk),
  };
}

function isLooping({ task, file }: Step, runner: Invocation): boolean {
  const running = new Set<unknown>();
  for (let at: Invocation | undefined = runner; at; at = at.via) {
    if (at.task?.name === task && at.task.file === file) running.add(at.task);
  }
  return running.size >= MAX_REPEATS;
}

function launchOf(step: Step, isPrerequisite: boolean, holes: Holes): Launch {
  const { task: name, file, folder, env, command, args = [], conditional } = step;
  // No shell expands a variable's value, so a variable that is left in one is unknown.
  const valueOf = (text: string): string => text.replace(/\$\{\w+\}/g, () => holes.opaque());
  return {
    script: command.replaceAll(UNKNOWN, () => holes.opaque()),
    positional: [name, ...args.map(valueOf)],
    folder: folder === undefined ? holes.word(holes.opaque()) : literal(folder),
    env: Object.entries(env).map(([name, value]) => [name, valueOf(value)]),
    task: { name, file, command: command.replaceAll(UNKNOWN, "…"), conditional, isPrerequisite },
    file,
    aside: true,
    foreign: true,
  };
}

/** The steps that a call of a runner would run. */
export function taskLaunches(call: TaskCall, invocation: Invocation, walk: Walk): Launch[] {
  const { workspace, line: { holes } } = walk;
  const request = walk.taskBudget > 0 ? requestOf(call, invocation, walk) : undefined;
  const file = request && taskFileOf(workspace, request);
  if (!request || file === undefined) return [];
  const steps = stepsOf(workspace, request).filter((step) => !isLooping(step, invocation));
  walk.taskBudget -= REQUEST_COST +
    (request.rewritten?.[file]?.length ?? workspace.disk.stat(file)?.size ?? 0) / 8;
  // A name's ending also matches its pre and post scripts, and the same task in a module.
  const asked = [...request.names, steps.at(-1)?.task ?? ""];
  return steps.map((step) =>
    launchOf(step, !asked.some((name) => step.task.endsWith(name)), holes)
  );
}

const RESET_TASK: Destruction<never> = {
  what: "a database's data",
  operands: /(^| )(db|database|prisma|migrate)[:_-](reset|drop|wipe|nuke)$/,
};

/** Where a task's steps cannot be found, its name may still say that it wipes a database. */
export function guessFromName({ invocation }: Run<never>, sources: Sources): Destroy[] {
  const isFollowed = sources.line.invocations[invocation.index + 1]?.via === invocation;
  return isFollowed ? [] : destructionOf([RESET_TASK], runOf(invocation), sources);
}
