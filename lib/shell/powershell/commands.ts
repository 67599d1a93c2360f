// Finds what a command's name stands for, and runs that.
import type { Context, Outcome } from "../context.ts";
import { type Input } from "../invocation.ts";
import { textOf } from "../output.ts";
import type { Plumbing } from "../redirects.ts";
import { runScriptFile } from "../run_program.ts";
import { plumbed, recordAside, redirect, runAlternatives, runPiped, runProgram } from "../steps.ts";
import { argumentWord, pathWord } from "../windows.ts";
import type { Word } from "../word.ts";
import { callCmdlet, type Given, spelled } from "./cmdlet.ts";
import { evaluate } from "./evaluate.ts";
import type { Argument, Command, Output, Pipeline, Redirection } from "./syntax.ts";
import { blockOf, print, sessionOf, tableOf } from "./values.ts";
import { keyOf } from "./variables.ts";
import { callBlock, readScript, runBlock } from "./walk.ts";

const VERB_NOUN = /^[A-Z][a-zA-Z]+-[A-Z]\w+$/;

/** An array that is splatted may hold the names of parameters too. */
export function givenAsText(text: string): Given {
  const name = /^-([a-z]\w*)$/i.exec(text)?.[1];
  return name ? { name } : { value: [text] };
}

function evaluateArgument(argument: Argument, context: Context): Given[] {
  const value = argument.value && evaluate(argument.value, context);
  if (argument.type === "parameter") return [{ name: argument.name, value }];
  if (argument.type === "value") return [{ value }];
  const table = tableOf(value?.[0], context);
  return table
    ? [...table].map(([name, value]) => ({ name, value }))
    : value?.map(givenAsText) ?? [];
}

function plumbingOf(redirections: readonly Redirection[], context: Context): Plumbing {
  const plumbing: Plumbing = { stdin: context.stdin, stdout: context.stdout, redirects: [] };
  for (const redirection of redirections) {
    const [path = "nul"] = evaluate(redirection.target, context);
    const target = /^(nul|\/dev\/null)$/i.test(path) ? undefined : fileWord(path, context);
    redirect(plumbing, target, redirection, context);
  }
  return plumbing;
}

function atHome(text: string, { walk: { workspace } }: Context): string {
  return text.replace(/^~(?=[\\/]|$)/, () => workspace.home);
}

function fileWord(text: string, context: Context): Word {
  return pathWord(atHome(text, context), context.walk.line.holes, false);
}

/** A program gets a script block as its text. */
export function programWords(name: string, args: readonly string[], context: Context): Word[] {
  const { holes } = context.walk.line;
  const wordOf = (arg: string): Word => {
    const block = blockOf(arg, context);
    return block ? holes.word(block.text) : argumentWord(atHome(arg, context), holes);
  };
  return [fileWord(name, context), ...args.map(wordOf)];
}

function runFile(argv: Word[], args: Given[], run: typeof runBlock, context: Context): Outcome {
  const { scope: { folders }, walk } = context;
  for (const cwd of folders) {
    const via = recordAside(argv, context, cwd);
    const code: Input = via.code = { kind: "file", word: argv[0]!, cwd };
    const text = context.place === "here" ? textOf(code, walk) : undefined;
    via.wraps = text !== undefined;
    // What a script that cannot be read prints is unknown, and not nothing.
    if (!via.wraps) context.stdout.writers.push(via);
    runScriptFile(
      code,
      text,
      { ...context, via },
      (source, inner) => run(readScript(source, inner), args, inner),
    );
  }
  return {};
}

/** Runs a function, a script block, a cmdlet, a script or a program, in that order of choice. */
function runNamed(
  name: string,
  args: Given[],
  isDotSourced: boolean,
  plumbing: Plumbing,
  outer: Context,
): Outcome {
  const run = isDotSourced ? runBlock : callBlock;
  const defined = (drive: string): string | undefined =>
    outer.scope.variable(keyOf(`${drive}:${name}`))?.values[0];
  // A function that a branch defines is a choice between it and nothing.
  const holes = outer.walk.line.holes;
  const meant = defined("function") ?? name;
  const block = [meant, ...holes.firstChoice(holes.word(meant))?.values ?? []]
    .map((item) => blockOf(item, outer)).find(Boolean);
  if (block) return run(block, args, plumbed(plumbing, outer));

  const target = defined("alias") ?? name;
  const cmdlet = sessionOf(outer).cmdlets(
    target.toLowerCase().replace(/^microsoft\.[\w.]+\\/, ""),
    args,
  );
  if (cmdlet) return callCmdlet(cmdlet, args, plumbed(plumbing, outer));

  const argv = programWords(target, spelled(args), outer);
  if (/\.ps1$/i.test(target)) return runFile(argv, args, run, plumbed(plumbing, outer));
  const context = { ...outer, stdin: plumbing.stdin, stdout: plumbing.stdout };
  // A cmdlet that magus does not know may well run the blocks that it is given.
  const blocks = VERB_NOUN.test(target)
    ? spelled(args).flatMap((arg) => blockOf(arg, outer) ?? [])
    : [];
  for (const each of blocks) runAlternatives([(inner) => runBlock(each, [], inner)], context);
  return runProgram(argv, context, plumbing.redirects);
}

function runElement(element: Command | Output, context: Context): Outcome {
  // What is piped to a command does not reach the commands among its arguments.
  const beside: Context = context.stdin.kind === "stream"
    ? { ...context, stdin: { kind: "closed" } }
    : context;
  if (element.type === "output") {
    const value = evaluate(element.value, beside);
    print(value, plumbed(plumbingOf(element.redirections, context), context));
    return {};
  }
  const [name = ""] = evaluate(element.name, beside);
  const args = element.args.flatMap((argument) => evaluateArgument(argument, beside));
  const plumbing = plumbingOf(element.redirections, context);
  return runNamed(name, args, element.isDotSourced, plumbing, context);
}

export function runPipeline({ elements }: Pipeline, context: Context): Outcome {
  return runPiped(elements.map((element) => (inner) => runElement(element, inner)), context);
}
