import {
  ANY,
  type Choice,
  type Letter,
  literalPattern,
  type Pattern,
  patternOf,
  type Run,
  type Segment,
  spellingsOf,
} from "./pattern.ts";

/** Whether a glob with no braces names files, beneath which nothing can lie. */
export type NamesFiles = (spelling: string) => boolean;

const SPECIAL = /[*?[{\\]/;

/**
 * Whether two runs can be walked to their ends together, in time that is the product of their
 * lengths. A wildcard in `outer` takes anything; one in `inner` does too only if `isMutual`.
 */
function aligns<Item>(
  outer: Run<Item>,
  inner: Run<Item>,
  isMutual: boolean,
  fits: (outer: Item, inner: Item) => boolean,
): boolean {
  let reached = [true];
  for (let row = 0;; row++) {
    const ours = outer[row];
    const next: boolean[] = [];
    for (let column = 0; column < reached.length; column++) {
      if (!reached[column]) continue;
      const theirs = inner[column];
      if (ours === ANY || (isMutual && theirs === ANY)) {
        next[column] = true;
        if (theirs !== undefined) reached[column + 1] = true;
      } else if (ours !== undefined && theirs !== undefined && theirs !== ANY) {
        next[column + 1] ||= fits(ours, theirs);
      }
    }
    if (ours === undefined) return reached[inner.length] === true;
    if (!next.includes(true)) return false;
    reached = next;
  }
}

function admits(letter: Letter, character: string): boolean {
  if (typeof letter === "string") return letter === character;
  return letter.negated !==
    letter.ranges.some(([low, high]) => low <= character && character <= high);
}

function choicesMeet(a: Choice, b: Choice): boolean {
  return a.negated || b.negated ||
    a.ranges.some(([low, high]) => b.ranges.some(([from, to]) => low <= to && from <= high));
}

function lettersMeet(a: Letter, b: Letter): boolean {
  if (typeof b === "string") return admits(a, b);
  return typeof a === "string" ? admits(b, a) : choicesMeet(a, b);
}

function letterHolds(outer: Letter, inner: Letter): boolean {
  if (typeof inner === "string") return admits(outer, inner);
  if (typeof outer === "string") return false;
  return (outer.negated && outer.ranges.length === 0) ||
    JSON.stringify(outer) === JSON.stringify(inner);
}

function segmentsMeet(a: Segment, b: Segment): boolean {
  return a.some((ours) => b.some((theirs) => aligns(ours, theirs, true, lettersMeet)));
}

function segmentHolds(outer: Segment, inner: Segment): boolean {
  return inner.every((theirs) => outer.some((ours) => aligns(ours, theirs, false, letterHolds)));
}

function meets(a: Pattern, b: Pattern): boolean {
  return aligns(a, b, true, segmentsMeet);
}

function holds(glob: string, inner: Pattern): boolean {
  return spellingsOf(glob).some((spelling) =>
    aligns([...patternOf(spelling), ANY], inner, false, segmentHolds)
  );
}

/** Whether `glob` names `path` or a folder above it. Both are from the workspace's root. */
export function covers(glob: string, path: string): boolean {
  // Most of a large ledger is ruled out by the plain text at a glob's two ends.
  const start = glob.search(SPECIAL);
  if (start < 0) {
    return glob === "." || (path.startsWith(glob) && (path[glob.length] ?? "/") === "/");
  }
  if (!`${path}/`.startsWith(glob.slice(0, start))) return false;
  let end = glob.length;
  while (end > start && !"*?]}\\/".includes(glob[end - 1]!)) end--;
  return path.includes(glob.slice(end)) && holds(glob, literalPattern(path));
}

/** Whether one of `outers` certainly covers each thing that `inner` covers. */
export function contains(outers: readonly string[], inner: string): boolean {
  return spellingsOf(inner).every((spelling) =>
    outers.some((outer) => holds(outer, patternOf(spelling)))
  );
}

/** Whether something that `glob` names could lie at or beneath `folder`. */
export function leadsInto(glob: string, folder: string): boolean {
  const inside: Pattern = [...literalPattern(folder), ANY];
  return spellingsOf(glob).some((spelling) => meets(patternOf(spelling), inside));
}

export function hasExtension(spelling: string): boolean {
  return /[^/]\.[^/.*]+$/.test(spelling);
}

/** `spelling` and all beneath it, and each folder in it that a glob for files could name. */
function extent(spelling: string, namesFiles: NamesFiles): Pattern[] {
  const whole = patternOf(spelling);
  const names = spelling.split("/");
  const dotted = names.flatMap((name, index) =>
    index < names.length - 1 && hasExtension(name) ? [whole.slice(0, index + 1)] : []
  );
  return [namesFiles(spelling) ? whole : [...whole, ANY], ...dotted];
}

function plainHead(glob: string): string {
  const start = glob.search(SPECIAL);
  return glob === "." ? "" : start < 0 ? glob : glob.slice(0, start).replace(/\/$/, "");
}

/**
 * Whether two globs could cover one path. Any two that reach every depth meet in a path such as
 * `a.ts/b.md`, so one that names files is taken to have nothing beneath it.
 */
export function overlaps(a: string, b: string, namesFiles: NamesFiles = hasExtension): boolean {
  const [ours, theirs] = [plainHead(a), plainHead(b)];
  if (!ours.startsWith(theirs) && !theirs.startsWith(ours)) return false;
  const extents = (glob: string): Pattern[][] =>
    spellingsOf(glob).map((spelling) => extent(spelling, namesFiles));
  const others = extents(b);
  return extents(a).some(([whole, ...folders]) =>
    others.some(([other, ...otherFolders]) =>
      [whole!, ...folders].some((part) => meets(part, other!)) ||
      otherFolders.some((part) => meets(whole!, part))
    )
  );
}
