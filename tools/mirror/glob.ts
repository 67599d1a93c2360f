// The glob dialect of `@std/path`, less its extended groups, which lib/ never passes. npm's matchers
// each read another dialect, and picomatch never returns from a glob that ends in four backslashes.

const TOKEN = /\\.|\[(?:\[:\w+:\]|\\.|[^\]\\/])*\]?|(?<=^|\/)\*\*(?:\/+|$)|\*+|\/+|./gs;

const CLASSES: Record<string, string> = {
  alnum: "\\dA-Za-z",
  alpha: "A-Za-z",
  blank: "\t ",
  cntrl: "\0-\x1f\x7f",
  digit: "\\d",
  graph: "!-~",
  lower: "a-z",
  print: " -~",
  punct: "!-/:-@[-`{-~",
  space: "\\s",
  upper: "A-Z",
  word: "\\w",
  xdigit: "\\dA-Fa-f",
};

function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|-]/g, "\\$&");
}

function range(token: string): string {
  return token.replace(/^\[\^/, "[\\^").replace(/^\[!/, "[^").replace(
    /\\(.)|(?!^)\[:(\w+):\]/gs,
    (_, escaped?: string, name = "") => escaped ? literal(escaped) : CLASSES[name] ?? "",
  );
}

function translated(token: string, isInBraces: boolean): string {
  if (token === "?") return ".";
  if (token === "{") return "(?:";
  if (isInBraces && /^[,}]/.test(token)) return token === "," ? "|" : ")";
  if (token.startsWith("*")) return token.endsWith("/") ? "(?:[^/]*(?:/|$))*" : "[^/]*";
  if (token.startsWith("/")) return "/+";
  if (/^\[.*\]$/s.test(token)) return range(token);
  return literal(token.replace(/^\\(?=.)/s, ""));
}

export function globToRegExp(glob: string, options: { caseInsensitive?: boolean } = {}): RegExp {
  if (glob === "") return /(?!)/;
  const trimmed = glob.replace(/(?<=[^/])\/+$/, "");
  let [source, depth] = ["", 0];
  for (const [token] of trimmed.replace(/(?<=^|\/)\*\*$/, "**/").matchAll(TOKEN)) {
    source += translated(token, depth > 0);
    if (token === "{") depth++;
    else if (token === "}" && depth > 0) depth--;
  }
  return new RegExp(
    `^${depth > 0 ? literal(trimmed) : source}/*$`,
    options.caseInsensitive ? "i" : "",
  );
}
