import { basename, dirname } from "@std/path";
import { type Context, spend } from "../context.ts";
import { environmentValue, forwardSlashed } from "../windows.ts";
import { valuesOf } from "../parameters.ts";
import { HOLE_MARK } from "../word.ts";

/** `%~dp0`, `%%~ff` and `%1`, with the modifiers and the name as groups. */
const PARAMETER = /%%?(?:~([fdpnxsatz]*))?([a-z\d*])/iy;
/** `%name%` and `!name!`, with the name and any editing as groups. */
const VARIABLE = /([%!])([a-z_][\w()]*)(:[^%!]*)?\1/iy;

export const loopKey = (variable: string): string => `%${variable}`;

function modified(value: string, modifiers: string | undefined, context: Context): string {
  if (modifiers === undefined || /^[fs]*$|pn?x/i.test(modifiers)) return value;
  if (value.includes(HOLE_MARK)) return context.walk.line.holes.opaque();
  const path = forwardSlashed(value);
  if (/^d?p$/i.test(modifiers)) return `${dirname(path)}/`;
  return /^nx$/i.test(modifiers) ? basename(path) : context.walk.line.holes.opaque();
}

function parameterValue(name: string, { scope, script }: Context): string | undefined {
  if (!/[\d*]/.test(name)) return scope.variable(loopKey(name))?.values[0];
  if (script === undefined) return undefined;
  const given = scope.positional ?? [];
  if (name === "*") return given.slice(1).join(" ");
  return name === "0" ? script : given[Number(name)] ?? "";
}

/** What the `%` or `!` at `pos` starts, and how long that is. */
function expansionAt(text: string, pos: number, context: Context): [string, number] {
  PARAMETER.lastIndex = VARIABLE.lastIndex = pos;
  const [parameter = "", modifiers, letter = ""] = PARAMETER.exec(text) ?? [];
  const [variable = "", , name, editing] = VARIABLE.exec(text) ?? [];
  const value = letter && !name ? parameterValue(letter, context) : undefined;
  if (value !== undefined) return [modified(value, modifiers, context), parameter.length];
  if (!name) return [text[pos]!, text.startsWith("%%", pos) ? 2 : 1];
  if (editing) return [context.walk.line.holes.opaque(), variable.length];
  const values = /^cd$/i.test(name) ? valuesOf("PWD", context) : environmentValue(name, context);
  return [values.join(" "), variable.length];
}

/** `text` with its variables and parameters filled in. */
export function expand(text: string, context: Context): string {
  let [result, done] = ["", 0];
  for (const { index } of text.matchAll(/[%!]/g)) {
    if (index < done) continue;
    const [value, length] = expansionAt(text, index, context);
    spend(context.walk, value.length);
    result += text.slice(done, index) + value;
    done = index + length;
  }
  return result + text.slice(done);
}
