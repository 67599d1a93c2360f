import type { Context } from "../context.ts";
import type { Word } from "../word.ts";

/** One of cmd's own commands, with its arguments taken apart. */
export interface BuiltinCall {
  /** In lower case and without the slash, such as `s` and `a:d`. */
  readonly switches: readonly string[];
  readonly paths: readonly Word[];
  readonly context: Context;
}

/** Gives the ordinary programs that would do the same, whose declarations say what comes of it. */
export type Builtin = (call: BuiltinCall) => (string | Word)[][];

export type Builtins = (name: string) => Builtin | undefined;

/** Switches may run together, as in `/s/q`. Anything longer is a path with forward slashes. */
export function switchesIn(arg: string): string[] | undefined {
  const isSwitches = /^\/?(\/(-?[a-z]|[ao]:?[-a-z]{1,2}|[a-z]:\S*))+$/i.test(arg);
  return isSwitches ? arg.toLowerCase().split("/").filter(Boolean) : undefined;
}
