// Python's argparse, so that what stands behind a flag which is not given is not a finding.
import type { Translator } from "../translator.ts";
import { ANYTHING, boolean, isKnown, list, NULL, record, string, type Value } from "../value.ts";
import { type Meaning, type Meanings } from "./call.ts";

/** A parser's items are its arguments: each has its names as items, and its settings as fields. */
function newParser(): Value {
  return { ...list([]), fields: new Map(), library: "parser" };
}

function namesOf(argument: Value): string[] {
  return argument.items!.map(({ text }) => text);
}

function setting(argument: Value, name: string): Value | undefined {
  return argument.fields!.get(name);
}

function destinationOf(argument: Value): string {
  const names = namesOf(argument);
  const name = names.find((name) => name.startsWith("--")) ?? names[0] ?? "";
  return setting(argument, "dest")?.text ?? name.replace(/^-+/, "").replaceAll("-", "_");
}

function converted(argument: Value, given: Value): Value {
  const type = setting(argument, "type");
  if (!type || type.library === "str") return given;
  return type.library?.endsWith("Path") ? { ...given, isPath: true } : ANYTHING;
}

/** The value of a switch that is given, or nothing for an option that takes one. */
function switchedTo(argument: Value): Value | undefined {
  const action = setting(argument, "action")?.text;
  if (action === undefined || action === "store") return undefined;
  return /^store_(true|false)$/.test(action) ? boolean(action === "store_true") : ANYTHING;
}

function defaultOf(argument: Value): Value {
  const given = setting(argument, "default");
  if (given) return given.type || given.items ? given : converted(argument, given);
  return setting(argument, "action")?.text === "store_false" ? boolean(true) : NULL;
}

/** Nothing when the program would only print its usage. */
function parse(parser: Value, words: Value[]): Value | undefined {
  const declared = parser.items!;
  const values = new Map(
    declared.map((argument) => [destinationOf(argument), defaultOf(argument)]),
  );
  const operands: Value[] = [];
  for (let word = words.shift(); word; word = words.shift()) {
    const [, flag, attached] = /^(-[^=]+)(?:=([^]*))?$/.exec(word.text) ?? [];
    const argument = flag && declared.find((each) => namesOf(each).includes(flag));
    if (flag === undefined) operands.push(word);
    else if (!argument) return flag === "-h" || flag === "--help" ? undefined : ANYTHING;
    else if (setting(argument, "nargs")) return ANYTHING;
    else {
      const value = switchedTo(argument) ??
        converted(argument, attached === undefined ? words.shift() ?? ANYTHING : string(attached));
      values.set(destinationOf(argument), value);
    }
  }
  for (const argument of declared.filter((each) => !namesOf(each)[0]?.startsWith("-"))) {
    const count = setting(argument, "nargs")?.text;
    const isSingle = count === undefined || count === "?";
    const taken = operands.splice(0, isSingle ? 1 : Infinity).map((word) =>
      converted(argument, word)
    );
    if (taken.length > 0) values.set(destinationOf(argument), isSingle ? taken[0]! : list(taken));
    else if (count === undefined || count === "+") return undefined;
  }
  return record([...values, ...parser.fields!], true);
}

function wordsOf(given: Value | undefined, translator: Translator): Value[] | undefined {
  const words = !given || given.type === "null" ? translator.args.slice(1) : given.items;
  return words?.every(isKnown) ? [...words] : undefined;
}

const declares: Meaning = ({ args: [parser, ...names], options }) => {
  parser?.items?.push({ ...list(names), fields: new Map(options.fields) });
};

export const ARGUMENT_PARSERS: Meanings = {
  "argparse.ArgumentParser": newParser,
  "parser.add_argument": declares,
  "parser.{add_argument_group,add_mutually_exclusive_group}": ({ args }) => args[0],
  "parser.add_subparsers"({ args: [parser], options }) {
    const fields = new Map([...options.fields ?? [], ["nargs", string("?")]]);
    parser?.items?.push({ ...list([string("subcommand")]), fields });
    return parser;
  },
  // The subcommand that is given adds to its parent, and any other to a parser that is never used.
  "parser.add_parser": ({ args: [parser, name] }, { args }) =>
    args.slice(1).some(({ text }) => text === name?.text) ? parser : newParser(),
  "parser.set_defaults"({ args: [parser], options }) {
    for (const [name, value] of options.fields ?? []) parser?.fields?.set(name, value);
  },
  "parser.parse_args"({ args: [parser, given], exit }, translator) {
    const words = wordsOf(given, translator);
    return words && parser?.items ? parse(parser, words) ?? exit() : ANYTHING;
  },
  "parser.error parser.exit": ({ exit }) => exit(),
};
