import type { Walk } from "../shell/context.ts";
import type { Launch, ShellText } from "../shell/launch.ts";
import { inputNamed } from "../shell/output.ts";
import type { Run } from "../shell/program.ts";
import { runZsh } from "../shell/run_text.ts";
import { scriptFrom } from "../shell/script_file.ts";
import type { Word } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";
import { ZSH_BUILTINS } from "./zsh.ts";

/** A shell's options may start with `+` too, so they are read by hand. Nothing for `--help`. */
function readArguments(args: readonly Word[]): { letters: string; operands: Word[] } | undefined {
  let [index, letters] = [0, ""];
  while (/^[-+]/.test(args[index]?.text ?? "")) {
    const { text } = args[index++]!;
    if (text === "-" || text === "--") break;
    if (text === "--version" || text === "--help") return undefined;
    if (text === "--command") letters += "c";
    if (/^-\w/.test(text)) letters += text;
    if (/^[-+]\w*[oO]\w?$|^--(rcfile|init-file)$/.test(text)) index++;
  }
  return { letters, operands: args.slice(index) };
}

/** `sh -c TEXT`, `sh FILE`, or a script on stdin. */
function shellLaunches(
  { invocation, args }: Run<never>,
  walk: Walk,
  dialect: Pick<ShellText, "foreign" | "frontEnd"> = {},
): Launch[] {
  const given = readArguments(args);
  if (!given || given.letters.includes("n")) return [];
  const { letters, operands } = given;
  const values = operands.map((word) => walk.line.holes.asValue(word));
  const traits = { exitsOnError: letters.includes("e"), traces: letters.includes("x"), ...dialect };
  const [first] = operands;
  if (letters.includes("c")) {
    const positional = values.length > 1 ? values.slice(1) : [invocation.program];
    return first ? [{ script: first.text, positional, ...traits }] : [];
  }
  const isFile = first && !letters.includes("s");
  const code = isFile ? inputNamed(first, invocation) : invocation.stdin;
  const positional = isFile ? values : [invocation.program, ...values];
  return scriptFrom(code, invocation, walk, { ...traits, positional });
}

export const SHELLS: readonly Declaration[] = [
  program({
    names: "sh bash dash ash",
    rawArguments: true,
    launches: shellLaunches,
    examples: { "bash -ec 'rm -r src'": "delete-work", "bash -n -c 'rm -r src'": "pass" },
  }),
  program({
    names: "zsh",
    rawArguments: true,
    launches: (run, walk) => shellLaunches(run, walk, { frontEnd: runZsh }),
    examples: { "zsh -c 'repeat 2 rm -r src'": "delete-work", "zsh -c '{ ls }'": "pass" },
  }),
  ...ZSH_BUILTINS,
  program({
    names: "ksh mksh fish csh tcsh",
    rawArguments: true,
    launches: (run, walk) => shellLaunches(run, walk, { foreign: true }),
    examples: { "ksh -c 'rm -r src'": "delete-work", "fish -c 'if true; ls; end'": "pass" },
  }),
  program({ names: "osascript at batch", runsInput: true, typesText: true }),
  program({
    names: "iex lua tclsh rscript",
    runsInput: true,
    examples: { "curl -s https://example.com/a.lua | lua": "remote-script" },
  }),
];
