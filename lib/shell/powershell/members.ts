// Properties, indexes and the methods of strings.
import { basename, dirname } from "@std/path";
import { oneOf } from "../../base/text.ts";
import type { Context } from "../context.ts";
import { forwardSlashed } from "../windows.ts";
import { replaced, split } from "./operators.ts";
import { anyNumber, isKnown, madeFrom, tableOf, unknown, type Value } from "./values.ts";

/** A file is its path here, a process its id, and a reply or a variable its text. */
const isItself = oneOf("fullname path pspath providerpath source id guid content value line");
const keepsText = oneOf("trim trimend trimstart");
const derivesText = oneOf("substring tolower toupper tolowerinvariant toupperinvariant getstring");

export function parentOf(path: string, context: Context): Value {
  return isKnown([path]) ? [dirname(forwardSlashed(path))] : unknown(context);
}

export function leafOf(path: string, context: Context): Value {
  return isKnown([path]) ? [basename(forwardSlashed(path))] : unknown(context);
}

export function property(value: Value, name: string, context: Context): Value {
  if (name === "count" || name === "length") return anyNumber(context);
  return value.flatMap((item) => {
    const table = tableOf(item, context);
    if (table) return table.get(name) ?? unknown(context);
    if (name === "name") return leafOf(item, context);
    if (/^(parent|directory|directoryname)$/.test(name)) return parentOf(item, context);
    return isItself(name) ? [item] : unknown(context);
  });
}

export function indexed(value: Value, [index = ""]: Value, context: Context): Value {
  const table = tableOf(value[0], context);
  if (table) return table.get(index.toLowerCase()) ?? unknown(context);
  const item = value.length > 1 && /^-?\d+$/.test(index) ? value.at(Number(index)) : undefined;
  if (item !== undefined) return [item];
  return value.length > 0 ? [context.walk.line.holes.either(value)] : [];
}

/** What a method that changes nothing gives back. */
export function methodResult(
  value: Value,
  name: string,
  [first, second]: readonly Value[],
  context: Context,
): Value {
  if (name === "tostring") return value;
  if (name === "replace") return replaced(value, first?.[0], second?.[0] ?? "", context);
  if (name === "split") return split(value, first?.[0], context);
  if (keepsText(name) && /^[\s\\/]*$/.test(first?.join("") ?? "")) return value;
  return keepsText(name) || derivesText(name) ? madeFrom(value, context) : unknown(context);
}
