// Strings, here-strings, bare words and the variables in them.
import { parseGroup } from "./parse_statements.ts";
import type { Scanner } from "./scanner.ts";
import { type Expression, text } from "./syntax.ts";

const NAME = String.raw`[\p{L}\p{N}_?]+`;
const VARIABLE = new RegExp(String.raw`\$(?:\{[^}]*\}|[$^?]|${NAME}(?::${NAME})*)`, "uy");
const ESCAPE = /`(?:u\{[\da-f]{1,5}\}|[^])/iy;
const ESCAPED: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", "0": "" };

const HERE_STRING_START = /@["'][^\S\r\n]*(?=\r?\n)/y;
const IN_DOUBLE_QUOTES = /[^"`$]+|\$/y;
const IN_HERE_STRING = /[^\r\n`$]+|(?!\r?\n"@)[^]/y;
const IN_BARE_WORD = /[^\s{}();,|&'"`$]+|\$/y;

export function parseVariable(scanner: Scanner): Expression | undefined {
  const name = scanner.take(VARIABLE)?.replace(/^\$\{?|\}$/g, "").toLowerCase();
  return name === undefined ? undefined : { type: "variable", name };
}

/** The next piece of text in which `$` and the backtick are live. `plain` matches all else. */
function parsePart(scanner: Scanner, plain: RegExp): Expression | undefined {
  if (scanner.take("$(")) return parseGroup(scanner);
  const variable = parseVariable(scanner);
  if (variable) return variable;
  const escape = scanner.take(ESCAPE)?.slice(1);
  if (escape?.startsWith("u{")) return text(String.fromCodePoint(parseInt(escape.slice(2), 16)));
  const value = escape === undefined ? scanner.take(plain) : ESCAPED[escape] ?? escape;
  return value === undefined ? undefined : text(value);
}

function template(next: () => Expression | undefined): Expression {
  const parts: Expression[] = [];
  for (let part = next(); part; part = next()) parts.push(part);
  return parts.every((part) => part.type === "text")
    ? text(parts.map(({ value }) => value).join(""))
    : { type: "template", parts };
}

function parseHereString(scanner: Scanner, quote: string): Expression {
  if (scanner.take(quote === "'" ? /\r?\n'@/y : /\r?\n"@/y)) return text("");
  scanner.take(/\r?\n/y);
  const content = quote === "'"
    ? text(scanner.take(/[^]*?(?=\r?\n'@)/y) ?? "")
    : template(() => parsePart(scanner, IN_HERE_STRING));
  if (!scanner.take(/\r?\n["']@/y)) scanner.fail("the here-string does not end");
  return content;
}

function parseQuoted(scanner: Scanner): Expression | undefined {
  const quote = scanner.take(/["']/y);
  if (!quote) return undefined;
  const content = template(() => {
    if (scanner.take(quote + quote)) return text(quote);
    if (quote === '"') return parsePart(scanner, IN_DOUBLE_QUOTES);
    const plain = scanner.take(/[^']+/y);
    return plain ? text(plain) : undefined;
  });
  if (!scanner.take(quote)) scanner.fail("the string does not end");
  return content;
}

export function parseString(scanner: Scanner): Expression | undefined {
  const opening = scanner.take(HERE_STRING_START);
  return opening ? parseHereString(scanner, opening[1]!) : parseQuoted(scanner);
}

/** A command's name or argument that does not start with a quote, though it may hold some. */
export function parseBareWord(scanner: Scanner): Expression {
  const start = scanner.pos;
  const word = template(() =>
    scanner.sees(/`\r?\n/y) ? undefined : parseQuoted(scanner) ?? parsePart(scanner, IN_BARE_WORD)
  );
  return scanner.pos > start ? word : scanner.fail("expected a word");
}
