import { parse } from "@std/jsonc";
import { attempt } from "../base/errors.ts";

/** A `magus\guard.<name>(...)` call in a magusfile. */
export interface GuardCall {
  readonly name: string;
  readonly offset: number;
  /** Its one argument as data; absent when that is not a literal. */
  readonly argument: unknown;
}

const TOKEN = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\]|\\[^])*"?|`[^`]*`?|magus\\guard\.\w+|\w+|\S/g;

/** Buzz's literals as JSON text. Anything else stays as it is, and so fails to parse. */
function asJson(token: string, next: string | undefined): string {
  if (token.startsWith("`")) return JSON.stringify(token.slice(1, -1));
  // Braces in a string interpolate, unless they are escaped.
  if (token.startsWith('"')) {
    return /(?<!\\)\{/.test(token) ? "?" : token.replace(/\\([{}])/g, "$1");
  }
  if (/^\w+$/.test(token) && (next === ":" || next === "=")) return `"${token}"`;
  return token === "=" ? ":" : token === "." && next === "{" ? "" : token;
}

/** Finds the guard calls in Buzz source, without running any of it. */
export function guardCalls(source: string): GuardCall[] {
  const tokens = [...source.matchAll(TOKEN)].filter(([text]) => !/^\/[/*]/.test(text));
  const calls: GuardCall[] = [];
  let blocks = 0;
  for (let index = 0; index < tokens.length; index++) {
    const { 0: text, index: offset } = tokens[index]!;
    blocks += Number(text === "{") - Number(text === "}");
    if (!text.startsWith("magus\\")) continue;
    const pieces: string[] = [];
    for (
      let depth = 0;
      tokens[index + 1] && (depth > 0 || (pieces.length === 0 && tokens[index + 1]![0] === "("));
    ) {
      const piece = tokens[++index]![0];
      depth += Number(piece === "(") - Number(piece === ")");
      pieces.push(asJson(piece, tokens[index + 1]?.[0]));
    }
    // Inside a block, whether the call runs at all depends on code.
    const argument = blocks > 0
      ? undefined
      : attempt(() => parse(pieces.slice(1, -1).join(" ").replace(/,$/, "")));
    calls.push({ name: text.slice(text.indexOf(".") + 1), offset, argument });
  }
  return calls;
}
