// zsh's `${...}`: flags, nesting, subscripts and modifiers. The operators that bash has too are
// left to ../parameters.ts.
import { parse, type Word as WordNode } from "unbash";
import { fnmatchMatcher } from "../../base/glob.ts";
import { type Context, nested, spend } from "../context.ts";
import { expandPattern, expandText, expandWords, operandReader } from "../expand.ts";
import { applyOperation, valuesOf } from "../parameters.ts";
import { HOLE_MARK } from "../word.ts";
import { Cursor } from "./cursor.ts";
import { modified, MODIFIER } from "./modifiers.ts";

interface Value {
  readonly values: readonly string[];
  readonly isArray: boolean;
}

export interface Expansion extends Value {
  /** With `~`, wildcards in the values are live. */
  readonly globs: boolean;
}

/** Each flag's letter, with its argument if it takes one. */
type Flags = ReadonlyMap<string, string>;

const FLAG = /[sj](?:\([^)]*\)|\[[^\]]*\]|\{[^}]*\}|(\W).*?\1)|[^)]/y;
const SEPARATORS: Readonly<Record<string, [flag: string, separator: string]>> = {
  f: ["s", "\n"],
  F: ["j", "\n"],
  0: ["s", "\0"],
};
const KNOWN_FLAGS = "@sjpuUoOLMPqQzv";

function scalar(value: string): Value {
  return { values: [value], isArray: false };
}

function unknown({ walk }: Context): Value {
  return scalar(walk.line.holes.opaque());
}

/** Parses a piece of an expansion as a word of its own. */
function wordIn(text: string, outer: Context): [WordNode | undefined, Context] {
  const source = `: ${text}`;
  spend(outer.walk, source.length);
  const command = parse(source).commands[0]?.command;
  const word = command?.type === "Command" ? command.args[0] : undefined;
  return [word?.type === "Word" ? word : undefined, nested(outer, { source })];
}

function readFlags(cursor: Cursor): Flags {
  const flags = new Map<string, string>();
  if (!cursor.take(/\(/y)) return flags;
  for (let flag = cursor.take(FLAG); flag; flag = cursor.take(FLAG)) {
    const argument = flag.slice(2, -1);
    const text = flags.has("p") ? argument.replace("\\n", "\n").replace("\\t", "\t") : argument;
    flags.set(...SEPARATORS[flag] ?? [flag[0]!, text]);
  }
  cursor.take(/\)/y);
  return flags;
}

function variable(name: string, context: Context): Value {
  const values = valuesOf(name === "argv" ? "@" : name, context);
  const isArray = /^(@|\*|argv)$/.test(name) || context.scope.arrays.has(name);
  return isArray ? { values, isArray } : { values: values.slice(0, 1), isArray };
}

