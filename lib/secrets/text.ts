// Finding values in text that may be shell, JSON, YAML, SQL or code, and quoted inside any other.

/** Where a credential stands in a text. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Value extends Span {
  /** Without its quotes. */
  readonly text: string;
  /** The quote around it, or nothing. */
  readonly quote: string;
}

/** After the opening quote. One that a space or a separator follows is a closing quote. */
const QUOTED = new Map([
  ['\\"', /(?![\s),;|])(?:[^\\\n]|\\(?!"))*/y],
  ['"', /(?![\s),;|])(?:[^"\\\n]|\\.)*/y],
  ["'", /(?![\s),;|])(?:[^'\n]|'\\'')*/y],
]);
const BARE = /(?:[^\s"'`;&|\\()<>}]|\\[^"'n\n])*/y;

/** What a sticky `pattern` matches at `position`. */
export function matchAt(pattern: RegExp, text: string, position: number): string | undefined {
  pattern.lastIndex = position;
  return pattern.exec(text)?.[0];
}

/** The quoted or bare word at `position`. */
export function valueAt(text: string, position: number): Value | undefined {
  const opening = matchAt(/\\"|\$?["']/y, text, position) ?? "";
  const quote = opening.replace("$", "");
  const start = position + opening.length;
  const found = matchAt(QUOTED.get(quote) ?? BARE, text, start);
  return found ? { start, end: start + found.length, text: found, quote } : undefined;
}

/** Whether a value only stands for one: a variable, a command's output, a placeholder or a mask. */
export function isReference({ text, quote }: Value): boolean {
  if (/^(<[\w -]+>|\{[\w.]*\}|%\w+%?|\*+|\.\.\.)$|^(\{\{|`)/.test(text)) return true;
  return quote === "'" ? /^\$([({]|[A-Z_]+$)/.test(text) : /^\\?\$/.test(text);
}

export function isPath(text: string): boolean {
  return /^[@~.]{0,2}\/[\w./@-]*$|^@[\w./-]+$|^[\w./-]+\.[a-z]{1,5}$/.test(text);
}

/** Each match of a global `pattern`, less what its first group matches. */
export function spansOf(pattern: RegExp, text: string): Span[] {
  return [...text.matchAll(pattern)].map((match) => ({
    start: match.index! + (match[1]?.length ?? 0),
    end: match.index! + match[0].length,
  }));
}

/** A pattern that matches what any of `patterns` does. */
export function anyOf(patterns: readonly RegExp[]): string {
  return `(?:${patterns.map(({ source }) => source).join("|")})`;
}
