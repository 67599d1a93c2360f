// A lease's globs are compared with one another as well as with paths, which no regular
// expression can do. Reading them once, here, keeps what is refused at a fork in step with what
// is graded at a write.

import { expandBraces } from "../shell/braces.ts";

/** Any run of characters in a name, or any run of names in a path. */
export const ANY = Symbol("any");

/** The characters that `?` or a class stands for, as inclusive ranges. */
export interface Choice {
  readonly ranges: readonly (readonly [string, string])[];
  readonly negated: boolean;
}

export type Run<Item> = readonly (Item | typeof ANY)[];

export type Letter = string | Choice;

/** One name of a path, in each way that it can be read. */
export type Segment = readonly Run<Letter>[];

export type Pattern = Run<Segment>;

const ANY_LETTER: Choice = { ranges: [], negated: true };
const PLAIN_TOKENS = /\\.|\*+|./gsu;
const CLASS_TOKENS = /\\.|\*+|\[[!^]?[^[\]]+\]|./gsu;

/** A folder such as `[id]` or `[[...slug]]`, as web frameworks name them. `[a-z]` is not one. */
const BRACKETED_NAME = /^\[(?![!^]|(?:\w-\w)+\]$).*\]$/s;

function choiceOf(token: string): Choice {
  const negated = /^\[[!^]./s.test(token);
  const members = token.slice(negated ? 2 : 1, -1).matchAll(/(.)(?:-(.))?/gsu);
  return { negated, ranges: Array.from(members, ([, low, high]) => [low!, high ?? low!]) };
}

function lettersOf(name: string, tokens: RegExp): Run<Letter> {
  return (name.match(tokens) ?? []).map((token) => {
    if (token[0] === "*") return ANY;
    if (token === "?") return ANY_LETTER;
    if (token.length > 1 && token[0] === "[") return choiceOf(token);
    return token.length > 1 && token[0] === "\\" ? token.slice(1) : token;
  });
}

function segmentOf(name: string): Segment | typeof ANY {
  if (name === "**") return ANY;
  const plain = lettersOf(name, PLAIN_TOKENS);
  // `[id].tsx` may be a name or a class, so it covers both.
  const mayBeClass = name.includes("[") && !BRACKETED_NAME.test(name);
  return mayBeClass ? [plain, lettersOf(name, CLASS_TOKENS)] : [plain];
}

function namesOf(path: string): string[] {
  return path.split("/").filter((name) => name !== "" && name !== ".");
}

/** The globs without braces that `glob` stands for. */
export function spellingsOf(glob: string): string[] {
  if (!glob.includes("{")) return [glob];
  // Quotes and dollars mean nothing in a path, though they would to a shell.
  return expandBraces(glob.replace(/['"$`]/g, "\\$&"), () => "*");
}

/** Reads a glob that has no braces. */
export function patternOf(spelling: string): Pattern {
  return namesOf(spelling).map(segmentOf);
}

/** A path, with no character taken for a wildcard. */
export function literalPattern(path: string): Pattern {
  return namesOf(path).map((name) => [[...name]]);
}
