// Bracket expressions, such as `[a-z]`, `[!._]` and `[[:digit:]]`.

/** The characters that `?` or a bracket expression stands for. */
export interface CharacterSet {
  readonly negated: boolean;
  /** Inclusive ranges of code points. */
  readonly ranges: readonly (readonly [low: number, high: number])[];
  readonly namedClasses: readonly RegExp[];
}

export const ANY_CHARACTER: CharacterSet = { negated: true, ranges: [], namedClasses: [] };

/** As in a UTF-8 locale. They are text, because compiling a Unicode property is slow. */
const NAMED_CLASSES = new Map([
  ["alnum", "[\\p{L}\\d]"],
  ["alpha", "\\p{L}"],
  ["ascii", "[\\0-\\x7f]"],
  ["blank", "[\\t ]"],
  ["cntrl", "\\p{Cc}"],
  ["digit", "\\d"],
  ["graph", "[^\\s\\p{Cc}]"],
  ["lower", "\\p{Ll}"],
  ["print", "\\P{Cc}"],
  ["punct", "[\\p{P}\\p{S}]"],
  ["space", "\\s"],
  ["upper", "\\p{Lu}"],
  ["word", "[\\p{L}\\d_]"],
  ["xdigit", "[\\dA-Fa-f]"],
]);

/** A named class, an escaped character or a plain one. */
const ELEMENT = /\[:[a-z]+:\]|\\.|./ysu;

/** A named class, or a character with the end of its range if it starts one. */
const MEMBER = /\[:([a-z]+):\]|\\?(.)(?:-\\?(.))?/gsu;

function firstMemberAt(glob: string, start: number): number {
  return glob[start + 1] === "!" || glob[start + 1] === "^" ? start + 2 : start + 1;
}

/** The bracket expression that opens at `start`, or nothing when it is never closed. */
export function bracketsAt(glob: string, start: number): string | undefined {
  ELEMENT.lastIndex = firstMemberAt(glob, start);
  // A `]` in first place is a member, so one element is always passed over.
  while (ELEMENT.test(glob)) {
    if (glob[ELEMENT.lastIndex] === "]") return glob.slice(start, ELEMENT.lastIndex + 1);
  }
  return undefined;
}

export function characterSetOf(brackets: string): CharacterSet {
  const first = firstMemberAt(brackets, 0);
  const ranges: [number, number][] = [];
  const namedClasses = new Map<string, RegExp>();
  for (const [, name = "", low, high] of brackets.slice(first, -1).matchAll(MEMBER)) {
    const source = NAMED_CLASSES.get(name);
    if (source) namedClasses.set(name, new RegExp(source, "u"));
    if (low) ranges.push([low.codePointAt(0)!, (high ?? low).codePointAt(0)!]);
  }
  return { negated: first === 2, ranges, namedClasses: [...namedClasses.values()] };
}

function isInRanges({ ranges }: CharacterSet, character: string): boolean {
  const code = character.codePointAt(0)!;
  return ranges.some(([low, high]) => low <= code && code <= high);
}

export function isInSet(set: CharacterSet, character: string, ignoresCase = false): boolean {
  const forms = ignoresCase ? [character.toLowerCase(), character.toUpperCase()] : [character];
  const isListed = forms.some((form) =>
    isInRanges(set, form) || set.namedClasses.some((named) => named.test(form))
  );
  return isListed !== set.negated;
}
