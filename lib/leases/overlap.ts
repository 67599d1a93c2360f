// Compares globs with one another, whether or not their paths exist.

import { type CharacterSet, isInSet } from "../base/glob/brackets.ts";
import {
  ANY,
  type Character,
  literalNames,
  type Name,
  type Sequence,
  type Spelling,
  spellingsOf,
} from "./spellings.ts";

/** Whether a glob with no braces names files, beneath which nothing can lie. */
export type NamesFiles = (glob: string) => boolean;

type Path = Sequence<Name>;

/**
 * Whether two sequences can be walked to their ends together, in time that is the product of their
 * lengths. A wildcard in `outer` takes anything; one in `inner` does too only if `isMutual`.
 */
function aligns<Item>(
  outer: Sequence<Item>,
  inner: Sequence<Item>,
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

function matches(pattern: Character, character: string): boolean {
  return typeof pattern === "string" ? pattern === character : isInSet(pattern, character);
}

/** Only plain ranges are compared. Any other two sets are taken to share a character. */
function setsIntersect(a: CharacterSet, b: CharacterSet): boolean {
  return [a, b].some((set) => set.negated || set.namedClasses.length > 0) ||
    a.ranges.some(([low, high]) => b.ranges.some(([from, to]) => low <= to && from <= high));
}

function charactersIntersect(a: Character, b: Character): boolean {
  if (typeof b === "string") return matches(a, b);
  return typeof a === "string" ? matches(b, a) : setsIntersect(a, b);
}

function characterContains(outer: Character, inner: Character): boolean {
  if (typeof inner === "string") return matches(outer, inner);
  if (typeof outer === "string") return false;
  const members = (set: CharacterSet): string => [...set.ranges, ...set.namedClasses].join(" ");
  if (outer.negated && members(outer) === "") return true;
  return outer.negated === inner.negated && members(outer) === members(inner);
}

function namesIntersect(a: Name, b: Name): boolean {
  return a.some((ours) => b.some((theirs) => aligns(ours, theirs, true, charactersIntersect)));
}

function nameContains(outer: Name, inner: Name): boolean {
  return inner.every((theirs) =>
    outer.some((ours) => aligns(ours, theirs, false, characterContains))
  );
}

function pathsIntersect(a: Path, b: Path): boolean {
  return aligns(a, b, true, namesIntersect);
}

/** Whether one of `outers` certainly covers each thing that `inner` covers. */
export function contains(outers: readonly string[], inner: string): boolean {
  const covering = outers.flatMap(spellingsOf).map(({ names }): Path => [...names, ANY]);
  return spellingsOf(inner).every(({ names }) =>
    covering.some((outer) => aligns(outer, names, false, nameContains))
  );
}

/** Whether something that `glob` names could lie at or beneath `folder`. */
export function leadsInto(glob: string, folder: string): boolean {
  const inside: Path = [...literalNames(folder), ANY];
  return spellingsOf(glob).some(({ names }) => pathsIntersect(names, inside));
}

export function hasExtension(glob: string): boolean {
  return /[^/]\.[^/.*]+$/.test(glob);
}

interface Extent {
  /** All that a spelling covers. */
  readonly whole: Path;
  /** The folders on its way, such as `chart.js`, that a glob for files could name. */
  readonly dottedFolders: readonly Path[];
}

function extentOf({ names, texts }: Spelling, namesFiles: NamesFiles): Extent {
  return {
    whole: namesFiles(texts.join("/")) ? names : [...names, ANY],
    dottedFolders: texts.slice(0, -1).flatMap((text, index) =>
      hasExtension(text) ? [names.slice(0, index + 1)] : []
    ),
  };
}

function extentsIntersect(a: Extent, b: Extent): boolean {
  return pathsIntersect(a.whole, b.whole) ||
    a.dottedFolders.some((folder) => pathsIntersect(folder, b.whole)) ||
    b.dottedFolders.some((folder) => pathsIntersect(folder, a.whole));
}

/** The text before a glob's first wildcard, with which every path that it covers starts. */
function plainPrefix(glob: string): string {
  return glob === "." ? "" : glob.split(/[*?[{\\]/, 1)[0]!.replace(/\/$/, "");
}

/**
 * Whether two globs could cover one path. Any two that reach every depth meet in a path such as
 * `a.ts/b.md`, so one that names files is taken to have nothing beneath it.
 */
export function overlaps(a: string, b: string, namesFiles: NamesFiles = hasExtension): boolean {
  const [ours, theirs] = [plainPrefix(a), plainPrefix(b)];
  if (!ours.startsWith(theirs) && !theirs.startsWith(ours)) return false;
  const extents = (glob: string): Extent[] =>
    spellingsOf(glob).map((spelling) => extentOf(spelling, namesFiles));
  const others = extents(b);
  return extents(a).some((extent) => others.some((other) => extentsIntersect(extent, other)));
}