/** What is expanded: a variable, or another expansion. */
function readSubject(cursor: Cursor, quoted: boolean, outer: Context): Value {
  if (!cursor.peek(/"|\$[({]/y)) {
    const name = cursor.take(/\w+|[@*#?$!]/y);
    return name ? variable(name, outer) : scalar("");
  }
  const [word, context] = wordIn(`\${_:-${cursor.source.slice(cursor.pos)}}`, outer);
  const [whole] = word?.parts ?? [];
  const operation = whole?.type === "ParameterExpansion" ? whole.operation : undefined;
  const operand = operation?.type === "Default" ? operation.operand : undefined;
  const part = operand?.parts?.[0];
  if (!part) return unknown(context);
  cursor.pos += part.text.length;
  if (part.type === "ParameterExpansion") return expandZshParameter(part.text, quoted, context);
  const subject = { ...part, type: "Word", value: part.text, parts: [part] } as const;
  if (quoted || part.type === "DoubleQuoted") return scalar(expandText(subject, context));
  return { values: expandWords([subject], context).map(({ text }) => text), isArray: true };
}

/** Subscripts count from 1, or back from -1. Those of a scalar pick characters. */
function subscripted({ values, isArray }: Value, subscript: string, outer: Context): Value {
  const [word, context] = wordIn(`"${subscript}"`, outer);
  const [, first, last] = /^(-?\d+)(?:,(-?\d+))?$/.exec(word ? expandText(word, context) : "") ??
    [];
  // An unknown value may be a whole list, and stands for any item of it already.
  if (values.some((value) => value.includes(HOLE_MARK)) || (isArray && first === undefined)) {
    return scalar(context.walk.line.holes.either(values.length > 0 ? values : [""]));
  }
  if (first === undefined) return unknown(context);
  const items = isArray ? values : [...values[0] ?? ""];
  const place = (text: string): number => Number(text) + (text[0] === "-" ? items.length + 1 : 0);
  const picked = items.slice(Math.max(place(first) - 1, 0), Math.max(place(last ?? first), 0));
  return isArray && last ? { values: picked, isArray } : scalar(picked.join(""));
}

/** `:#pattern` drops the values that match, or with the flag `M` the others. */
function filtered(value: Value, pattern: string, keeps: boolean, outer: Context): Value {
  const [word, context] = wordIn(pattern, outer);
  const glob = word ? expandPattern(word, context) : "";
  if (glob.includes(HOLE_MARK) || /[( ]/.test(pattern)) return value;
  const matches = fnmatchMatcher(glob);
  const values = value.values.filter((each) => each.includes(HOLE_MARK) || matches(each) === keeps);
  return { ...value, values };
}

function operated(value: Value, name: string, rest: string, flags: Flags, outer: Context): Value {
  if (rest === "") return value;
  if (rest.startsWith(":#")) return filtered(value, rest.slice(2), flags.has("M"), outer);
  const [word, context] = wordIn(`\${${name}${value.isArray ? "[@]" : ""}${rest}}`, outer);
  const [part] = word?.parts ?? [];
  if (part?.type !== "ParameterExpansion") return unknown(context);
  const isSet = value.values.length > 0;
  const values = applyOperation(part, value.values, isSet, context, operandReader(context));
  return flags.has("M") ? unknown(context) : { ...value, values };
}

function withFlags(value: Value, flags: Flags, splitsWords: boolean, context: Context): Value {
  let { values, isArray } = value;
  if ([...flags.keys()].some((flag) => !KNOWN_FLAGS.includes(flag))) return unknown(context);
  if (flags.has("j")) [values, isArray] = [[values.join(flags.get("j"))], false];
  const separator = flags.get("s") ?? (splitsWords || flags.has("z") ? /\s+/ : undefined);
  if (separator === "" && values.join().includes(HOLE_MARK)) return unknown(context);
  if (separator !== undefined) {
    [values, isArray] = [values.flatMap((each) => each.split(separator)), true];
    if (!flags.has("@")) values = values.filter((each) => each !== "");
  }
  if (flags.has("U")) values = values.map((each) => modified(each, "u", context));
  if (flags.has("L")) values = values.map((each) => modified(each, "l", context));
  if (flags.has("u")) values = [...new Set(values)];
  if (flags.has("o")) values = values.toSorted();
  if (flags.has("O")) values = values.toSorted().reverse();
  return { values, isArray };
}

/** The values of the expansion `text`, which has its `${` and `}`. */
export function expandZshParameter(text: string, quoted: boolean, context: Context): Expansion {
  const { holes } = context.walk.line;
  const cursor = new Cursor(text.slice(2, -1));
  // The usual way for a script to learn its own path.
  if (/^\(%\):-%[xN]$/.test(cursor.source) && context.script) {
    return { ...scalar(context.script), globs: false };
  }
  const flags = readFlags(cursor);
  const marks = cursor.take(/[=~^]*(?:[#+](?=[\w$@*"]))?/y)!;
  const name = cursor.peek(/[a-z_]\w*/iy) ?? "_";
  let staysApart = flags.has("@") || cursor.peek(/@/y) !== undefined;
  const isArguments = cursor.peek(/[@*]/y) !== undefined;
  let value = readSubject(cursor, quoted, context);
  if (flags.has("P")) {
    const [target = ""] = value.values;
    value = /^\w+$/.test(target) ? variable(target, context) : unknown(context);
  }
  for (let subscript; (subscript = cursor.take(/\[(?:[^[\]]|\[[^[\]]*\])*\]/y));) {
    if (subscript === "[@]") staysApart = true;
    else if (subscript !== "[*]") value = subscripted(value, subscript.slice(1, -1), context);
  }
  const range = value.isArray ? cursor.take(/:\d+(?::\d+)?$/y) : undefined;
  if (range) {
    // An offset counts from 0, which among the arguments is `$0`.
    const [, offset = 0, length = Infinity] = range.split(":").map(Number);
    const first = isArguments ? Math.max(offset - 1, 0) : offset;
    value = { ...value, values: value.values.slice(first, first + length) };
  }
  const isCounted = /[#+]/.test(marks);
  if (quoted && value.isArray && !staysApart && !isCounted) {
    value = scalar(value.values.join(flags.get("j") ?? " "));
  }
  for (let modifier; (modifier = cursor.take(MODIFIER)?.slice(1));) {
    const letters = modifier;
    spend(context.walk, value.values.join().length);
    value = { ...value, values: value.values.map((each) => modified(each, letters, context)) };
  }
  value = operated(value, name, cursor.source.slice(cursor.pos), flags, context);
  value = withFlags(value, flags, marks.includes("="), context);
  if (isCounted) value = scalar(holes.mint({ kind: "number" }));
  // `${^list}/x` repeats the word for each item.
  if (marks.includes("^") && value.values.length > 0) value = scalar(holes.either(value.values));
  return { ...value, globs: marks.includes("~") };
}
