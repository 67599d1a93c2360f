export type Language = "python" | "javascript" | "ruby" | "perl";

export interface Token {
  readonly kind: "name" | "string" | "backticks" | "mark" | "newline";
  /** A string's content, still escaped. */
  readonly text: string;
  /** Matches the expressions that this string interpolates, if it does. */
  readonly interpolates?: RegExp;
}

const QUOTED = String.raw`"(?:[^"\\]|\\[^])*"?|'(?:[^'\\]|\\[^])*'?`;
const BACKTICKS = "`(?:[^`\\\\]|\\\\[^])*`?";
const REGEX_LITERAL = String.raw`(?<=[(,=:~!&|?]\s?)/(?![*/])(?:[^/\\\n]|\\.){1,200}/`;

/** For each language: what is skipped, what is a string, and what is a name. */
const GRAMMAR: Record<Language, [skipped: string, string: string, name: string]> = {
  python: [
    String.raw`#.*|\\\n`,
    String.raw`[rbfuRBFU]{0,2}(?:"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|${QUOTED})`,
    String.raw`\w+`,
  ],
  javascript: [
    String.raw`//.*|/\*[^]*?(?:\*/|$)`,
    `${QUOTED}|${BACKTICKS}`,
    String.raw`[\w$]+|${REGEX_LITERAL}`,
  ],
  ruby: [
    `#.*|${REGEX_LITERAL}`,
    String.raw`${QUOTED}|${BACKTICKS}|%[xqQ]?(?:\([^)]*\)?|\{[^}]*\}?)`,
    String.raw`[$@]?\w+[!?]?`,
  ],
  perl: [
    String
      .raw`(?<!\$)#.*|\b(?:s|tr|y)([/|#!,])(?:(?!\1)[^\\]|\\[^])*\1(?:(?!\1)[^\\]|\\[^])*\1|${REGEX_LITERAL}`,
    String.raw`${QUOTED}|${BACKTICKS}|\bq[qx]?(?:\([^)]*\)?|\{[^}]*\}?|/[^/]*/?)`,
    String.raw`[$@%]?\w+`,
  ],
};

function stringToken(written: string, language: Language): Token {
  const [opening = "", prefix = "", quote = ""] = /^(%?[a-z]*)("""|'''|[^])/i.exec(written) ?? [];
  const width = language === "python" ? quote.length : 1;
  const text = written.slice(opening.length - quote.length + width, -width);
  if (language === "python") {
    return { kind: "string", text, interpolates: /f/i.test(prefix) ? /\{([^{}]*)\}/g : undefined };
  }
  if (language === "javascript") {
    return { kind: "string", text, interpolates: quote === "`" ? /\$\{([^{}]*)\}/g : undefined };
  }
  const kind = quote === "`" || prefix.endsWith("x") ? "backticks" : "string";
  if (quote === "'" || /^%?q$/.test(prefix)) return { kind, text };
  return {
    kind,
    text,
    interpolates: language === "ruby" ? /#\{([^{}]*)\}/g : /(\$\w+(?:\{['"]?\w+['"]?\})?)/g,
  };
}

/** Splits code far enough to tell its calls from its strings and comments. */
export function tokenize(code: string, language: Language): Token[] {
  const [skipped, string, name] = GRAMMAR[language];
  const pattern = new RegExp(
    `${skipped}|(?<string>${string})|(?<name>${name})|(?<mark>::|->|=>|[=!]=+|\\S|\\n)`,
    "g",
  );
  const tokens: Token[] = [];
  for (const { groups = {} } of code.matchAll(pattern)) {
    if (groups.string) tokens.push(stringToken(groups.string, language));
    else if (groups.name) tokens.push({ kind: "name", text: groups.name });
    else if (groups.mark) {
      tokens.push({ kind: groups.mark === "\n" ? "newline" : "mark", text: groups.mark });
    }
  }
  return tokens;
}
