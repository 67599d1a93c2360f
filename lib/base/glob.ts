// Every glob is read by `glob/parse.ts` and matched by `glob/match.ts`. The functions here differ
// only in their dialect.

import { matchEnds, matchesRest } from "./glob/match.ts";
import { type Dialect, parseGlob, type Token, unescapeGlob } from "./glob/parse.ts";
import { comparable } from "./platform.ts";

export { unescapeGlob };

export type Matcher = (text: string) => boolean;

/** The paths that people write in a policy or a lease. `docs/leases.md` describes it. */
export const WRITTEN_PATHS: Dialect = { paths: true, braces: true, literalBrackets: true };

const SPECIAL = /[*?[{\\]/;

export function escapeGlob(text: string): string {
  return text.replace(/[\\*?[\]{}]/g, "\\$&");
}

/** Matches whole texts. The glob is read when it is first needed. */
function matcher(glob: string, dialect: Dialect, ignoresCase: boolean): Matcher {
  if (!ignoresCase && !SPECIAL.test(glob)) return (text) => text === glob;
  const options = { paths: dialect.paths, ignoresCase };
  let tokens: Token[] | undefined;
  // The slash lets a leading globstar match no name.
  return (text) => matchesRest(tokens ??= parseGlob(glob, dialect), `/${text}`, 1, options);
}

/**
 * Matches a whole path, as a shell with `globstar` and `dotglob` would. A shell passes on a glob
 * that matches nothing, so it also matches its own text.
 */
export function pathMatcher(glob: string, ignoresCase = false): Matcher {
  const matches = matcher(glob, { paths: true, braces: true }, ignoresCase);
  return (path) => path === glob || matches(path);
}

/** Matches exactly as `case`, `find -path` and fnmatch(3) do: `*` crosses slashes. */
export function fnmatchMatcher(glob: string, ignoresCase = false): Matcher {
  return matcher(glob, {}, ignoresCase);
}

/** As `fnmatchMatcher`, with `{a,b}`, and matching its own text too: for a rule's arguments. */
export function textMatcher(glob: string, ignoresCase = false): Matcher {
  const matches = matcher(glob, { braces: true }, ignoresCase);
  return (text) => text === glob || matches(text);
}

/** The lengths of the prefixes of `text` that a `case` pattern matches, shortest first. */
export function prefixLengths(glob: string, text: string): readonly number[] {
  return matchEnds(parseGlob(glob, {}), text, 0);
}

/** The lengths of the suffixes of `text` that a `case` pattern matches, shortest first. */
export function suffixLengths(glob: string, text: string): readonly number[] {
  const reversed = (forwards: string): string => [...forwards].reverse().join("");
  const tokens = parseGlob(glob, {}).reverse().map((token) =>
    token.kind === "text" ? { ...token, text: reversed(token.text) } : token
  );
  return matchEnds(tokens, reversed(text), 0);
}

/** The folders that a written glob spells out before its first wildcard, such as `src/api/`. */
function fixedFolders(glob: string): string {
  const plain = glob.slice(0, Math.max(glob.search(SPECIAL), 0));
  return /\.\/|\/\//.test(plain) ? "" : plain.slice(0, plain.lastIndexOf("/") + 1);
}

function coverageOf(glob: string): Matcher {
  const folders = fixedFolders(glob);
  let tokens: Token[] | undefined;
  return (path) => {
    if (!`${path}/`.startsWith(folders)) return false;
    if (glob === "." || glob === "./") return true;
    // Between slashes, every name has a start and an end. The root has no name.
    const text = path === "." ? "/" : `/${path}/`;
    tokens ??= parseGlob(glob, WRITTEN_PATHS);
    return matchEnds(tokens, text, 1, WRITTEN_PATHS).some((end) => text[end] === "/");
  };
}

/** Matches a path that one of the written `globs` names, or that lies beneath one. */
export function coverageMatcher(globs: readonly string[]): Matcher {
  const matchers = globs.filter((glob) => glob !== "").map(comparable).map(coverageOf);
  return (path) => path !== "" && matchers.some((matches) => matches(comparable(path)));
}
