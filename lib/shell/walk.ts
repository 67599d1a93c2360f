import type {
  AndOr,
  CompoundList,
  For,
  If,
  ParsedScript,
  Pipeline,
  PipelineNode,
  Select,
  Statement,
  While,
} from "unbash";
import { LimitError } from "../base/errors.ts";
import { MAX_NESTING } from "../base/limits.ts";
import { chosenCases, doubleBracketOutcome, negated } from "./conditions.ts";
import { type Context, given, isFrugal, nested, type Outcome, spend } from "./context.ts";
import { expandWords, runSubstitutions } from "./expand.ts";
import { type Input, type Loop, newStream } from "./invocation.ts";
import { AbortedExpansion, valuesOf } from "./parameters.ts";
import { applyRedirects } from "./redirects.ts";
import type { Definition, Scope } from "./scope.ts";
import { openRedirects, runCommand } from "./simple_command.ts";

/** A longer loop is read once, with its variable standing for any of the items. */
const MAX_UNROLLED_CHARACTERS = 16_384;

/** Only a script file's dead branches are skipped: on the line itself, nothing is taken on trust. */
function isSettled(truth: boolean | undefined, context: Context): truth is boolean {
  return truth !== undefined && context.script !== undefined && context.loop === undefined;
}

function runStatements(statements: readonly Statement[], outer: Context): Outcome {
  let context = outer;
  let outcome: Outcome = {};
  const before = context.scope.succeeded;
  for (const { command, background } of statements) {
    if (background) {
      run(command, {
        ...context,
        scope: context.scope.child(),
        background: true,
        stdin: { kind: "closed" },
      });
      outcome = {};
      continue;
    }
    outcome = run(command, context);
    const { scope } = context;
    if (scope.exitsOnError && command.type === "Command") scope.ifFailed = undefined;
    if (command !== statements.at(-1)?.command) scope.settle();
    if (outcome.leaves && context.script !== undefined) break;
    // `exec` with no command redirects the rest of the shell.
    const last = outcome.succeeded;
    if (last?.program === "exec" && last.args.length === 0) {
      context = { ...context, stdin: last.stdin, stdout: last.stdout };
    }
  }
  context.scope.succeeded = before;
  return outcome;
}

function runBody(body: CompoundList, context: Context, changes: Partial<Context> = {}): Outcome {
  return runStatements(body.commands, nested(context, changes));
}

function runAndOr({ commands, operators }: AndOr, context: Context): Outcome {
  const { scope: outer, reading: { line: { holes } } } = context;
  const before = outer.succeeded;
  let outcome = run(commands[0]!, context);
  // Holds what happens only if every step so far has succeeded.
  let onSuccess: Scope | undefined;
  let staysTrue = outcome.truth === true;
  operators.forEach((operator, index) => {
    const next = commands[index + 1]!;
    if (isSettled(outcome.truth, context) && outcome.truth === (operator === "||")) return;
    if (operator === "&&") {
      if (!staysTrue) onSuccess ??= outer.child();
      const scope = onSuccess ?? outer;
      scope.succeeded = outcome.succeeded ?? scope.succeeded;
      const step = run(next, { ...given(outcome, true, context), scope });
      outcome = staysTrue ? step : { succeeded: step.succeeded };
      staysTrue &&= step.truth === true;
      return;
    }
    context.stdout.branches = true;
    const success = onSuccess ?? outer.child();
    const reached = success.folders;
    const succeeded = outcome.succeeded ?? success.succeeded;
    outer.join([success], false, holes);
    outer.settle();
    const rescue = outer.child();
    rescue.succeeded = before;
    const { leaves } = run(next, { ...given(outcome, false, context), scope: rescue });
    if (leaves) success.folders = reached;
    outer.join([leaves ? success : rescue], leaves === true, holes);
    outer.succeeded = before;
    outcome = leaves ? { succeeded } : {};
    [onSuccess, staysTrue] = [undefined, false];
  });
  if (onSuccess) outer.join([onSuccess], false, holes);
  outer.succeeded = before;
  return outcome;
}

function runPipeline({ commands, prefixes }: Pipeline, context: Context): Outcome {
  let stdin: Input = context.stdin;
  let outcome: Outcome = {};
  commands.forEach((command, index) => {
    const stdout = index === commands.length - 1 ? context.stdout : newStream("pipe");
    const scope = commands.length === 1 ? context.scope : context.scope.child();
    outcome = run(command, { ...context, scope, stdin, stdout });
    stdin = { kind: "stream", stream: stdout };
  });
  if (!prefixes.some(({ type }) => type === "Negation")) {
    return commands.length === 1 ? outcome : { succeeded: outcome.succeeded };
  }
  context.scope.settle();
  return negated(outcome);
}

function runIf(node: If, start: Context): Outcome {
  let context = start;
  const { scope: outer } = context;
  const branches: Scope[] = [];
  let [exhaustive, leaves] = [false, true];
  context.stdout.branches = true;
  for (const { clause, then } of [node, ...node.elif, { clause: undefined, then: node.else }]) {
    if (!then || exhaustive) break;
    const test = clause ? runBody(clause, context) : {};
    if (isSettled(test.truth, context) && !test.truth) continue;
    exhaustive = !clause || isSettled(test.truth, context);
    const scope = outer.child();
    scope.succeeded = test.succeeded ?? scope.succeeded;
    outer.settle();
    const body = runBody(then, given(test, true, context), { scope });
    context = given(test, false, context);
    if (body.leaves) continue;
    leaves = false;
    branches.push(scope);
  }
  outer.join(branches, exhaustive, context.reading.line.holes);
  return { leaves: exhaustive && leaves };
}

