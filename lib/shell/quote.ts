import quoteForShell from "shell-quote/quote";
import type { Invocation } from "./invocation.ts";
import type { Word } from "./word.ts";

/** shell-quote escapes some of these, which is safe but hard to read in a suggestion. */
const PLAIN = /^[\w@%+:,./-][\w@%+=:,./~-]*$/;

/** Joins arguments into a command that the shell splits back into the same ones. */
export function quote(args: readonly string[]): string {
  return args.map((arg) => PLAIN.test(arg) ? arg : quoteForShell([arg])).join(" ");
}

/** Words as they could be typed again, globs still live; nothing when one is unknown. */
export function respell(words: readonly Word[]): string | undefined {
  const isPlainGlob = (word: Word): boolean => /^[\w@%+=:,./*?[\]-]+$/.test(word.glob ?? "");
  if (words.some((word) => !word.known || (word.glob && !isPlainGlob(word)))) return undefined;
  return words.map((word) => word.glob ?? quote([word.text])).join(" ");
}

/** An invocation as a command of its own, when it would do the same thing from `cwd`. */
export function standalone(invocation: Invocation, cwd: string): string | undefined {
  if (invocation.cwd !== cwd || invocation.redirects.length > 0) return undefined;
  if (invocation.stdin.kind !== "inherited" && invocation.stdin.kind !== "closed") return undefined;
  return respell([invocation.name, ...invocation.args]);
}

/** git reads wildcards and a leading colon even in a quoted name. */
export function pathspec(name: string): string {
  return /^:|[*?[\\]/.test(name) ? `:(literal)${name}` : name;
}
