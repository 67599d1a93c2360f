import { noteFolders } from "./builtins.ts";
import { type Context, nested, type Outcome, skipsRepeat, spend } from "./context.ts";
import type { Environment, Input, Invocation, Span } from "./invocation.ts";
import type { Launch, ShellText } from "./launchers/launcher.ts";
import { launchesOf } from "./launchers/mod.ts";
import { Options } from "./options.ts";
import { pathOf } from "./output.ts";
import { fileStream, type Plumbing } from "./redirects.ts";
import { runShell } from "./run_text.ts";
import { Scope } from "./scope.ts";
import type { Word } from "./word.ts";

/** A simple command, expanded and ready to run. */
export interface Start {
  readonly plumbing: Plumbing;
  readonly argv: readonly Word[];
  readonly cwd: string | undefined;
  readonly env: Environment | undefined;
  readonly span: Span | undefined;
}

/** What an invocation, and each of its words, costs from the reading's budget. */
const INVOCATION_COST = 16;
const WORD_COST = 8;

/** A script's own text buys it this much budget, as the line's does. */
const SCRIPT_BUDGET_PER_CHARACTER = 16;

const GNU_PREFIXED =
  /^g(?=(rm|cp|mv|sed|find|xargs|cat|tar|dd|shred|truncate|timeout|env|head|tail|grep)$)/;

function programOf({ text }: Word): string {
  // Lower case, because `GIT` is git wherever the file system ignores case.
  const name = text.slice(text.lastIndexOf("/") + 1).toLowerCase();
  const bare = name.endsWith(".exe") ? name.slice(0, -4) : name;
  return GNU_PREFIXED.test(bare) ? bare.slice(1) : bare;
}

export function record(
  { argv, cwd, env, span, plumbing: { stdin, stdout, redirects } }: Start,
  context: Context,
): Invocation {
  const { invocations } = context.reading.line;
  spend(context.reading, INVOCATION_COST + argv.length * WORD_COST);
  context.reading.workspace.checkDeadline();
  const name = argv[0]!;
  const invocation: Invocation = {
    program: programOf(name),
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
    translated: context.translated,
    loop: context.loop,
    background: context.background,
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
  const { reading } = context;
  if (!reading.entered.has(path)) reading.budget += text.length * SCRIPT_BUDGET_PER_CHARACTER;
  const inside = { ...context, script: path, translated: false, strict: false, loop: undefined };
  const isRewritten = reading.line.written.has(path);
  if (reading.active.has(path) || (skipsRepeat(path, inside) && !isRewritten)) return {};
  reading.active.add(path);
  const { succeeded } = run(text.replaceAll("\r\n", "\n"), inside);
  reading.active.delete(path);
  return { succeeded };
}

function runShellOf(step: ShellText, start: Start, context: Context): Outcome {
  const inherits = context.place === "here";
  const scope = new Scope([start.cwd], inherits ? context.scope : undefined, true);
  const added: Environment[] = [];
  for (let entry = start.env; entry && entry !== scope.env; entry = entry.rest) {
    added.unshift(entry);
  }
  for (const { name, value } of added) scope.assign(name, value === undefined ? [] : [value], true);
  scope.positional = step.positional ?? ["sh"];
  scope.exitsOnError = step.exitsOnError === true;
  const strict = context.strict && !step.foreign;
  const shell = {
    ...context,
    scope,
    strict,
    stdin: start.plumbing.stdin,
    stdout: start.plumbing.stdout,
  };
  return runScriptFile(context.via?.code, step.script, shell, runShell);
}

function follow(step: Launch, via: Invocation, outer: Context): Outcome {
  const place = outer.place === "remote" ? "remote" : step.place ?? outer.place;
  const translated = step.translated ?? outer.translated;
  const context = nested(outer, { via, place, translated, script: step.file ?? outer.script });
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

function noteCopies(tee: Invocation, context: Context): void {
  const options = new Options(tee.args, "a|append");
  for (const file of options.operands) {
    fileStream(file, options.has("append"), context, tee.cwd).writers.push(tee);
  }
}

/** Records a program, and then whatever it runs in turn. */
export function launch(start: Start, context: Context): Outcome {
  if (start.argv.length === 0) return {};
  const invocation = record(start, context);
  if (invocation.program === "mkdir") {
    return { succeeded: invocation, ...noteFolders(invocation, context) };
  }
  if (invocation.program === "echo") return { succeeded: invocation, truth: true };
  if (invocation.program === "tee") noteCopies(invocation, context);
  let succeeded = invocation;
  for (const step of launchesOf(invocation, context.reading)) {
    invocation.wraps ||= !step.translated && !step.aside;
    const outcome = follow(step, invocation, context);
    if (!step.aside && !step.translated) succeeded = outcome.succeeded ?? invocation;
  }
  return { succeeded };
}
