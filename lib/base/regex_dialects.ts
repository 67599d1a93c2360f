// Other programs' regular expressions, as JavaScript's. Nothing is returned for one that has no
// faithful translation.

const CLASSES: Readonly<Record<string, string>> = {
  alnum: "A-Za-z0-9",
  alpha: "A-Za-z",
  blank: " \\t",
  cntrl: "\\0-\\cZ",
  digit: "0-9",
  graph: "!-~",
  lower: "a-z",
  print: " -~",
  punct: "!-/:-@\\[-`{-~",
  space: "\\s",
  upper: "A-Z",
  word: "\\w",
  xdigit: "0-9A-Fa-f",
};

const POSIX_LEXEME = /\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\\.|./gs;
const PERL_LEXEME = /\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\\.|./gs;
/** Longer than any that is typed, and short enough to be split quickly. */
const MAX_LENGTH = 1000;

/** Escapes that JavaScript would take for a plain letter. */
const PERL_ONLY = /\\[EGHNPQRXp]/;
const PERL_ESCAPES: Readonly<Record<string, string>> = {
  "\\A": "^",
  "\\z": "$",
  "\\Z": "$",
  "\\h": "[ \\t]",
  "\\K": "",
};

export function literalSource(text: string): string {
  return text.replace(/[^\w\s]/g, "\\$&");
}

function bracket(lexeme: string): string {
  return lexeme.replace(/^(\[\^?)\]/, "$1\\]")
    .replace(/\[:(\w+):\]/g, (whole, name) => CLASSES[name] ?? whole);
}

function isBracket(lexeme: string): boolean {
  return lexeme.length > 2;
}

/** In a basic expression these are operators with a backslash, and plain text without one. */
function extendedLexeme(basic: string): string {
  if (/^[(){}|+?]$/.test(basic)) return `\\${basic}`;
  return /^\\[(){}|+?]$/.test(basic) ? basic[1]! : basic;
}

/** A POSIX expression, with GNU's additions. */
export function fromPosix(source: string, kind: "basic" | "extended"): string | undefined {
  if (source.length > MAX_LENGTH) return undefined;
  const given: string[] = source.match(POSIX_LEXEME) ?? [];
  const lexemes = kind === "basic" ? given.map(extendedLexeme) : given;
  return lexemes.map((lexeme, at) => {
    if (isBracket(lexeme)) return bracket(lexeme.replaceAll("\\", "\\\\"));
    if (lexeme === "\\<" || lexeme === "\\>") return "\\b";
    // GNU has no `\d` or `\t`, and BSD has, so either reading matches.
    if (/^\\[dt]$/.test(lexeme)) return `[${lexeme}${lexeme[1]}]`;
    if (/^\\(?![bBsSwW])[a-zA-Z]$/.test(lexeme)) return lexeme[1];
    const opens = /^[(|]?$/.test(lexemes[at - 1] ?? "");
    const closes = /^[)|]?$/.test(lexemes[at + 1] ?? "");
    if (kind === "extended") return opens && /^[*+?]$/.test(lexeme) ? "" : lexeme;
    const isPlain = (lexeme === "*" && (opens || lexemes[at - 1] === "^")) ||
      (lexeme === "^" && !opens) || (lexeme === "$" && !closes);
    return isPlain ? `\\${lexeme}` : lexeme;
  }).join("");
}

/** An expression of Perl's or of ripgrep's, as a test of whether a line holds a match. */
export function fromPerl(source: string): string | undefined {
  if (source.length > MAX_LENGTH || PERL_ONLY.test(source.replaceAll("\\\\", ""))) return undefined;
  // At either end, text that is only looked at must be in the line like any other.
  const plain = source.replace(/^\(\?<=/, "(?:").replace(/\(\?=(?=[^()]*\)$)/, "(?:");
  return plain.replace(
    PERL_LEXEME,
    (lexeme) => isBracket(lexeme) ? bracket(lexeme) : PERL_ESCAPES[lexeme] ?? lexeme,
  );
}
