import { type Context, spend } from "../context.ts";
import { isOneHole } from "../word.ts";
import {
  anyNumber,
  fromTruth,
  isKnown,
  joined,
  madeFrom,
  truthOf,
  unknown,
  type Value,
} from "./values.ts";

function isNumeric([item = ""]: Value, { walk: { line: { holes } } }: Context): boolean {
  return isOneHole(item) ? holes.originOf(item).kind === "number" : /^\d[\d.]*$/.test(item);
}

/** The text that a regular expression matches, when it matches only one. No pattern is ever run. */
export function plainText(pattern: string): string | undefined {
  const isPlain = !/[\\.*+?()[\]{}|^$]/.test(pattern.replace(/\\\W/g, ""));
  return isPlain ? pattern.replace(/\\(\W)/g, "$1") : undefined;
}

export function replaced(
  value: Value,
  old: string | undefined,
  by: string,
  context: Context,
): Value {
  // Turning a path's slashes changes nothing that matters here.
  if (old !== undefined && /^[\\/]$/.test(old) && /^[\\/]$/.test(by)) return value;
  if (!old || !isKnown([...value, old])) return madeFrom(value, context);
  return value.map((item) => joined(item.split(old), by, context));
}

/** Cutting unknown `NAME=value` lines at the `=` gives a first item with no secret in it. */
export function split(value: Value, separator: string | undefined, context: Context): Value {
  if (separator && isKnown([...value, separator])) {
    spend(context.walk, value.join().length);
    return value.flatMap((item) => item.split(separator));
  }
  const rest = madeFrom(value, context);
  return separator === "=" ? [...unknown(context), ...rest] : rest;
}

function formatted([format = ""]: Value, args: Value, context: Context): Value {
  const parts = format.split(/\{(\d+)[^{}]*\}/);
  const filled = parts.map((part, index) =>
    index % 2 === 0 ? part : args[Number(part)] ?? unknown(context)[0]!
  );
  return [joined(filled, "", context)];
}

function isEqual(left: Value, right: Value): boolean | undefined {
  if (!isKnown([...left, ...right]) || left.length > 1) return undefined;
  return left.join().toLowerCase() === right.join().toLowerCase();
}

function logical(stopsOn: boolean, operands: Value[]): boolean | undefined {
  const truths = operands.map(truthOf);
  if (truths.includes(stopsOn)) return stopsOn;
  return truths.includes(undefined) ? undefined : !stopsOn;
}

export function negation(truth: boolean | undefined): boolean | undefined {
  return truth === undefined ? undefined : !truth;
}

/** `left operator right`. `isList` says that `left` is a list, however few items it has. */
export function applied(
  left: Value,
  operator: string,
  right: Value,
  isList: boolean,
  context: Context,
): Value {
  const [first = "", second = ""] = right;
  switch (operator.replace(/^-[ci](?=eq|ne|replace|split)/, "-")) {
    case "+":
      spend(context.walk, left.length);
      if (isList || left.length !== 1) return [...left, ...right];
      return isNumeric(left, context)
        ? anyNumber(context)
        : [joined([...left, ...right], "", context)];
    case "-f":
      return formatted(left, right, context);
    case "-join":
      return [joined(left, first, context)];
    case "-split":
      return split(left, plainText(first), context);
    case "-replace":
      // A pattern that takes all after the `=` leaves only a variable's name.
      if (/^\(?=\)?\(?\.[*+]/.test(first) && !second.includes("$")) return unknown(context);
      return replaced(left, plainText(first), second, context);
    case "-as":
      return left;
    case "??":
      return [context.walk.line.holes.either([...left, ...right])];
    case "-eq":
      return fromTruth(isEqual(left, right), context);
    case "-ne":
      return fromTruth(negation(isEqual(left, right)), context);
    case "-and":
    case "-or":
      return fromTruth(logical(operator === "-or", [left, right]), context);
    default:
      return /^([-*/%]|\.\.)$/.test(operator) ? anyNumber(context) : unknown(context);
  }
}
