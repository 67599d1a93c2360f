// make's text, before any of it is expanded.

/** The words of a list; none when it is blank. */
export function wordsOf(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

/** The index of the bracket that closes the one at `open`, or the end of the text. */
export function closingIndex(text: string, open: number): number {
  const [opener, closer] = text[open] === "(" ? "()" : "{}";
  let depth = 0;
  for (let index = open; index < text.length; index++) {
    if (text[index] === opener) depth++;
    else if (text[index] === closer && --depth === 0) return index;
  }
  return text.length;
}

/** The index of the first of `characters` that is neither escaped nor in a reference, or -1. */
export function indexOutside(text: string, characters: string): number {
  for (let index = 0; index < text.length; index++) {
    const character = text[index]!;
    if (character === "$") {
      index++;
      if (text[index] === "(" || text[index] === "{") index = closingIndex(text, index);
    } else if (characters.includes(character) && text[index - 1] !== "\\") return index;
  }
  return -1;
}

/** The text before and after the first `character` that `indexOutside` finds. */
export function splitAt(text: string, character: string): [before: string, after?: string] {
  const index = indexOutside(text, character);
  return index < 0 ? [text] : [text.slice(0, index), text.slice(index + 1)];
}

/** A function's arguments. The last of `most` keeps its commas. */
export function splitArguments(text: string, most = Infinity): string[] {
  const args: string[] = [];
  let start = 0;
  for (let index = 0; index < text.length && args.length < most - 1; index++) {
    const opens = text[index] === "(" || (text[index] === "{" && text[index - 1] === "$");
    if (opens) index = closingIndex(text, index);
    else if (text[index] === ",") {
      args.push(text.slice(start, index));
      start = index + 1;
    }
  }
  return [...args, text.slice(start)];
}

/** Lines, of which one that ends in a backslash takes in the next, newline and all. */
export function logicalLines(text: string): string[] {
  return text.split(/(?<!(?<!\\)\\)\n/);
}

/** Outside a recipe, a continued line is joined with one space. */
export function joined(line: string): string {
  return line.split("\\\n").map((part, index, parts) => {
    const start = index === 0 ? part : part.trimStart();
    return index === parts.length - 1 ? start : start.trimEnd();
  }).join(" ");
}

/** What `%` stands for when `word` matches `pattern`. */
export function stemOf(pattern: string, word: string): string | undefined {
  const percent = pattern.indexOf("%");
  if (percent < 0) return pattern === word ? "" : undefined;
  const [prefix, suffix] = [pattern.slice(0, percent), pattern.slice(percent + 1)];
  const matches = word.length >= pattern.length - 1 && word.startsWith(prefix) &&
    word.endsWith(suffix);
  return matches ? word.slice(prefix.length, word.length - suffix.length) : undefined;
}

export function withStem(pattern: string, stem: string): string {
  return pattern.replace("%", () => stem);
}
