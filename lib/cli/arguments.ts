import { parseArgs } from "@std/cli/parse-args";
import { InputError } from "../base/errors.ts";
import { excerpt, nearest } from "../base/text.ts";
import type { Arguments, Command, Flag } from "./command.ts";

export const HELP_FLAG: Flag = { name: "help", short: "h", help: "Show this help" };

export function misuse(command: Pick<Command, "name">, problem: string): InputError {
  return new InputError(`${problem}. See \`magus ${command.name} --help\`.`);
}

/**
 * Spells each flag as `--name=value`, refusing unknown ones. Left alone, the parser would take an
 * operand `true` for a switch's value, and a missing value for an empty one.
 */
function spelledOut(argv: readonly string[], command: Command, flags: readonly Flag[]): string[] {
  const spelled: string[] = [];
  for (let index = 0; index < argv.length; index++) {
    const arg = argv[index]!;
    if (arg === "--") return [...spelled, ...argv.slice(index)];
    const [, long, short, attached] = /^(?:--([^][^=]*)|-([^-]))(?:=?([^]*))?$/.exec(arg) ?? [];
    if (long === undefined && short === undefined) {
      spelled.push(arg);
      continue;
    }
    const flag = flags.find(({ name, short: letter }) =>
      long === undefined ? letter === short : name === long
    );
    if (!flag || (short && attached && !flag.value)) {
      const hint = long ? `; the nearest is --${nearest(long, flags.map(({ name }) => name))}` : "";
      throw misuse(command, `Unknown flag ${excerpt(long ? `--${long}` : arg, 40)}${hint}`);
    }
    const value = attached || (arg.includes("=") ? "" : flag.value ? argv[++index] : "true");
    // An empty list, as from an unset variable, would mean "no limit" to each flag that repeats.
    if (value === undefined || (value === "" && flag.repeats)) {
      throw misuse(command, `--${flag.name} needs a value`);
    }
    if (!flag.value && !/^(true|false)$/.test(value)) {
      throw misuse(command, `--${flag.name} takes no value`);
    }
    if (flag.choices && !flag.choices.includes(value)) {
      throw misuse(
        command,
        `--${flag.name} is "${excerpt(value, 40)}", and must be one of ${flag.choices.join(", ")}`,
      );
    }
    if (value !== "") spelled.push(`--${flag.name}=${value}`);
  }
  return spelled;
}

export function readArguments(argv: readonly string[], command: Command): Arguments {
  const flags = [...command.flags, HELP_FLAG];
  const names = (wanted: (flag: Flag) => unknown): string[] =>
    flags.filter(wanted).map(({ name }) => name);
  const parsed: Record<string, unknown> = parseArgs(spelledOut(argv, command, flags), {
    string: ["_", ...names(({ value }) => value)],
    boolean: names(({ value }) => !value),
    collect: names(({ repeats }) => repeats),
  });
  const values = (name: string): string[] => [parsed[name] ?? []].flat().map(String);
  return {
    operands: values("_"),
    has: (name) => parsed[name] !== false && values(name).length > 0,
    value: (name) => values(name).at(-1) ?? flags.find((flag) => flag.name === name)?.choices?.[0],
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
