// Respells zsh's words for bash's parser: globs become bash's, and each parameter gets its braces.
import { type Cursor, Unreadable } from "./cursor.ts";

/** Where a word stands: it names files, is a pattern for text, or is a regular expression. */
export type WordUse = "files" | "pattern" | "regex";

export interface WordReader {
  readonly cursor: Cursor;
  /** `^x` and `x~y` are globs. */
  readonly extendedGlob: boolean;
  /** Text that stands for an unknown value. */
  unknown(): string;
  /** Reads commands up to and including the `)` that ends them. */
  substitution(): void;
}

const SINGLE_QUOTED = /'[^']*'|\$'(?:[^'\\]|\\[^])*'/y;
const ESCAPE_OR_BACKTICKS = /\\[^]?|`(?:[^`\\]|\\[^])*`/y;
const PARAMETER = /\$[=~^]*[#+]?(?:[a-z_]\w*|\d+)|\$[=~^]*[@*]/iy;
const SUBSCRIPT = /\[(?:[-\w@*$#,+]{1,80}|\(\w+\)[^\]\s"']{1,80})\]/y;
const MODIFIERS = /(?::[aAehlPqQrtu])+/y;
const NUMBER_RANGE = /<\d*-\d*>/y;
const WORD_END = /[\s;&|<>)]|\(\)|$/y;
const CLOSING_BRACE = /\}(?=[\s;&|<>)]|$)/y;

/** Each tests a file's type, mode, age, size or owner, or sorts and counts the matches. */
const QUALIFIERS = [
  /[-^,./@=*%FNDMTnprwxAIERWXsStUG]/,
  /[oO][nLlamcdN]/,
  /[amc][Mwhmsd]?[-+]?\d+/,
  /L[kKmMpPgG]?[-+]?\d+/,
  /[lYug][-+]?\d+/,
  /\[[-\d,]+\]/,
].map(({ source }) => source).join("|");
const QUALIFIER_LIST = new RegExp(
  String.raw`\((?:#q)?(?:${QUALIFIERS}){0,32}(?::[^()|\s]{1,80})?\)(?=[\s;&|<>)}]|$)`,
  "y",
);
const CODE_QUALIFIER = /\((?:#q)?[-^./@ND]{0,8}(?:[oO]?e[:'"{[]|\+\w)/y;

/** Moves past a bracketed stretch, whose own text needs no change. */
export function skipBalanced(
  reader: WordReader,
  open: string,
  close: string,
  quoted = false,
): void {
  const { cursor } = reader;
  const start = cursor.pos;
  let depth = 0;
  do {
    if (cursor.atEnd) throw new Unreadable(`unmatched ${open}`, start, true);
    if (cursor.take(ESCAPE_OR_BACKTICKS) || (!quoted && cursor.take(SINGLE_QUOTED))) continue;
    if (cursor.peek(/"|\$[(\w]/y) && readQuotingOrExpansion(reader)) continue;
    const character = cursor.source[cursor.pos++];
    if (character === open) depth++;
    if (character === close) depth--;
  } while (depth > 0);
}

/** `$a[1]`, `$file:h` and `$=list` are one expansion each, which bash's parser sees only in braces. */
function readParameter({ cursor }: WordReader): boolean {
  const start = cursor.pos;
  if (!cursor.take(PARAMETER)) return false;
  cursor.take(SUBSCRIPT);
  cursor.take(MODIFIERS);
  const body = cursor.source.slice(start + 1, cursor.pos);
  if (!/^([a-z_]\w*|[\d@*])$/i.test(body)) cursor.replaceFrom(start, `\${${body}}`);
  return true;
}

function readExpansion(reader: WordReader, quoted: boolean): boolean {
  const { cursor } = reader;
  if (cursor.take(ESCAPE_OR_BACKTICKS) || cursor.take(/\$\$/y)) return true;
  if (cursor.take(/\$(?=\(\()/y)) cursor.nest(() => skipBalanced(reader, "(", ")"));
  else if (cursor.take(/\$\(/y)) reader.substitution();
  else if (cursor.take(/\$(?=\{)/y)) cursor.nest(() => skipBalanced(reader, "{", "}", quoted));
  else return readParameter(reader);
  return true;
}

/** Reads text in which only expansions count, up to `end`: a here-document, or double quotes. */
export function readQuotedText(reader: WordReader, isDone: () => boolean): void {
  const { cursor } = reader;
  while (!cursor.atEnd && !isDone()) {
    if (!cursor.take(/[^"$`\\\n]+/y) && !readExpansion(reader, true)) cursor.pos++;
  }
}

function readQuotingOrExpansion(reader: WordReader): boolean {
  const { cursor } = reader;
  if (cursor.take(SINGLE_QUOTED) || readExpansion(reader, false)) return true;
  if (cursor.peek(/['`]/y)) throw new Unreadable("unterminated quote", cursor.pos, true);
  if (!cursor.take(/"/y)) return false;
  cursor.nest(() => readQuotedText(reader, () => cursor.source[cursor.pos] === '"'));
  cursor.expect(/"/y, "a closing quote");
  return true;
}

/** `(a|b)` becomes `{a,b}` among files, and `@(a|b)` in a pattern. */
function readAlternatives(reader: WordReader, use: WordUse): void {
  const { cursor } = reader;
  const start = cursor.pos++;
  let hasSeveral = false;
  while (!cursor.peek(/\)/y)) {
    if (cursor.atEnd) throw new Unreadable("unmatched (", start, true);
    if (readQuotingOrExpansion(reader)) continue;
    if (cursor.peek(/\(/y)) cursor.nest(() => readAlternatives(reader, use));
    else if (use !== "files") cursor.pos++;
    else if (cursor.take(/\|/y, ",")) hasSeveral = true;
    else if (!cursor.take(NUMBER_RANGE, "[0-9]*")) {
      if (cursor.peek(/[\s,;&<>]/y)) cursor.insert("\\");
      cursor.pos++;
    }
  }
  cursor.pos++;
  if (use === "pattern") cursor.insert("@", start);
  if (use !== "files") return;
  cursor.replace(start, start + 1, hasSeveral ? "{" : "");
  cursor.replace(cursor.pos - 1, cursor.pos, hasSeveral ? "}" : "");
}

/** Most qualifiers only narrow a glob, so without them it matches all that it could. */
function readQualifiers(reader: WordReader, wordStart: number): boolean {
  const { cursor } = reader;
  const stem = cursor.source.slice(wordStart, cursor.pos);
  if (cursor.peek(CODE_QUALIFIER)) {
    throw new Unreadable("a glob qualifier that runs code", cursor.pos);
  }
  // Where bare qualifiers are off, as in Claude Code, `*.(r)` is a glob for files that end in `.r`.
  if (stem === "" || stem.endsWith(".")) return false;
  const list = cursor.take(QUALIFIER_LIST);
  if (list === undefined) return false;
  const onlyFolders = /^[^^,]*\/[^,]*$/.test(list) && !stem.endsWith("/");
  cursor.replaceFrom(cursor.pos - list.length, onlyFolders ? "/" : "");
  if (list.includes(":")) cursor.replaceFrom(wordStart, reader.unknown());
  else if (list.includes("D")) {
    for (const { index } of stem.matchAll(/(?<=^|\/)\*(?!\*)/g)) {
      cursor.insert("{.,}", wordStart + index);
    }
  }
  return true;
}

/** A negation or an exclusion is widened to all that it could match. */
function readExtendedGlob(cursor: Cursor, wordStart: number): boolean {
  if (cursor.take(/\^(?:\([^()]{0,200}\)|[^\s;&|<>()/'"$`])+/y, "*")) return true;
  const exclusion = /~(?:\([^()]{0,200}\)|[^\s;&|<>()'"$`])+/y;
  return cursor.pos > wordStart && cursor.take(exclusion, "") !== undefined;
}

function readParentheses(reader: WordReader, use: WordUse, wordStart: number): void {
  const { cursor } = reader;
  if (use !== "regex" && cursor.take(/\(#[a-pr-zA-Z]\w{0,8}\)/y, "")) return;
  if (use !== "files" || !readQualifiers(reader, wordStart)) readAlternatives(reader, use);
}

/** Reads one word, and gives its text as it was written; that is empty when there is none here. */
export function readWord(reader: WordReader, use: WordUse = "files"): string {
  const { cursor } = reader;
  const start = cursor.pos;
  let openBraces = 0;
  if (cursor.take(/=\(/y, "<(")) reader.substitution();
  while (true) {
    if (cursor.take(/[\w./:=-]+/y) || readQuotingOrExpansion(reader)) continue;
    if (cursor.take(NUMBER_RANGE, "[0-9]*")) continue;
    if (use === "files" && reader.extendedGlob && readExtendedGlob(cursor, start)) continue;
    if (cursor.take(/[<>]\(/y)) reader.substitution();
    else if (cursor.peek(WORD_END) !== undefined) break;
    else if (openBraces === 0 && cursor.peek(CLOSING_BRACE)) break;
    // ksh's globs, which zsh has too under an option, are bash's already.
    else if (cursor.take(/[!@+](?=\([^)])/y)) skipBalanced(reader, "(", ")");
    else if (cursor.peek(/\(/y)) readParentheses(reader, use, start);
    else if (cursor.take(/\{/y)) openBraces++;
    else if (cursor.take(/\}/y)) openBraces = Math.max(openBraces - 1, 0);
    else cursor.pos++;
  }
  return cursor.source.slice(start, cursor.pos);
}
