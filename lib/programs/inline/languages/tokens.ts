/** PHP is read as Perl, whose strings, variables and calls are near enough. */
export type Dialect = "ruby" | "perl";

export interface Token {
  readonly kind: "name" | "string" | "backticks" | "mark";
  /** A string's content, still escaped. */
  readonly text: string;
  /** Matches the expressions that this string interpolates, if it does. */
  readonly interpolates?: RegExp;
}

const QUOTED = String.raw`"(?:[^"\\]|\\[^])*"?|'(?:[^'\\]|\\[^])*'?`;
const BACKTICKS = "`(?:[^`\\\\]|\\\\[^])*`?";
const BRACKETED = String.raw`\([^)]*\)?|\{[^}]*\}?`;
const REGEX = String.raw`(?<=(?:[(,=:~!&|?]|if|unless)\s?)/(?![*/])(?:[^/\\\n]|\\.){1,200}/`;
const UP_TO_DELIMITER = String.raw`(?:(?!\1)[^\\]|\\[^])*\1`;
const SUBSTITUTION = String.raw`\b(?:s|tr|y)([/|#!,])${UP_TO_DELIMITER}${UP_TO_DELIMITER}`;
const MARK = String.raw`::|->|=>|<<|\|\||[=!][=~]+|\S|\n`;

const GRAMMARS = {
  ruby: {
    skipped: `#.*|${REGEX}`,
    string: `${QUOTED}|${BACKTICKS}|%[xqQ]?(?:${BRACKETED})`,
    name: String.raw`[$@]?\w+[!?]?`,
    interpolates: /#\{([^{}]*)\}/g,
  },
  perl: {
    skipped: String.raw`(?<!\$)#.*|${SUBSTITUTION}|\bs\{[^}]*\}\s*\{[^}]*\}|${REGEX}`,
    string: String.raw`${QUOTED}|${BACKTICKS}|\bq[qx]?(?:${BRACKETED}|/[^/]*/?)`,
    name: String.raw`[$@%]?\w+`,
    interpolates: /(\$\w+(?:\{['"]?\w+['"]?\})?)/g,
  },
};

function stringToken(written: string, dialect: Dialect): Token {
  const [opening = "", prefix = "", quote = ""] = /^(%?[a-z]*)([^])/i.exec(written) ?? [];
  const text = written.slice(opening.length, -1);
  const kind = quote === "`" || prefix.endsWith("x") ? "backticks" : "string";
  const isPlain = quote === "'" || /^%?q$/.test(prefix);
  return { kind, text, interpolates: isPlain ? undefined : GRAMMARS[dialect].interpolates };
}

/** Splits code far enough to tell its calls from its strings and comments. */
export function tokenize(code: string, dialect: Dialect): Token[] {
  const { skipped, string, name } = GRAMMARS[dialect];
  const pattern = `${skipped}|(?<string>${string})|(?<name>${name})|(?<mark>${MARK})`;
  const tokens: Token[] = [];
  for (const { groups = {} } of code.matchAll(new RegExp(pattern, "g"))) {
    if (groups.string) tokens.push(stringToken(groups.string, dialect));
    else if (groups.name) tokens.push({ kind: "name", text: groups.name });
    else if (groups.mark) tokens.push({ kind: "mark", text: groups.mark });
  }
  return tokens;
}
