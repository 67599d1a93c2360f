import { parseArgs } from "@std/cli/parse-args";
import { InputError } from "../base/errors.ts";
import { excerpt, nearest } from "../base/text.ts";
import type { Arguments, Command, Flag } from "./command.ts";

export const HELP_FLAG: Flag = { name: "help", short: "h", help: "Show this help" };

/** Put before a word that the parser must take as plain text. No real argument holds it. */
const ESCAPE = "\0";
const BOOLEAN = /^(true|false)$/;

export function misuse(command: Pick<Command, "name">, problem: string): InputError {
  return new InputError(`${problem}. See \`magus ${command.name} --help\`.`);
}

function isSpelled({ name, short }: Flag, arg: string | undefined): boolean {
  return arg === `--${name}` || (short !== undefined && arg === `-${short}`);
}

/**
 * Left alone, `@std/cli` would miss the value in `--grep -rf`, `--session ""` and `-ojson`, and
 * would take the command in `--renders-ask true` for the switch's value.
 */
function escaped(argv: readonly string[], valued: readonly Flag[]): string[] {
  const words: string[] = [];
  for (const [index, arg] of argv.entries()) {
    if (BOOLEAN.test(arg) || valued.some((flag) => isSpelled(flag, words.at(-1)))) {
      words.push(ESCAPE + arg);
    } else if (arg === "--") return [...words, ...argv.slice(index)];
    else if (arg.length > 2 && valued.some((flag) => isSpelled(flag, arg.slice(0, 2)))) {
      words.push(arg.slice(0, 2), ESCAPE + arg.slice(2).replace(/^=/, ""));
    } else words.push(arg);
  }
  return words;
}

function unknownFlag(arg: string, flags: readonly Flag[]): string {
  const long = /^--(.[^=]*)/s.exec(arg)?.[1];
  if (long === undefined) return `Unknown flag ${excerpt(arg, 40)}`;
  const hint = nearest(long, flags.map(({ name }) => name));
  return `Unknown flag ${excerpt(`--${long}`, 40)}; the nearest is --${hint}`;
}

/** What is wrong with a flag's values, given the words that stand before any `--`. */
function problemWith(flag: Flag, values: string[], words: string[]): string | undefined {
  if (!flag.value) {
    const prefix = `--${flag.name}=`;
    const hasValue = (word: string): boolean =>
      word.startsWith(prefix) && !BOOLEAN.test(word.slice(prefix.length));
    return words.some(hasValue) ? "takes no value" : undefined;
  }
  // An empty list, as from an unset variable, would mean "no limit" to each flag that repeats.
  if (isSpelled(flag, words.at(-1)) || (flag.repeats && values.includes(""))) {
    return "needs a value";
  }
  const { choices } = flag;
  const wrong = values.find((value) => choices && !choices.includes(value));
  if (wrong === undefined) return undefined;
  return `is "${excerpt(wrong, 40)}", and must be one of ${choices?.join(", ")}`;
}

export function readArguments(argv: readonly string[], command: Command): Arguments {
  const flags = [...command.flags, HELP_FLAG];
  const valued = flags.filter(({ value }) => value);
  const words = escaped(argv, valued);
  const operands: string[] = [];
  const parsed: Record<string, unknown> = parseArgs(words, {
    boolean: flags.filter(({ value }) => !value).map(({ name }) => name),
    string: valued.map(({ name }) => name),
    collect: valued.map(({ name }) => name),
    alias: Object.fromEntries(flags.flatMap(({ name, short }) => short ? [[name, short]] : [])),
    "--": true,
    // Operands come here too, as they were typed: in `_`, 007 would be a number.
    unknown(arg: string, key?: string): boolean {
      if (key !== undefined) throw misuse(command, unknownFlag(arg, flags));
      operands.push(arg.replace(ESCAPE, ""));
      return false;
    },
  });
  const given = (name: string): string[] =>
    [parsed[name] || []].flat().map((value) => String(value).replace(ESCAPE, ""));
  const flagWords = words.includes("--") ? words.slice(0, words.indexOf("--")) : words;
  for (const flag of flags) {
    const problem = problemWith(flag, given(flag.name), flagWords);
    if (problem) throw misuse(command, `--${flag.name} ${problem}`);
  }
  const flagNamed = (name: string): Flag | undefined => flags.find((flag) => flag.name === name);
  const values = (name: string): string[] =>
    given(name).filter(Boolean).slice(flagNamed(name)?.repeats ? 0 : -1);
  return {
    operands: [...operands, ...given("--")],
    has: (name) => values(name).length > 0,
    value: (name) => values(name).at(-1) ?? flagNamed(name)?.choices?.[0],
    values,
  };
}

export function checkOperands({ operands }: Arguments, command: Command): void {
  const expected = command.operands?.split(" ") ?? [];
  const missing = expected.filter((operand) => operand.startsWith("<"))[operands.length];
  if (missing) throw misuse(command, `Missing ${missing}`);
  if (operands.length > expected.length && !command.operands?.endsWith("...")) {
    const hint = expected.length > 0 ? ", so quote an argument that has spaces" : "";
    throw misuse(
      command,
      `Unexpected argument "${excerpt(operands[expected.length]!, 40)}"${hint}`,
    );
  }
}
