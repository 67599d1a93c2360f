const NAMES_SHOWN = 3;

export function words(list: string): string[] {
  return list.trim().split(/\s+/);
}

/** A membership test over a space-separated list, split only when first asked. */
export function oneOf(list: string): (name: string) => boolean {
  let names: Set<string> | undefined;
  return (name) => (names ??= new Set(words(list))).has(name);
}

/** Looks up a table whose keys are space-separated lists of names, indexed when first asked. */
export function tableOf<T>(
  rows: () => Record<string, T>,
): (name: string) => T | undefined {
  let index: Map<string, T> | undefined;
  return (name) => {
    if (!index) {
      index = new Map();
      for (const [names, row] of Object.entries(rows())) {
        for (const key of words(names)) index.set(key, row);
      }
    }
    return index.get(name);
  };
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** "a, b, c and 4 more" */
export function firstNames(names: readonly string[]): string {
  const shown = names.slice(0, NAMES_SHOWN).map((name) => excerpt(name, 120)).join(", ");
  return names.length > NAMES_SHOWN ? `${shown} and ${names.length - NAMES_SHOWN} more` : shown;
}

/** Spells out the characters that could drive a terminal or reorder its text. */
export function printable(text: string): string {
  return text.replace(
    /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Someone else's text, made safe and short enough for one line of a message. */
export function excerpt(text: string, length = 80): string {
  const line = printable(text.slice(0, length).replace(/\r?\n/g, "\\n").replaceAll("\t", " "));
  return text.length > length ? `${line}…` : line;
}

function editDistance(from: string, to: string): number {
  let row = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (const letter of from) {
    const next = [row[0]! + 1];
    for (let column = 0; column < to.length; column++) {
      const swap = row[column]! + (letter === to[column] ? 0 : 1);
      next.push(Math.min(swap, next[column]! + 1, row[column + 1]! + 1));
    }
    row = next;
  }
  return row.at(-1)!;
}

/** The valid name that a misspelt one is closest to. */
export function nearest(name: string, valid: readonly string[]): string | undefined {
  const typed = name.slice(0, 64).toLowerCase();
  return valid
    .map((candidate) => ({ candidate, distance: editDistance(typed, candidate.toLowerCase()) }))
    .sort((a, b) => a.distance - b.distance)[0]?.candidate;
}

/** The 1-based line and column of an offset. */
export function positionOf(text: string, offset: number): { line: number; column: number } {
  const lines = text.slice(0, offset).split("\n");
  return { line: lines.length, column: lines.at(-1)!.length + 1 };
}
