import type { Matcher } from "../base/glob.ts";
import { regexMatcher } from "../base/regex.ts";
import { derived, type Invocation } from "../shell/invocation.ts";
import { runOf } from "../shell/run.ts";
import { textsOf, type Word } from "../shell/word.ts";
import { factsOf } from "./facts.ts";

/** Regular expressions, and how they are to be read. */
export interface Patterns {
  readonly patterns: readonly Word[];
  /** There are more in a file. */
  readonly patternsInFile?: boolean;
  /** They are plain text. */
  readonly fixed?: boolean;
  readonly ignoresCase?: boolean;
}

/** A run of `grep`, or of one of its kin. */
export interface Search extends Patterns {
  readonly paths: readonly Word[];
  readonly recursive: boolean;
  /** The matching lines, the names of files, or just a count or an exit status. */
  readonly prints: "lines" | "names" | "summary";
  /** It picks out what does not match. */
  readonly inverts: boolean;
  /** It prints only the part of a line that matches. */
  readonly onlyMatching: boolean;
  /** Whether a recursive search would open this file, going by its name. */
  covers(path: string): boolean;
  /** Whether it prints only the names from `NAME=value` lines. */
  hidesValues(): boolean;
  /** For a search that walks into what git ignores: how to ask `git grep` for the same. */
  readonly asGitGrep?: () => { flags: string[]; includes: string[]; excludedFolders: string[] };
}

function read(invocation: Invocation): Search | undefined {
  return factsOf(invocation).searches?.(runOf(invocation));
}

export function searchOf(invocation: Invocation): Search | undefined {
  return derived(invocation, read);
}

/** The search's patterns as a test of one line, when they are plain enough to run safely. */
export function patternMatcher(
  { patterns, patternsInFile, fixed, ignoresCase }: Patterns,
): Matcher | undefined {
  if (patterns.length === 0 || patternsInFile || patterns.some((word) => !word.known)) {
    return undefined;
  }
  const sources = textsOf(patterns).map((text) =>
    fixed ? text.replace(/[^\w\s]/g, "\\$&") : text.replace(/\\([|()])/g, "$1")
  );
  const source = sources.join("|");
  // POSIX classes, word edges and these escapes mean something else to JavaScript.
  if (/\[:|\\[<>{+?1-9]/.test(source)) return undefined;
  const matches = regexMatcher(source, ignoresCase);
  return matches && ((text) => matches(text.slice(0, 256)));
}
