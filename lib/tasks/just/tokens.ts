// Splits a justfile into statements, each with the indented lines beneath it.

export interface Statement {
  readonly tokens: readonly string[];
  /** A recipe's lines, with their indentation. */
  readonly body: readonly string[];
}

const TOKEN_KINDS = [
  /#.*/,
  /'''[^]*?(?:'''|$)/,
  /"""[^]*?(?:"""|$)/,
  /```[^]*?(?:```|$)/,
  /[xf]?'[^']*'?/,
  /[xf]?"(?:[^"\\]|\\[^])*"?/,
  /`[^`]*`?/,
  /[A-Za-z_][\w-]*/,
  /:=|::|==|!=|=~|!~|&&|\|\||\\\n/,
  /[^ \t]/,
];

const TOKEN = new RegExp(TOKEN_KINDS.map(({ source }) => source).join("|"), "g");

function isBlank(token: string): boolean {
  return token.startsWith("#") || token === "\n" || token === "\\\n";
}

export function tokensOf(text: string): string[] {
  TOKEN.lastIndex = 0;
  return (text.match(TOKEN) ?? []).filter((token) => !isBlank(token));
}

/** The tokens up to the first newline outside brackets, and where the next line starts. */
function headAt(text: string, start: number): { tokens: string[]; end: number } {
  const tokens: string[] = [];
  let depth = 0;
  TOKEN.lastIndex = start;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const [token] = match;
    if (token === "\n" && depth <= 0) return { tokens, end: TOKEN.lastIndex };
    if (/^[([{]$/.test(token)) depth++;
    if (/^[)\]}]$/.test(token)) depth--;
    if (!isBlank(token)) tokens.push(token);
  }
  return { tokens, end: text.length };
}

export function* statementsOf(text: string): Generator<Statement> {
  for (let position = 0; position < text.length;) {
    const { tokens, end } = headAt(text, position);
    const body: string[] = [];
    position = end;
    while (/[ \t\n]/.test(text[position] ?? "")) {
      const lineEnd = text.includes("\n", position) ? text.indexOf("\n", position) : text.length;
      body.push(text.slice(position, lineEnd));
      position = lineEnd + 1;
    }
    if (tokens.length > 0) yield { tokens, body };
  }
}

/** Lines without the indentation of the first, and without blank ones at either end. */
export function unindented(lines: readonly string[]): string[] {
  const hasText = (line: string): boolean => line.trim() !== "";
  const kept = lines.slice(lines.findIndex(hasText), lines.findLastIndex(hasText) + 1);
  const indentation = /^\s*/.exec(kept[0] ?? "")![0];
  return kept.map((line) => line.startsWith(indentation) ? line.slice(indentation.length) : line);
}

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", r: "\r", "\n": "" };

/** The text of a token that is a string. */
export function stringOf(token: string | undefined): string | undefined {
  const [opening, quotes] = /^[xf]?('''|"""|'|")/.exec(token ?? "") ?? [];
  if (!token || !opening || !quotes) return undefined;
  let text = token.slice(opening.length, -quotes.length);
  if (quotes.length > 1) text = unindented(text.split("\n")).join("\n");
  if (quotes[0] === "'") return text;
  return text.replace(/\\([^])/g, (_, character) => ESCAPES[character] ?? character);
}