/** Runs bodies of which any one, or none, may run. */
function runPossibly(
  bodies: readonly CompoundList[],
  context: Context,
  exhaustive = false,
): Outcome {
  context.stdout.branches = true;
  const branches = bodies.flatMap((body) => {
    const scope = context.scope.child();
    return runBody(body, context, { scope }).leaves && !context.loop ? [] : [scope];
  });
  context.scope.join(branches, exhaustive, context.reading.line.holes);
  return { leaves: exhaustive && branches.length === 0 };
}

function inLoop(kind: Loop["kind"], node: { pos: number; end: number }, context: Context): Context {
  return {
    ...context,
    loop: { kind, text: context.source.slice(node.pos, node.end), outer: context.loop },
  };
}

function runFor(node: For | Select, outer: Context): void {
  const { holes } = outer.reading.line;
  const items = node.wordlist
    ? expandWords(node.wordlist, outer).map(({ text, glob }) =>
      glob ? holes.mint({ kind: "match", glob }) : text
    )
    : valuesOf("@", outer);
  const context = inLoop("for", node, outer);
  const size = node.body.end - node.body.pos;
  const isShort = items.length * size <= MAX_UNROLLED_CHARACTERS && !outer.loop?.outer &&
    !isFrugal(outer);
  const rounds = items.length === 0 ? [holes.opaque()] : isShort ? items : [holes.either(items)];
  for (const item of rounds) {
    spend(outer.reading, size);
    context.scope.assign(node.name.value, [item]);
    runPossibly([node.body], context);
  }
}

function runWhile(node: While, outer: Context): void {
  const context = inLoop(node.kind, node, outer);
  const { scope, reading: { line: { holes } } } = context;
  const { positional } = scope;
  // A loop that shifts sees each argument in turn as `$1`.
  if (positional && positional.length > 2 && /\bshift\b/.test(context.loop!.text)) {
    const any = holes.either(positional.slice(1));
    scope.positional = positional.map((value, index) => index === 0 ? value : any);
  }
  runBody(node.clause, context);
  runPossibly([node.body], context);
}

function run(node: PipelineNode | AndOr | CompoundList, context: Context): Outcome {
  switch (node.type) {
    case "Command":
      return runCommand(node, context);
    case "Pipeline":
      return runPipeline(node, context);
    case "AndOr":
      return runAndOr(node, context);
    case "If":
      return runIf(node, context);
    case "CompoundList":
      return runBody(node, context);
    case "BraceGroup":
      return runBody(node.body, context);
    case "Subshell":
      return {
        succeeded:
          context.scope.subshell((scope) => runBody(node.body, context, { scope })).succeeded,
      };
    case "Redirected": {
      const plumbing = applyRedirects(node.redirects, context);
      openRedirects(plumbing, node, context);
      return run(node.command, { ...context, stdin: plumbing.stdin, stdout: plumbing.stdout });
    }
    case "Case": {
      const { all, chosen } = chosenCases(node, context);
      const isDecided = chosen && isSettled(true, context);
      return runPossibly(isDecided ? chosen : all, context, isDecided && chosen.length > 0);
    }
    case "TestCommand":
      return doubleBracketOutcome(node.expression, context);
    case "For":
    case "Select":
      runFor(node, context);
      break;
    case "While":
      runWhile(node, context);
      break;
    case "ArithmeticFor":
      for (const part of [node.initialize, node.test, node.update]) {
        if (part) runSubstitutions(part, context);
      }
      runPossibly([node.body], inLoop("for", node, context));
      break;
    case "ArithmeticCommand":
      runSubstitutions(node, context);
      for (const [name] of node.body.matchAll(/[a-z_]\w*/gi)) {
        context.scope.assign(name, [context.reading.line.holes.mint({ kind: "number" })]);
      }
      break;
    case "Function":
      context.scope.define(node.name.value, { node, source: context.source });
      break;
    case "Coproc":
      run(node.body, nested(context, { scope: context.scope.child(), stdin: { kind: "closed" } }));
      break;
  }
  return {};
}

export function runScript(script: ParsedScript, context: Context): Outcome {
  for (const { message, pos } of script.errors ?? []) {
    // The parser skips what lies past its own limit, so that part would go unjudged.
    if (/\bdepth\b|\bnesting\b/i.test(message)) {
      throw new LimitError(`The command nests deeper than the limit of ${MAX_NESTING} levels`);
    }
    if (context.strict) context.reading.line.faults.push({ message, pos, source: context.source });
  }
  try {
    return runStatements(script.commands, context);
  } catch (error) {
    if (error instanceof AbortedExpansion) return { leaves: true };
    throw error;
  }
}

export function runFunction({ node, source }: Definition, context: Context): Outcome {
  spend(context.reading, node.end - node.pos);
  return run(node.body, nested(context, { source }));
}
