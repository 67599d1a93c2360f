// A match follows every way through a glob at once, as the set of offsets in the text that the
// tokens so far can reach. Nothing is tried twice, so the time is at most the glob's length times
// the text's, where a regular expression would backtrack.

import { isInSet } from "./brackets.ts";
import { StepBudget } from "./budget.ts";
import type { Token } from "./parse.ts";

export interface MatchOptions {
  /** Wildcards do not match a slash. */
  readonly paths?: boolean;
  readonly ignoresCase?: boolean;
}

/** Ascending, with no repeats. */
export type Offsets = readonly number[];

/** The runtime's search is outside the budget, so it is only given short text to look for. */
const MAX_PROBE_LENGTH = 32;

export function unionOf(sets: readonly Offsets[]): Offsets {
  const filled = sets.filter((offsets) => offsets.length > 0);
  if (filled.length <= 1) return filled[0] ?? [];
  return [...new Set(filled.flat())].sort((a, b) => a - b);
}

class Match {
  readonly #text: string;
  readonly #options: MatchOptions;
  readonly #budget = new StepBudget();

  constructor(text: string, options: MatchOptions) {
    this.#options = options;
    this.#text = this.#folded(text);
  }

  get length(): number {
    return this.#text.length;
  }

  after(tokens: readonly Token[], starts: Offsets): Offsets {
    let offsets = starts;
    for (const token of tokens) {
      offsets = this.#afterToken(token, offsets);
      this.#budget.spend(offsets.length + 1);
      if (offsets.length === 0) break;
    }
    return offsets;
  }

  #afterToken(token: Token, starts: Offsets): Offsets {
    switch (token.kind) {
      case "text":
        return this.#afterText(token.text, starts);
      case "star":
        return this.#afterStar(starts);
      case "globstar":
        return this.#afterGlobstar(starts[0]!);
      case "set": {
        const ends = this.#afterSet(token, starts);
        return token.orSource ? unionOf([ends, this.#afterText(token.source, starts)]) : ends;
      }
      case "either":
        this.#budget.spend(token.branches.length * starts.length);
        return unionOf(token.branches.map((branch) => this.after(branch, starts)));
    }
  }

  #folded(text: string): string {
    return this.#options.ignoresCase ? text.toLowerCase() : text;
  }

  /** The offset after the character at `offset`, if a wildcard can match that character. */
  #next(offset: number): number | undefined {
    const code = this.#text.codePointAt(offset);
    if (code === undefined || (this.#options.paths && this.#text[offset] === "/")) return undefined;
    return offset + (code > 0xffff ? 2 : 1);
  }

  #afterText(text: string, starts: Offsets): Offsets {
    const wanted = this.#folded(text);
    const ends: number[] = [];
    for (const start of starts) {
      let same = 0;
      while (same < wanted.length && wanted[same] === this.#text[start + same]) same++;
      this.#budget.spend(same);
      if (same === wanted.length) ends.push(start + same);
    }
    return ends;
  }

  #afterSet({ set }: Extract<Token, { kind: "set" }>, starts: Offsets): Offsets {
    this.#budget.spend(starts.length * (set.ranges.length + 1));
    const { ignoresCase } = this.#options;
    const ends: number[] = [];
    for (const start of starts) {
      const end = this.#next(start);
      if (end && isInSet(set, this.#text.slice(start, end), ignoresCase)) ends.push(end);
    }
    return ends;
  }

  #afterStar(starts: Offsets): Offsets {
    const ends: number[] = [];
    for (const start of starts) {
      // The run from an earlier start has passed through this one.
      if (start <= (ends.at(-1) ?? -1)) continue;
      for (let end: number | undefined = start; end !== undefined; end = this.#next(end)) {
        ends.push(end);
      }
    }
    return ends;
  }

  /** The end of each later name. To match no name at all, it gives back the slash before it. */
  #afterGlobstar(start: number): Offsets {
    this.#budget.spend(this.length - start);
    const ends: number[] = [];
    for (let end = start - 1; end < this.length; end++) {
      if (this.#text[end] === "/") ends.push(end);
    }
    return [...ends, this.length];
  }
}

/** Where a match that begins at `start` can end. A globstar needs a slash before it in `text`. */
export function matchEnds(
  tokens: readonly Token[],
  text: string,
  start: number,
  options: MatchOptions = {},
): Offsets {
  return new Match(text, options).after(tokens, [start]);
}

/** Whether the tokens match all of `text` from `start` on. */
export function matchesRest(
  tokens: readonly Token[],
  text: string,
  start: number,
  options: MatchOptions = {},
): boolean {
  // Most of a folder's names are ruled out by the glob's last plain text, such as an extension.
  const plain = options.ignoresCase ? undefined : tokens.findLast(({ kind }) => kind === "text");
  if (plain?.kind === "text" && !text.includes(plain.text.slice(0, MAX_PROBE_LENGTH))) return false;
  const match = new Match(text, options);
  return match.after(tokens, [start]).at(-1) === match.length;
}
