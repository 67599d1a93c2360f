// A lease's globs are compared with one another as well as with paths. For that, a glob's braces
// are expanded and each result is split into names.

import { LimitError } from "../base/errors.ts";
import { WRITTEN_PATHS } from "../base/glob.ts";
import type { CharacterSet } from "../base/glob/brackets.ts";
import { parseGlob, type Token } from "../base/glob/parse.ts";

/** Any run of characters in a name, or any run of names in a path. */
export const ANY = Symbol("any");

export type Sequence<Item> = readonly (Item | typeof ANY)[];

export type Character = string | CharacterSet;

/** One name of a path, in each way that it can be read: `[id].tsx` is plain text or has a set. */
export type Name = readonly Sequence<Character>[];

/** One of the globs without braces that a glob stands for. */
export interface Spelling {
  readonly names: Sequence<Name>;
  /** Each name as it was written, less its escapes. */
  readonly texts: readonly string[];
}

type PlainToken = Exclude<Token, { kind: "either" }>;

/** Two globs are compared spelling by spelling, so the work grows as the square of this. */
export const MAX_SPELLINGS = 64;

function expanded(tokens: readonly Token[]): PlainToken[][] {
  let heads: PlainToken[][] = [[]];
  for (const token of tokens) {
    const tails = token.kind === "either" ? token.branches.flatMap(expanded) : [[token]];
    if (heads.length * tails.length > MAX_SPELLINGS) {
      throw new LimitError(`A lease's braces expand past the limit of ${MAX_SPELLINGS} spellings`);
    }
    heads = heads.flatMap((head) => tails.map((tail) => [...head, ...tail]));
  }
  return heads;
}

function splitAtSlashes(tokens: readonly PlainToken[]): PlainToken[][] {
  const names: PlainToken[][] = [[]];
  for (const token of tokens) {
    if (token.kind !== "text") names.at(-1)!.push(token);
    else {
      token.text.split("/").forEach((text, index) => {
        if (index > 0) names.push([]);
        if (text !== "") names.at(-1)!.push({ kind: "text", text });
      });
    }
  }
  return names;
}

function textOf(name: readonly PlainToken[]): string {
  return name.map((token) => {
    if (token.kind === "text") return token.text;
    return token.kind === "set" ? token.source : "*";
  }).join("");
}

function charactersOf(name: readonly PlainToken[], bracketsAsText: boolean): Sequence<Character> {
  return name.flatMap((token): Sequence<Character> => {
    if (token.kind === "text") return [...token.text];
    if (token.kind !== "set") return [ANY];
    return token.orSource && bracketsAsText ? [...token.source] : [token.set];
  });
}

function nameOf(tokens: readonly PlainToken[]): Name | typeof ANY {
  if (tokens[0]?.kind === "globstar") return ANY;
  const hasBrackets = tokens.some((token) => token.kind === "set" && token.orSource);
  return (hasBrackets ? [false, true] : [false]).map((asText) => charactersOf(tokens, asText));
}

export function spellingsOf(glob: string): Spelling[] {
  return expanded(parseGlob(glob, WRITTEN_PATHS)).map((tokens) => {
    const names = splitAtSlashes(tokens).filter((name) => !["", "."].includes(textOf(name)));
    return { names: names.map(nameOf), texts: names.map(textOf) };
  });
}

/** A path's names, with no character taken for a wildcard. */
export function literalNames(path: string): Name[] {
  return path === "." ? [] : path.split("/").map((name) => [[...name]]);
}
