import { escapeGlob } from "../base/glob.ts";
import type { Input } from "./invocation.ts";

/** What is known of a part of a word whose text is not. */
export type Origin =
  | { kind: "variable"; name: string }
  /** What a command prints, or one item of it: `$(...)`, `read`, `xargs`, find's `{}`. */
  | { kind: "output"; input: Input }
  /** The name of a file that holds a command's output: `<(...)`. */
  | { kind: "process"; input: Input }
  /** One of the paths that a glob matches. */
  | { kind: "match"; glob: string }
  /** One of several values, after a branch that may or may not have run. */
  | { kind: "choice"; values: readonly string[] }
  | { kind: "number" }
  | { kind: "opaque" };

/** One argument, after expansion. */
export interface Word {
  /** Each unknown part stands here as a hole, so unknown text is never mistaken for none. */
  readonly text: string;
  readonly known: boolean;
  /** The origin of each hole, in order. */
  readonly origins: readonly Origin[];
  /** The pattern, with its literal characters escaped, when the shell would match files. */
  readonly glob: string | undefined;
}

/** A hole is this noncharacter and two private-use digits, so it survives being parsed again. */
export const HOLE_MARK = "\ufdd0";
export const HOLES = /\ufdd0[\ue000-\uefff]{0,2}/g;

const DIGIT_ZERO = 0xe000;
const DIGIT_BASE = 4096;
const NO_ORIGINS: readonly Origin[] = [];

/** Whether `text` is a single unknown part and nothing else. */
export function isOneHole(text: string): boolean {
  return text.length === 3 && startsUnknown(text);
}

export function startsUnknown(text: string): boolean {
  return text.startsWith(HOLE_MARK);
}

/** `text` with an ellipsis for each unknown part. */
export function elided(text: string): string {
  return text.replace(HOLES, "…");
}

export function literal(text: string): Word {
  return { text, known: true, origins: NO_ORIGINS, glob: undefined };
}

/** The origins of one line's holes. */
export class Holes {
  readonly #origins: Origin[] = [];

  mint(origin: Origin): string {
    const index = this.#origins.push(origin) - 1;
    const digits = [Math.floor(index / DIGIT_BASE), index % DIGIT_BASE];
    return HOLE_MARK + String.fromCharCode(...digits.map((digit) => DIGIT_ZERO + digit));
  }

  opaque(): string {
    return this.mint({ kind: "opaque" });
  }

  /** Text that stands for any one of `values`. */
  either(values: readonly string[]): string {
    const distinct = [...new Set(values)];
    return distinct.length === 1 ? distinct[0]! : this.mint({ kind: "choice", values: distinct });
  }

  /** A word as the value of a variable, in which a glob stands for any one of its matches. */
  asValue({ text, glob }: Word): string {
    return glob ? this.mint({ kind: "match", glob }) : text;
  }

  /** All that `text` could be, when that is known. */
  possibilities(text: string): readonly string[] | undefined {
    const origin = isOneHole(text) ? this.originOf(text) : undefined;
    const values = origin?.kind === "choice" ? origin.values : [text];
    return values.some((value) => value.includes(HOLE_MARK)) ? undefined : values;
  }

  /** The first hole in `word` that is a choice between values. */
  firstChoice(word: Word): { hole: string; values: readonly string[] } | undefined {
    for (const hole of word.known ? [] : word.text.match(HOLES) ?? []) {
      const origin = this.originOf(hole);
      if (origin.kind === "choice") return { hole, values: origin.values };
    }
  }

  /** `word` with `value` wherever `hole` stood. */
  filled(word: Word, hole: string, value: string): Word {
    return this.word(
      word.text.replaceAll(hole, () => value),
      word.glob?.replaceAll(hole, () => escapeGlob(value)),
    );
  }

  /** `word` once for each value of its first choice; nothing when it has no choice in it. */
  alternatives(word: Word): Word[] | undefined {
    const choice = this.firstChoice(word);
    return choice?.values.map((value) => this.filled(word, choice.hole, value));
  }

  originOf(hole: string): Origin {
    const digit = (place: number): number => hole.charCodeAt(place) - DIGIT_ZERO;
    return this.#origins[digit(1) * DIGIT_BASE + digit(2)] ?? { kind: "opaque" };
  }

  word(text: string, glob?: string): Word {
    if (!text.includes(HOLE_MARK)) return { text, known: true, origins: NO_ORIGINS, glob };
    const origins = (text.match(HOLES) ?? []).map((hole) => this.originOf(hole));
    return { text, known: false, origins, glob };
  }
}

/** The rest of a word from `start` on, such as the value in `--file=x`. */
export function tail(word: Word, start: number): Word {
  const text = word.text.slice(start);
  if (word.known) return literal(text);
  const kept = text.match(HOLES)?.length ?? 0;
  return {
    text,
    known: kept === 0,
    origins: kept ? word.origins.slice(-kept) : [],
    glob: undefined,
  };
}

/** A word as a message shows it, with `$NAME` or `$(…)` for what is unknown. */
export function shown(word: Word): string {
  let index = 0;
  return word.text.replace(HOLES, () => {
    const origin = word.origins[index++];
    if (origin?.kind === "variable") return `$${origin.name}`;
    if (origin?.kind === "match") return origin.glob;
    return origin?.kind === "output" ? "$(…)" : "…";
  });
}

export function textsOf(words: readonly Word[]): string[] {
  return words.map((word) => word.text);
}
