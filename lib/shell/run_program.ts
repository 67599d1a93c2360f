import { checkCommandCount, checkWordCount } from "./size.ts";
import { LimitError } from "../base/errors.ts";
import { ancestry } from "../base/paths.ts";
import { words } from "../base/text.ts";
import { type Context, nested, type Outcome, skipsRepeat, spend, type Walk } from "./context.ts";
import type { Environment, Input, Invocation, Span } from "./invocation.ts";
import type { Launch, ShellText } from "./launch.ts";
import { pathOf } from "./output.ts";
import { ANY_OTHER_PROGRAM, type Run } from "./program.ts";
import { fileStream, type Plumbing } from "./redirects.ts";
import { NO_FACTS, runOf } from "./run.ts";
import { runShell } from "./run_text.ts";
import { Scope } from "./scope.ts";
import { scriptLaunches } from "./script_file.ts";
import type { Word } from "./word.ts";
import { wrapperLaunches } from "./wrapper.ts";

/** A simple command, expanded and ready to run. */
export interface Start {
  readonly plumbing: Plumbing;
  readonly argv: readonly Word[];
  readonly cwd: string | undefined;
  readonly env: Environment | undefined;
  readonly span: Span | undefined;
}

/** What an invocation, and each of its words, costs from the walk's budget. */
const INVOCATION_COST = 16;
const WORD_COST = 8;

/** A script's own text buys it this much budget, as the line's does. */
const SCRIPT_BUDGET_PER_CHARACTER = 16;

function programOf(
  { text }: Word,
  { registry }: Walk,
): Pick<Invocation, "program" | "declaration"> {
  // Lower case, because `GIT` is git wherever the file system ignores case.
  const name = text.slice(text.lastIndexOf("/") + 1).toLowerCase();
  const bare = name.endsWith(".exe") ? name.slice(0, -4) : name;
  const declaration = registry(bare) ?? NO_FACTS;
  const isAlias = declaration.aliases !== undefined && words(declaration.aliases).includes(bare);
  return { program: isAlias ? words(declaration.names)[0]! : bare, declaration };
}

export function record(
  { argv, cwd, env, span, plumbing: { stdin, stdout, redirects } }: Start,
  context: Context,
): Invocation {
  const { invocations } = context.walk.line;
  checkCommandCount(invocations.length + 1);
  checkWordCount(argv.length);
  spend(context.walk, INVOCATION_COST + argv.length * WORD_COST);
  context.walk.workspace.checkDeadline();
  const name = argv[0]!;
  const { program, declaration } = programOf(name, context.walk);
  const invocation: Invocation = {
    program,
    declaration,
    name,
    args: argv.slice(1),
    cwd,
    env,
    stdin,
    stdout,
    redirects,
    place: context.place,
    via: context.via,
    after: context.scope.succeeded,
    absent: context.absent,
    script: context.script,
    task: context.task,
    translated: context.translated,
    loop: context.loop,
    background: context.background,
    isTraced: context.scope.traces,
    span,
    index: invocations.length,
    wraps: false,
    code: undefined,
    derived: undefined,
  };
  invocations.push(invocation);
  stdout.writers.push(invocation);
  if (stdin.kind === "stream") stdin.stream.readers.push(invocation);
  return invocation;
}

/** Runs a script that came in on `code`. A syntax error in a file is no fault of the line. */
export function runScriptFile(
  code: Input | undefined,
  text: string | undefined,
  context: Context,
  run: (source: string, context: Context) => Outcome,
): Outcome {
  if (text === undefined) return {};
  const path = code?.kind === "file" ? pathOf(code.word, code.cwd) : undefined;
  if (path === undefined) return run(text, context);
  const { walk } = context;
  if (!walk.entered.has(path)) walk.budget += text.length * SCRIPT_BUDGET_PER_CHARACTER;
  const inside = { ...context, script: path, translated: false, strict: false, loop: undefined };
  const isRewritten = walk.line.written.has(path);
  if (walk.active.has(path) || (skipsRepeat(path, inside) && !isRewritten)) return {};
  walk.active.add(path);
  try {
    return { succeeded: run(text.replaceAll("\r\n", "\n"), inside).succeeded };
  } finally {
    walk.active.delete(path);
  }
}

