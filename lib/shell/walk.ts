import type { AndOr, CompoundList, ParsedScript, Pipeline, PipelineNode, Statement } from "unbash";
import { LimitError } from "../base/errors.ts";
import { MAX_NESTING } from "../base/limits.ts";
import { runAndOr, runIf, runPossibly } from "./branches.ts";
import { chosenCases, doubleBracketOutcome, negated } from "./conditions.ts";
import { type Context, nested, type Outcome, spend } from "./context.ts";
import { runSubstitutions } from "./expand.ts";
import { type Input, newStream } from "./invocation.ts";
import { inLoop, runFor, runWhile } from "./loops.ts";
import { AbortedExpansion } from "./parameters.ts";
import { applyRedirects } from "./redirects.ts";
import type { Definition } from "./scope.ts";
import { openRedirects, runCommand } from "./simple_command.ts";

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

export function runBody(
  body: CompoundList,
  context: Context,
  changes: Partial<Context> = {},
): Outcome {
  return runStatements(body.commands, nested(context, changes));
}

function runPipeline({ commands, prefixes }: Pipeline, context: Context): Outcome {
  let stdin: Input = context.stdin;
  let outcome: Outcome = {};
  commands.forEach((command, index) => {
    const isLast = index === commands.length - 1;
    const stdout = isLast ? context.stdout : newStream("pipe");
    // zsh runs the last command itself, so `... | read x` sets its variable.
    const staysHere = commands.length === 1 || (isLast && context.scope.isZsh);
    const scope = staysHere ? context.scope : context.scope.child();
    outcome = run(command, { ...context, scope, stdin, stdout });
    stdin = { kind: "stream", stream: stdout };
  });
  if (!prefixes.some(({ type }) => type === "Negation")) {
    return commands.length === 1 ? outcome : { succeeded: outcome.succeeded };
  }
  context.scope.settle();
  return negated(outcome);
}

export function run(node: PipelineNode | AndOr | CompoundList, context: Context): Outcome {
  const { waitingReaders } = context.walk;
  const earlier = waitingReaders.length;
  const outcome = runNode(node, context);
  for (const reader of waitingReaders.splice(earlier)) reader();
  return outcome;
}

function runNode(node: PipelineNode | AndOr | CompoundList, context: Context): Outcome {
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
      const { bodies, exhaustive } = chosenCases(node, context);
      return runPossibly(bodies, context, exhaustive);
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
        context.scope.assign(name, [context.walk.line.holes.mint({ kind: "number" })]);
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
    if (context.strict) context.walk.line.faults.push({ message, pos, source: context.source });
  }
  try {
    return runStatements(script.commands, context);
  } catch (error) {
    if (error instanceof AbortedExpansion) return { leaves: true };
    throw error;
  }
}

export function runFunction({ node, source }: Definition, context: Context): Outcome {
  spend(context.walk, node.end - node.pos);
  return run(node.body, nested(context, { source }));
}
