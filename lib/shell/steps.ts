// Running commands in a row, on a condition or in a loop, for the shells that are not bash.
import { builtinOf } from "./builtins.ts";
import { spellingsOf, turnsOnChoice } from "./choices.ts";
import { type Context, given, nested, type Outcome, readsPartsOnce, spend } from "./context.ts";
import { type Input, type Invocation, type Loop, newStream, type Redirect } from "./invocation.ts";
import { fileStream, type Plumbing } from "./redirects.ts";
import { launch, record } from "./run_program.ts";
import { literal, type Word } from "./word.ts";

/** A piece of a script, ready to run. */
export type Step = (context: Context) => Outcome;

/** A longer loop is read once, with its variable standing for any of the items. */
const MAX_UNROLLED_CHARACTERS = 16_384;

export function wordsOf(argv: readonly (string | Word)[]): Word[] {
  return argv.map((each) => typeof each === "string" ? literal(each) : each);
}

/** Runs a program in each folder that the shell may be in, and in each way it may be spelled. */
export function runProgram(argv: Word[], context: Context, redirects: Redirect[] = []): Outcome {
  const { scope: { folders, env }, stdin, stdout, walk: { line: { holes } } } = context;
  const plumbing = { stdin, stdout, redirects };
  const spellings = turnsOnChoice(argv) && !readsPartsOnce(context)
    ? spellingsOf(argv, holes)
    : [argv];
  const outcomes = folders.flatMap((cwd) =>
    spellings.map((argv) => launch({ argv, cwd, env, span: undefined, plumbing }, context))
  );
  if (outcomes.length === 1) return outcomes[0]!;
  stdout.branches = true;
  return {};
}

/** Runs the ordinary program that does what one of the shell's own commands does. */
export function runEquivalent(argv: readonly (string | Word)[], context: Context): Outcome {
  // In a script file it is not marked, since it is to be trusted only as far as the script is.
  const translated = context.translated || context.script === undefined;
  return runProgram(wordsOf(argv), { ...context, translated });
}

/** Records a command that has no part in the streams around it, and launches nothing. */
export function recordAside(
  argv: Word[],
  context: Context,
  cwd = context.scope.folders[0],
): Invocation {
  const plumbing: Plumbing = {
    stdin: { kind: "closed" },
    stdout: newStream("nowhere"),
    redirects: [],
  };
  return record({ argv, cwd, env: context.scope.env, span: undefined, plumbing }, context);
}

/** `cd`, `pushd` or `popd`, which work as bash's do. */
export function changeFolder(argv: Word[], context: Context): Outcome {
  const invocation = recordAside(argv, context);
  return { succeeded: invocation, ...builtinOf(argv)?.run(invocation, context, new Map()) };
}

/** Sends one of a command's streams to a file, or with no `target` to nowhere. */
export function redirect(
  plumbing: Plumbing,
  target: Word | undefined,
  { takesOutput, appends }: { takesOutput: boolean; appends: boolean },
  context: Context,
): void {
  if (takesOutput) {
    const [cwd] = context.scope.folders;
    plumbing.stdout = target ? fileStream(target, appends, context, cwd) : newStream("nowhere");
  }
  const stream = takesOutput ? plumbing.stdout : undefined;
  if (target) plumbing.redirects.push({ target, appends, stream });
}

/** Opens the files that a command is redirected to, and gives the context in which it then runs. */
export function plumbed({ stdin, stdout, redirects }: Plumbing, outer: Context): Context {
  const context = { ...outer, stdin, stdout };
  if (redirects.length > 0) runProgram([literal(":")], context, redirects);
  return context;
}

export function runPiped(steps: readonly Step[], context: Context): Outcome {
  let stdin: Input = context.stdin;
  let outcome: Outcome = {};
  steps.forEach((step, index) => {
    const stdout = index === steps.length - 1 ? context.stdout : newStream("pipe");
    outcome = step({ ...context, stdin, stdout });
    stdin = { kind: "stream", stream: stdout };
  });
  return outcome;
}

/** `first && a || b`. */
export function runChain(
  first: Step,
  rest: readonly { operator: "&&" | "||"; step: Step }[],
  context: Context,
): Outcome {
  const { scope: outer, walk: { line: { holes } } } = context;
  let outcome = first(context);
  if (rest.length === 0) return outcome;
  let scope = outer.child();
  const rejoin = (): void => {
    outer.join([scope], false, holes);
    outer.settle();
    scope = outer.child();
  };
  for (const { operator, step } of rest) {
    const needsSuccess = operator === "&&";
    if (needsSuccess) scope.succeeded = outcome.succeeded ?? scope.succeeded;
    else rejoin();
    const { succeeded } = step({ ...given(outcome, needsSuccess, context), scope });
    outcome = needsSuccess ? { succeeded } : {};
    if (!needsSuccess) rejoin();
  }
  rejoin();
  return outcome;
}

/** Runs steps of which any one may run. With `exhaustive`, one of them must. */
export function runAlternatives(
  steps: readonly Step[],
  context: Context,
  exhaustive = false,
): Outcome {
  context.stdout.branches = true;
  const scopes = steps.flatMap((step) => {
    const scope = context.scope.child();
    return step(nested(context, { scope })).leaves && !context.loop ? [] : [scope];
  });
  context.scope.join(scopes, exhaustive, context.walk.line.holes);
  return { leaves: exhaustive && scopes.length === 0 };
}

/** Runs a loop's body with `variable` set to each of `items`. */
export function runForEach(
  { kind, text }: Pick<Loop, "kind" | "text">,
  variable: string,
  items: readonly string[],
  body: Step,
  outer: Context,
): void {
  const context = { ...outer, loop: { kind, text, outer: outer.loop } };
  const isShort = items.length * text.length <= MAX_UNROLLED_CHARACTERS && !outer.loop?.outer &&
    !readsPartsOnce(outer);
  const { holes } = outer.walk.line;
  // A list that looks empty may have been filled in a way that is not followed.
  const any = items.length > 0 ? holes.either(items) : holes.opaque();
  for (const item of isShort && items.length > 0 ? items : [any]) {
    spend(outer.walk, text.length);
    context.scope.assign(variable, [item]);
    runAlternatives([body], context);
  }
}
