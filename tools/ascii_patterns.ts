// V8 keeps a script at two bytes a character if a single one is beyond ASCII, which costs a call
// about a millisecond. Deno escapes such characters in strings, but not in regular expressions.
import type { Plugin } from "rollup";

interface Span {
  start: number;
  end: number;
}

const BEYOND_ASCII = /[^\0-\x7f]/;

/** A character beyond ASCII with any backslash that escapes it, or else some other escape. */
const CHARACTER_OR_ESCAPE = /\\?([^\0-\x7f])|\\./g;

function* regexLiterals(node: unknown): Generator<Span> {
  if (typeof node !== "object" || node === null) return;
  if ("regex" in node && node.regex) yield node as unknown as Span;
  else for (const child of Object.values(node)) yield* regexLiterals(child);
}

function escaped(literal: string): string {
  return literal.replace(
    CHARACTER_OR_ESCAPE,
    (match, character?: string) =>
      character ? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}` : match,
  );
}

/** A Rollup plugin that spells regular expressions in ASCII. */
export const asciiPatterns: Plugin = {
  name: "ascii-patterns",
  transform(code) {
    if (!BEYOND_ASCII.test(code)) return null;
    const lastFirst = [...regexLiterals(this.parse(code))].sort((a, b) => b.start - a.start);
    for (const { start, end } of lastFirst) {
      code = code.slice(0, start) + escaped(code.slice(start, end)) + code.slice(end);
    }
    return code;
  },
};
