import { basename } from "@std/path";
import { pathMatcher, textMatcher } from "../../base/glob.ts";
import type { CommandRule } from "../../policy/policy.ts";
import { gitCommand } from "../../programs/git/command.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { pathOf } from "../../shell/output.ts";
import { runOf, subcommandNamed } from "../../shell/run.ts";
import { textsOf, type Word } from "../../shell/word.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Call } from "../call.ts";
import { argumentTest } from "./arguments.ts";

/** Whether a word names the rule's program: by its name, or by its path from the workspace's root. */
function namesProgram(
  workspace: Workspace,
  program: string,
  word: Word,
  { cwd }: Invocation,
): boolean {
  if (!program.includes("/")) return textMatcher(program, true)(basename(word.text));
  const wanted = workspace.expandHome(program).replace(/^\.\//, "");
  const path = pathOf(word, cwd) ?? word.text.replace(/^\.\//, "");
  return [path, workspace.relative(path) ?? path].some(pathMatcher(wanted));
}

/** The arguments that the rule's program gets, when this invocation runs it. */
function argumentsTo(
  { workspace }: Call,
  program: string,
  invocation: Invocation,
): readonly Word[] | undefined {
  const { name, args, code } = invocation;
  // A rule may name a program by the alias that people type.
  const names = [invocation.program, basename(name.text).toLowerCase()];
  if (names.includes(program.toLowerCase())) return args;
  if (!/[/*?[{.]/.test(program)) return undefined;
  if (namesProgram(workspace, program, name, invocation)) return args;
  // `bash deploy.sh` and `python manage.py` run the file as well.
  const isScript = code?.kind === "file" && namesProgram(workspace, program, code.word, invocation);
  return isScript ? args.slice(args.indexOf(code.word) + 1) : undefined;
}

/** git's arguments less its messages; nothing when the rule is about another subcommand. */
function gitArguments(git: Invocation, patterns: readonly string[]): Word[] | undefined {
  const { subcommand, globals } = gitCommand(git);
  const named = patterns.filter((pattern) => subcommandNamed(git.declaration, pattern));
  if (named.length > 0 && !named.includes(subcommand)) return undefined;
  const messages = runOf(git).options.values("message");
  // In a rule about a subcommand, `-C` and `-p` are the subcommand's options and not git's own.
  return git.args.slice(named.length > 0 ? globals.length : 0)
    .filter((word) => !messages.includes(word));
}

type Pattern = Pick<CommandRule, "program" | "args" | "except">;

export function matchesInvocation(
  { program, args = [], except = [] }: Pattern,
  invocation: Invocation,
  call: Call,
): boolean {
  let given = argumentsTo(call, program, invocation);
  if (given && invocation.program === "git") given = gitArguments(invocation, args);
  if (!given) return false;
  const has = argumentTest(invocation.declaration.singleDash === true, textsOf(given));
  return args.every(has) && !except.some(has);
}

export function matchesCommand(pattern: Pattern, call: Call): boolean {
  return call.line.invocations.some((invocation) => matchesInvocation(pattern, invocation, call));
}
