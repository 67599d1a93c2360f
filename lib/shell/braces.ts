import { LimitError } from "../base/errors.ts";
import { MAX_NESTING } from "../base/limits.ts";

const MAX_WORDS = 65_536;
const MAX_SEQUENCE = 256;
const SEQUENCE = /^(?:(-?\d+)\.\.(-?\d+)|([a-z])\.\.([a-z]))(?:\.\.(-?\d+))?$/i;

/** Quoted text, escapes and substitutions, none of which brace expansion looks into. */
const OPAQUE = /\\[^]|'[^']*'|"(?:[^"\\]|\\[^])*"|\$\{[^}]*\}|\$\([^)]*\)|`[^`]*`/y;

function sequence(body: string, anyNumber: () => string): string[] | undefined {
  const [matched, low, high, first, last, step] = SEQUENCE.exec(body) ?? [];
  if (!matched) return undefined;
  const from = first ? first.charCodeAt(0) : Number(low);
  const to = last ? last.charCodeAt(0) : Number(high);
  const stride = (Math.abs(Number(step)) || 1) * (to < from ? -1 : 1);
  const length = Math.floor((to - from) / stride) + 1;
  if (!(length <= MAX_SEQUENCE)) return [anyNumber()];
  const width = /(^|\.\.)0\d/.test(body) ? Math.max(low?.length ?? 0, high?.length ?? 0) : 0;
  return Array.from({ length }, (_, index) => {
    const value = from + index * stride;
    return first ? `\\${String.fromCharCode(value)}` : String(value).padStart(width, "0");
  });
}

interface Group {
  /** The offset of its opening brace. */
  start: number;
  /** The alternatives before the last comma. */
  done: string[];
  /** The spellings of the alternative being read. */
  current: string[];
}

function product(heads: string[], tails: string[]): string[] {
  const size = heads.length * tails.length;
  if (size > MAX_WORDS || size * (heads[0]!.length + tails[0]!.length) > MAX_WORDS * 64) {
    throw new LimitError(`Braces expand past the limit of ${MAX_WORDS} words`);
  }
  return heads.flatMap((head) => tails.map((tail) => head + tail));
}

/** Expands the braces in a word's source text. A long numeric range becomes `anyNumber()`. */
export function expandBraces(source: string, anyNumber: () => string): string[] {
  const open: Group[] = [{ start: 0, done: [], current: [""] }];
  let pending = 0;
  const append = (tails: string[]): void => {
    const group = open.at(-1)!;
    group.current = product(group.current, tails);
  };
  for (let index = 0; index < source.length; index++) {
    OPAQUE.lastIndex = index;
    if (OPAQUE.test(source)) {
      index = OPAQUE.lastIndex - 1;
      continue;
    }
    const character = source[index]!;
    if (character !== "{" && (open.length === 1 || !",}".includes(character))) continue;
    append([source.slice(pending, index)]);
    pending = index + 1;
    const group = open.at(-1)!;
    if (character === "{") {
      if (open.push({ start: index, done: [], current: [""] }) > MAX_NESTING) {
        throw new LimitError(`Braces nest deeper than the limit of ${MAX_NESTING} levels`);
      }
    } else if (character === ",") {
      for (const spelling of group.current) group.done.push(spelling);
      group.current = [""];
    } else {
      open.pop();
      append(
        group.done.length > 0
          ? group.done.concat(group.current)
          : sequence(source.slice(group.start + 1, index), anyNumber) ??
            group.current.map((inner) => `\\{${inner}\\}`),
      );
    }
  }
  return open.length === 1 ? product(open[0]!.current, [source.slice(pending)]) : [source];
}