function runShellOf(step: Launch & ShellText, start: Start, context: Context): Outcome {
  const inherits = context.place === "here";
  const scope = new Scope([start.cwd], inherits ? context.scope : undefined, true);
  const added: Environment[] = [];
  for (let entry = start.env; entry && entry !== scope.env; entry = entry.rest) {
    added.unshift(entry);
  }
  for (const { name, value } of added) scope.assign(name, value === undefined ? [] : [value], true);
  scope.positional = step.positional ?? ["sh"];
  scope.exitsOnError = step.exitsOnError === true;
  scope.traces = step.traces === true;
  const strict = context.strict && !step.foreign;
  const shell = {
    ...context,
    scope,
    strict,
    stdin: start.plumbing.stdin,
    stdout: start.plumbing.stdout,
  };
  // Text that an interpreter hands to a shell is not the content of the interpreter's own file.
  const code = step.translated ? undefined : context.via?.code;
  return runScriptFile(code, step.script, shell, step.frontEnd ?? runShell);
}

function follow(step: Launch, via: Invocation, outer: Context): Outcome {
  const place = outer.place === "remote" ? "remote" : step.place ?? outer.place;
  const translated = step.translated ?? outer.translated;
  const script = step.file ?? outer.script;
  const context = nested(outer, { via, place, translated, script, task: step.task ?? outer.task });
  let env = place === outer.place ? via.env : undefined;
  for (const [name, value] of step.env ?? []) env = { name, value, rest: env };
  const start: Start = {
    argv: "argv" in step ? step.argv : [],
    cwd: place !== "here" ? undefined : step.folder ? pathOf(step.folder, via.cwd) : via.cwd,
    env,
    span: via.span,
    plumbing: { stdin: step.stdin ?? via.stdin, stdout: step.stdout ?? via.stdout, redirects: [] },
  };
  return "script" in step ? runShellOf(step, start, context) : launch(start, context);
}

/** A task's size is no fault of the line, so a step that passes a limit is read only that far. */
function followStep(step: Launch, runner: Invocation, context: Context): Outcome {
  const { walk } = context;
  const isOutermost = context.task === undefined;
  const lineBudget = walk.budget;
  if (isOutermost) walk.budget = walk.taskBudget;
  try {
    return walk.budget > 0 ? follow(step, runner, context) : {};
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    walk.workspace.checkDeadline();
    return {};
  } finally {
    if (isOutermost) {
      walk.taskBudget = Math.min(walk.taskBudget, walk.budget);
      walk.budget = lineBudget;
    }
  }
}

/** Notes the folders and files that a program makes, which later commands on the line may use. */
function noteMade({ invocation, declaration, options }: Run, context: Context): void {
  const { makesFolders, copiesOutput } = declaration;
  if (!makesFolders && !copiesOutput) return;
  for (const operand of options.operands) {
    if (copiesOutput) {
      const appends = options.holds(copiesOutput.appends);
      fileStream(operand, appends, context, invocation.cwd).writers.push(invocation);
      continue;
    }
    const path = pathOf(operand, invocation.cwd);
    for (const folder of path ? ancestry(path) : []) context.walk.line.made.add(folder);
  }
}

function launchesOf(run: Run, walk: Walk): Launch[] {
  const { declaration: { wraps, launches }, invocation, options } = run;
  const declared = wraps ? wrapperLaunches(wraps, options, walk.line.holes) : launches?.(run, walk);
  // A script of the user's own may have any name, a declared one included.
  const mayBeScript = !declared?.length && !invocation.code && invocation.name.text.includes("/");
  const found = mayBeScript ? scriptLaunches(invocation, walk) : declared ?? [];
  if (found.length === 0 && invocation.declaration === NO_FACTS) {
    return walk.registry(ANY_OTHER_PROGRAM)?.launches?.(run, walk) ?? [];
  }
  const helpers = run.isIdle ? undefined : invocation.declaration.launchesHelpers?.(invocation);
  return helpers ? [...found, ...helpers] : found;
}

/** Records a program, and then whatever it runs in turn. */
export function launch(start: Start, context: Context): Outcome {
  if (start.argv.length === 0) return {};
  const invocation = record(start, context);
  const run = runOf(invocation);
  noteMade(run, context);
  if (run.options.holds(run.declaration.succeeds)) return { succeeded: invocation, truth: true };
  let succeeded = invocation;
  // A runner stops at a step that fails, so each step comes after the success of the last.
  let stepScope: Scope | undefined;
  for (const step of launchesOf(run, context.walk)) {
    if (step.task) {
      const scope = stepScope ??= context.scope.child();
      const outcome = followStep(step, invocation, { ...context, scope });
      if (!step.task.conditional) scope.succeeded = outcome.succeeded ?? scope.succeeded;
      continue;
    }
    invocation.wraps ||= !step.translated && !step.aside;
    const outcome = follow(step, invocation, context);
    if (!step.aside && !step.translated) succeeded = outcome.succeeded ?? invocation;
  }
  return { succeeded };
}
