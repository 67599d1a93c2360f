import { globToRegExp } from "@std/path";
import { attempt } from "./errors.ts";

export type Matcher = (text: string) => boolean;

/** Each star multiplies a regular expression's backtracking; past this many they are merged. */
const MAX_STARS = 5;

function hasWildcard(glob: string): boolean {
  return /[*?[{]/.test(glob);
}

export function escapeGlob(text: string): string {
  return text.replace(/[\\*?[\]{}]/g, "\\$&");
}

export function unescapeGlob(glob: string): string {
  return glob.replace(/\\(.)/gs, "$1");
}

function tamed(glob: string): string {
  const stars = [...glob.matchAll(/(?<!\\)\*+/g)];
  const [from, to] = [stars[MAX_STARS - 1], stars.at(-1)];
  if (!from || !to || from === to) return glob;
  const joint = glob.slice(from.index, to.index).includes("/") ? "*/**/" : "";
  return glob.slice(0, from.index) + joint + glob.slice(to.index);
}

/** Matches a whole path. `*` stays inside one segment and matches a leading dot. */
export function pathMatcher(glob: string, caseInsensitive = false): Matcher {
  if (!hasWildcard(glob) && !caseInsensitive) {
    const literal = unescapeGlob(glob);
    return (text) => text === literal;
  }
  // Parentheses are ordinary in file names, and a group to glob libraries.
  const literalParentheses = tamed(glob).replace(/(?<!\\)\[\^/g, "[!").replace(
    /(?<!\\)[()|]/g,
    "[$&]",
  );
  const pattern = attempt(() => globToRegExp(literalParentheses, { caseInsensitive }));
  return (text) => text === glob || pattern?.test(text) === true;
}

/** Matches text that is no path, as `case` and `find -path` do: `*` crosses slashes. */
export function textMatcher(glob: string, caseInsensitive = false): Matcher {
  // The leading letter keeps "", "." and ".." from being read as special segments.
  const flatten = (text: string): string => `x${text.replaceAll("/", "\u2215")}`;
  const matches = pathMatcher(flatten(glob.replace(/\*+/g, "*")), caseInsensitive);
  return (text) => matches(flatten(text));
}

/** Matches a path that one of `globs` names, or that lies beneath one. */
export function coverageMatcher(globs: readonly string[]): Matcher {
  const matchers = globs.map((glob) => pathMatcher(glob.replace(/^\.\/|(?<=.)\/(\*\*)?$/g, "")));
  if (globs.includes(".")) return () => true;
  return (path) => {
    for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1)) {
      const part = path.slice(0, end);
      if (matchers.some((matches) => matches(part))) return true;
    }
    return false;
  };
}
