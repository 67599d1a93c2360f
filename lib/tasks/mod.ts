// Says what a task runner would run, without running anything. Call it under `whenReady`: a
// runner's reader is loaded when an answer is first needed that is not in the cache.
import { Deferred } from "../base/deferred.ts";
import { isBoolean, isString, listOf, objectWith, optional, recordOf } from "../base/shape.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { Budget, OverBudget } from "./budget.ts";
import { cachedAnswer, ProjectFiles } from "./files.ts";
import { taskFileOf } from "./locate.ts";
import { Plan } from "./plan.ts";
import type { Reader, ReaderInput, TaskFile } from "./reader.ts";
import type { DeclaredTask, Runner, Step, TaskRequest } from "./request.ts";
import { shellWord } from "./shell_text.ts";
import { UNKNOWN } from "./unknown.ts";

/** Stands in a cached step for the arguments that a package's script is given. */
const ARGUMENTS = "MAGUS_ARGUMENTS";

const masker = new Deferred(async () => (await import("../secrets/mask.ts")).masked);

const packageReader = new Deferred(async () => (await import("./packages/mod.ts")).readPackages);

const READERS: Readonly<Record<Runner, Deferred<Reader>>> = {
  make: new Deferred(async () => (await import("./make/mod.ts")).readMakefile),
  just: new Deferred(async () => (await import("./just/mod.ts")).readJustfile),
  task: new Deferred(async () => (await import("./taskfile/mod.ts")).readTaskfile),
  mise: new Deferred(async () => (await import("./mise/mod.ts")).readMise),
  composer: new Deferred(async () => (await import("./composer.ts")).readComposer),
  npm: packageReader,
  pnpm: packageReader,
  yarn: packageReader,
  bun: packageReader,
  deno: packageReader,
};

/** A task file that is read at most once, however many questions are put to it. */
interface Source extends ReaderInput {
  read?: TaskFile;
}

function sourceFor(workspace: Workspace, request: TaskRequest, file: string): Source {
  // A makefile can test which goals it was given, so only without that is one reading shared.
  const readsGoals = request.runner === "make" &&
    (request.rewritten?.[file] ?? workspace.disk.text(file))?.includes("MAKECMDGOALS");
  const key = JSON.stringify({ ...request, args: [], names: readsGoals ? request.names : [] });
  return workspace.memo(`task file:${key}`, () => ({
    request,
    file,
    files: new ProjectFiles(workspace, request.rewritten),
    budget: new Budget(),
  }));
}

/** Whether `use` finished within the budget. */
function withTaskFile(source: Source, use: (taskFile: TaskFile) => void): boolean {
  source.budget.refill();
  try {
    use(source.read ??= READERS[source.request.runner].get()(source));
    return true;
  } catch (error) {
    if (error instanceof OverBudget) return false;
    throw error;
  }
}

const isSteps = listOf(objectWith<Step>({
  task: isString,
  file: isString,
  folder: optional(isString),
  env: recordOf(isString),
  command: isString,
  args: optional(listOf(isString)),
  conditional: optional(isBoolean),
}));

const isDeclaredTasks = listOf(objectWith<DeclaredTask>({
  name: isString,
  commands: listOf(isString),
  outputs: listOf(isString),
}));

/** Whether the line gives the runner something that the trail would mask, and so no file may keep. */
function hasCredential({ names, args = [], variables, env }: TaskRequest): boolean {
  const assignments = [variables, env].flatMap((given) => Object.entries(given ?? {}))
    .map(([name, value]) => `${name}=${shellWord(value)}`);
  if (assignments.length + args.length === 0 || args[0] === ARGUMENTS) return false;
  const text = [...assignments, ...names, ...args.map(shellWord)].join(" ");
  return masker.get()(text) !== text;
}

function plannedSteps(workspace: Workspace, request: TaskRequest): readonly Step[] {
  const file = taskFileOf(workspace, request);
  if (file === undefined) return [];
  const source = sourceFor(workspace, request, file);
  const { names, args = [], alone } = request;
  const compute = (): Step[] => {
    const plan = new Plan(source.budget, alone);
    if (withTaskFile(source, (taskFile) => taskFile.follow(plan, names, args))) return plan.steps;
    return [...plan.steps, { task: names.join(" "), file, env: {}, command: UNKNOWN }];
  };
  return cachedAnswer(
    source.files,
    ["steps", file, request],
    isSteps,
    compute,
    () => !request.rewritten && !hasCredential(request),
  );
}

/**
 * The steps that a request would run, in order; none when there is no such file or task. Where
 * there are too many to work out, the last is an unknown command.
 */
export function stepsOf(workspace: Workspace, request: TaskRequest): readonly Step[] {
  if (READERS[request.runner] !== packageReader) return plannedSteps(workspace, request);
  // These runners read no variable and only append arguments, so one answer serves every call.
  const { args = [] } = request;
  const general = { ...request, env: {}, args: args.length > 0 ? [ARGUMENTS] : [] };
  const given = args.map(shellWord).join(" ");
  return plannedSteps(workspace, general)
    .map((step) => ({ ...step, command: step.command.replace(ARGUMENTS, () => given) }));
}

/** The tasks that a person can start by name alone from `folder`. */
export function declaredTasks(
  workspace: Workspace,
  runner: Runner,
  folder: string,
): readonly DeclaredTask[] {
  const request: TaskRequest = { runner, folder, names: [], force: true };
  const file = taskFileOf(workspace, request);
  if (file === undefined) return [];
  const source = sourceFor(workspace, request, file);
  return cachedAnswer(source.files, ["tasks", file, request], isDeclaredTasks, () => {
    const tasks: DeclaredTask[] = [];
    withTaskFile(source, (taskFile) => {
      for (const task of taskFile.startable()) {
        const plan = new Plan(source.budget, true);
        taskFile.follow(plan, [task.name], []);
        tasks.push({ ...task, commands: plan.steps.map(({ command }) => command) });
      }
    });
    return tasks;
  });
}
