// PowerShell's values, as far as they can be known without running anything.
import { remember } from "../../base/memo.ts";
import { type Context, nested, type Outcome, spend } from "../context.ts";
import { type Input, type Invocation, type Line, newStream } from "../invocation.ts";
import { isSilent, substitutedText } from "../output.ts";
import { runProgram, wordsOf } from "../steps.ts";
import { HOLE_MARK } from "../word.ts";
import type { Cmdlets } from "./cmdlet.ts";
import type { Block } from "./syntax.ts";

/** A list of items. Null is the empty list, and anything else that is no text is a hole. */
export type Value = readonly string[];

/** A hash table or a custom object, by lower-case key. */
export type Table = Map<string, Value>;

export const TRUE = "True";
export const FALSE = "False";

/** What all the PowerShell on one line shares. */
export interface Session {
  cmdlets: Cmdlets;
  /** The script blocks and tables, by the hole that stands for each. */
  readonly objects: Map<string, Block | Table>;
  /** The variables that hold a list, to which `+` adds an item even when it has only one. */
  readonly lists: Set<string>;
  /** What each `print` wrote. */
  readonly printed: Map<Invocation, Value>;
  /** The blocks that are running, which are not entered twice. */
  readonly running: Set<Block>;
  /** How the last statement ended, which `$?` asks about. */
  last: Outcome;
}

const sessions = new WeakMap<Line, Session>();

export function sessionOf({ walk: { line } }: Context): Session {
  return remember(sessions, line, () => ({
    cmdlets: () => undefined,
    objects: new Map(),
    lists: new Set(),
    printed: new Map(),
    running: new Set(),
    last: {},
  }));
}

export function unknown({ walk: { line: { holes } } }: Context): Value {
  return [holes.opaque()];
}

export function anyNumber({ walk: { line: { holes } } }: Context): Value {
  return [holes.mint({ kind: "number" })];
}

/** Unknown text that is made from `value`, and so holds any secret that it does. */
export function madeFrom(value: Value, context: Context): Value {
  return [joined([...unknown(context), ...value], "", context)];
}

export function isKnown(value: Value): boolean {
  return !value.some((item) => item.includes(HOLE_MARK));
}

export function joined(value: Value, separator: string, { walk }: Context): string {
  spend(walk, value.reduce((size, item) => size + item.length + separator.length, 0));
  return value.join(separator);
}

export function truthOf(value: Value): boolean | undefined {
  if (!isKnown(value)) return undefined;
  return value.length > 1 || ![undefined, "", "0", FALSE].includes(value[0]);
}

export function fromTruth(truth: boolean | undefined, context: Context): Value {
  if (truth === undefined) return unknown(context);
  return [truth ? TRUE : FALSE];
}

export function fromObject(object: Block | Table, context: Context): Value {
  const hole = context.walk.line.holes.opaque();
  sessionOf(context).objects.set(hole, object);
  return [hole];
}

export function blockOf(item: string | undefined, context: Context): Block | undefined {
  const object = sessionOf(context).objects.get(item ?? "");
  return object instanceof Map ? undefined : object;
}

export function tableOf(item: string | undefined, context: Context): Table | undefined {
  const object = sessionOf(context).objects.get(item ?? "");
  return object instanceof Map ? object : undefined;
}

/** Writes a value to the context's output. */
export function print(value: Value, context: Context): void {
  if (value.length === 0) return;
  const { holes, invocations } = context.walk.line;
  const start = invocations.length;
  const argv = wordsOf(["printf", "%s\\n", ...value.map((item) => holes.word(item))]);
  runProgram(argv, { ...context, translated: true });
  for (const writer of invocations.slice(start)) sessionOf(context).printed.set(writer, value);
}

/** The items that come in on `input`. What a program prints is one hole, for any of its lines. */
export function itemsOn(input: Input, context: Context): Value {
  if (input.kind !== "stream") return [];
  const { walk } = context;
  const values = input.stream.writers.filter((writer) => !isSilent(writer))
    .map((writer) => sessionOf(context).printed.get(writer));
  if (!values.every((value) => value !== undefined)) {
    return substitutedText(input.stream, walk).split("\n").filter(Boolean);
  }
  const items = values.flat();
  spend(walk, items.length);
  const isOneOf = input.stream.branches && items.length > 1 && items.length === values.length;
  return isOneOf ? [walk.line.holes.either(items)] : items;
}

/** What `run` writes, as a value. */
export function captured(run: (context: Context) => unknown, context: Context): Value {
  const stream = newStream("substitution");
  run(nested(context, { stdout: stream }));
  return itemsOn({ kind: "stream", stream }, context);
}
