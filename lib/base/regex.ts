// Matches the regular expression of a judged command, such as grep's. JavaScript's own engine
// backtracks, so it is given one character at a time, and the rest is done as for a glob.

import { attempt } from "./errors.ts";
import type { Matcher } from "./glob.ts";
import { StepBudget } from "./glob/budget.ts";
import { type Offsets, unionOf } from "./glob/match.ts";

/** From where a part of the expression may start in `text`, to where it may end. */
type Step = (starts: Offsets, text: string, budget: StepBudget) => Offsets;

const MAX_SOURCE_LENGTH = 1000;

/** Back-references, look-around, named groups and escapes that are longer than one letter. */
const UNSUPPORTED = /^(?:\\[1-9ckux]|\(\?)$/;

const REPEAT = /^(?:[*+?]|\{(\d+)(,(\d*))?\})\??$/;
const LEXEME = /\\.|\[(?:\\.|[^\]\\])*\]|\(\?:?|(?:[*+?]|\{\d+(?:,\d*)?\})\??|./gs;

/** One character, or an assertion such as `^`. */
function atom(source: string, flags: string): Step {
  const pattern = new RegExp(source, `${flags}y`);
  return (starts, text, budget) => {
    budget.spend(starts.length + 1);
    return starts.flatMap((start) => {
      pattern.lastIndex = start;
      return pattern.test(text) ? [pattern.lastIndex] : [];
    });
  };
}

function boundsOf(repeat: string): [least: number, most: number] {
  const [, least, comma, most] = REPEAT.exec(repeat)!;
  if (least) return [Number(least), comma ? Number(most || Infinity) : Number(least)];
  return [repeat[0] === "+" ? 1 : 0, repeat[0] === "?" ? 1 : Infinity];
}

function repeated(step: Step, [least, most]: [number, number]): Step {
  return (starts, text, budget) => {
    let latest = starts;
    for (let count = 0; count < least && latest.length > 0; count++) {
      latest = step(latest, text, budget);
    }
    const reached = new Set(latest);
    for (let count = least; count < most && latest.length > 0; count++) {
      latest = step(latest, text, budget).filter((offset) => !reached.has(offset));
      for (const offset of latest) reached.add(offset);
    }
    return [...reached];
  };
}

/** Takes lexemes from the front, up to the `)` that closes a group. */
function alternatives(lexemes: string[], flags: string): Step {
  const branches: Step[][] = [[]];
  for (let next = lexemes.shift(); next !== undefined && next !== ")"; next = lexemes.shift()) {
    const steps = branches.at(-1)!;
    if (next === "|") branches.push([]);
    else if (next[0] === "(") steps.push(alternatives(lexemes, flags));
    else if (REPEAT.test(next)) steps.push(repeated(steps.pop()!, boundsOf(next)));
    else steps.push(atom(next, flags));
  }
  return (starts, text, budget) => {
    budget.spend(branches.length * (starts.length + 1));
    return unionOf(
      branches.map((steps) => steps.reduce((at, step) => step(at, text, budget), starts)),
    );
  };
}

/** Whether a text holds a match. Nothing when the expression is invalid, long or unsupported. */
export function regexMatcher(source: string, ignoresCase = false): Matcher | undefined {
  const flags = ignoresCase ? "i" : "";
  const native = source.length <= MAX_SOURCE_LENGTH && attempt(() => new RegExp(source, flags));
  if (!native) return undefined;
  const lexemes = [...source.match(LEXEME) ?? []];
  if (lexemes.some((lexeme) => UNSUPPORTED.test(lexeme))) return undefined;
  const mayBacktrack = lexemes.some((lexeme) => lexeme[0] === "(" || REPEAT.test(lexeme));
  if (!mayBacktrack) return (text) => native.test(text);
  const whole = alternatives(lexemes, flags);
  return (text) => {
    const everywhere = Array.from({ length: text.length + 1 }, (_, offset) => offset);
    return whole(everywhere, text, new StepBudget()).length > 0;
  };
}
