import { basename } from "@std/path";
import { words } from "../base/text.ts";
import { forShell, UNKNOWN } from "./unknown.ts";

const POSIX_SHELL = /^(ba|da|k|z)?sh$/;
const SCRIPT_END = "MAGUS_SCRIPT_END";

/** One shell word, whose gaps stay variables. A quoting library would make them literal. */
export function shellWord(text: string): string {
  if (/^[\w@%+=:,./-]+$/.test(text)) return text;
  const quoted = `'${text.replaceAll("'", "'\\''")}'`;
  return quoted.replaceAll(UNKNOWN, `'"${UNKNOWN}"'`)
    .replace(/\0\{\w+\}/g, (variable) => `'"${forShell(variable)}"'`);
}

export function withArguments(command: string, args: readonly string[]): string {
  return args.length === 0 ? command : [command.trimEnd(), ...args.map(shellWord)].join(" ");
}

/** A script as shell text. One in another language becomes its interpreter's input. */
export function runBy(interpreter: string | undefined, script: string): string {
  const program = words(interpreter ?? "sh").map((word) => basename(word))
    .find((word) => word !== "env" && !word.startsWith("-")) ?? "sh";
  if (POSIX_SHELL.test(program)) return script;
  return `${shellWord(program)} <<'${SCRIPT_END}'\n${script}\n${SCRIPT_END}`;
}

export function shebangOf(script: string): string | undefined {
  return /^#!(.*)/.exec(script)?.[1];
}
