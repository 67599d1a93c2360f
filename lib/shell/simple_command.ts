import type { Assignment, Command, Word as WordNode } from "unbash";
import { words } from "../base/text.ts";
import { builtinOf } from "./builtins.ts";
import { callAlias, callFunction } from "./calls.ts";
import { spellingsOf, turnsOnChoice } from "./choices.ts";
import { type Context, type Outcome, readsPartsOnce, spend } from "./context.ts";
import { expandText, expandWords } from "./expand.ts";
import type { Environment, Span } from "./invocation.ts";
import { launch, record } from "./run_program.ts";
import { AbortedExpansion, valuesOf } from "./parameters.ts";
import { applyRedirects, type Plumbing } from "./redirects.ts";
import { runOf } from "./run.ts";
import { type Holes, literal, startsUnknown, type Word } from "./word.ts";

function assignedValues(
  { name, value, append, index }: Assignment,
  context: Context,
): readonly string[] {
  const before = append || index ? valuesOf(name, context) : [];
  const subscript = index && expandText(index, context);
  const { arrays, isZsh } = context.scope;
  if (value.type === "ArrayValue" || index) arrays.add(name);
  else if (!append) arrays.delete(name);
  if (value.type === "ArrayValue") {
    const { holes } = context.walk.line;
    const items = expandWords(value.elements, context);
    spend(context.walk, before.length);
    return [
      ...before,
      ...items.map((item) => holes.asValue(item)),
    ];
  }
  const text = expandText(value, context);
  spend(context.walk, before.length + (before[0]?.length ?? 0));
  if (!index && !(isZsh && arrays.has(name))) return [(before[0] ?? "") + text];
  const place = Number(subscript) - (isZsh ? 1 : 0);
  return place in before ? before.with(place, text) : [...before, text];
}

function spanOf(node: Span, { source, walk }: Context): Span | undefined {
  return source === walk.line.source ? { pos: node.pos, end: node.end } : undefined;
}

/** Records redirections that belong to no program: `> file`, or those around a group. */
export function openRedirects(plumbing: Plumbing, node: Span, context: Context): void {
  if (plumbing.redirects.length === 0) return;
  const { folders, env } = context.scope;
  for (const cwd of folders) {
    record({ argv: [literal(":")], cwd, env, span: spanOf(node, context), plumbing }, context);
  }
}

/**
 * On the line, `src/$name` is judged by all that it might match. A task is never stopped on such a
 * guess, so there the whole operand is unknown.
 */
function asTaskOperand(word: Word, holes: Holes): Word {
  const isGuess = word.origins.some(({ kind }) =>
    kind === "variable" || kind === "output" || kind === "opaque"
  );
  const isPath = !startsUnknown(word.text) && !/^-|[\s=:]/.test(word.text);
  return isGuess && isPath ? holes.word(holes.opaque() + word.text) : word;
}

/**
 * zsh finds no command for `$run` when that holds `rm -r`, so nothing is lost by splitting it as
 * bash does, and the line is still judged if the shell was mistaken.
 */
function withNameSplit(argv: Word[], name: WordNode | undefined, context: Context): Word[] {
  if (!context.scope.isZsh || !/^[^"'\\]*\$/.test(name?.text ?? "")) return argv;
  const [first, ...rest] = argv;
  if (!first) return argv;
  return [...words(first.text).map((text) => context.walk.line.holes.word(text)), ...rest];
}

function runExpanded(node: Command, context: Context): Outcome {
  const { scope, walk: { line } } = context;
  let argv: Word[] = [];
  const declared = new Map<string, readonly string[]>();
  const pending: WordNode[] = node.name ? [node.name] : [];
  const flush = (): void => {
    for (const word of expandWords(pending.splice(0), context)) {
      argv.push(context.task && argv.length > 0 ? asTaskOperand(word, line.holes) : word);
    }
  };
  for (const arg of node.args) {
    if (arg.type === "Word") {
      pending.push(arg);
      continue;
    }
    flush();
    const values = assignedValues(arg, context);
    declared.set(arg.name, values);
    argv.push(line.holes.word(`${arg.name}=${values.join(" ")}`));
  }
  flush();
  argv = withNameSplit(argv, node.name, context);

  const before = line.invocations.length;
  let env: Environment | undefined = scope.env;
  const isCall = argv.length > 0 && (argv[0]!.text === "eval" || scope.definition(argv[0]!.text));
  for (const item of node.prefix) {
    if (item.type !== "Assignment") continue;
    const values = assignedValues(item, context);
    if (argv.length === 0 || isCall) scope.assign(item.name, values);
    env = { name: item.name, value: values[0], rest: env };
  }

  const plumbing = applyRedirects(node.redirects, context);
  if (argv.length === 0) {
    // `$(< file)` reads the file as `cat` would.
    if (plumbing.stdin.kind !== "file" || node.prefix.length !== 1) {
      openRedirects(plumbing, node, context);
      const ran = line.invocations.slice(before);
      return ran.map(runOf).every(({ options, declaration }) => options.holds(declaration.succeeds))
        ? { truth: true }
        : {};
    }
    argv.push(literal("cat"));
  }

  const redirected = plumbing.stdin === context.stdin && plumbing.stdout === context.stdout
    ? context
    : { ...context, stdin: plumbing.stdin, stdout: plumbing.stdout };
  const called = callFunction(argv, redirected) ?? callAlias(argv, redirected);
  if (called) {
    openRedirects(plumbing, node, context);
    return called;
  }

  const span = spanOf(node, context);
  const builtin = builtinOf(argv);
  if (builtin) {
    const invocation = record(
      { argv: builtin.argv, cwd: scope.folders[0], env, span, plumbing },
      context,
    );
    return { succeeded: invocation, ...builtin.run(invocation, redirected, declared) };
  }
  const spellings = turnsOnChoice(argv) && !readsPartsOnce(context)
    ? spellingsOf(argv, line.holes)
    : [argv];
  if (spellings.length === 1 && scope.folders.length === 1) {
    return launch({ argv: spellings[0]!, cwd: scope.folders[0], env, span, plumbing }, context);
  }
  plumbing.stdout.branches = true;
  for (const cwd of scope.folders) {
    for (const spelling of spellings) {
      launch({ argv: spelling, cwd, env, span, plumbing }, context);
    }
  }
  return {};
}

export function runCommand(node: Command, context: Context): Outcome {
  try {
    return runExpanded(node, context);
  } catch (error) {
    if (error instanceof AbortedExpansion) return {};
    throw error;
  }
}
