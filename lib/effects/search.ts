import type { Matcher } from "../base/glob.ts";
import { regexMatcher } from "../base/regex.ts";
import { fromPerl, fromPosix, literalSource } from "../base/regex_dialects.ts";
import { derived, type Invocation } from "../shell/invocation.ts";
import { runOf } from "../shell/run.ts";
import { textsOf, type Word } from "../shell/word.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { factsOf } from "./facts.ts";

/** Regular expressions, and how they are to be read. */
export interface Patterns {
  readonly patterns: readonly Word[];
  /** There are more in a file. */
  readonly patternsInFile?: boolean;
  /** They are plain text. */
  readonly fixed?: boolean;
  /** Which of POSIX's kinds they are. Otherwise they are Perl's, or as near as ripgrep's. */
  readonly posix?: "basic" | "extended";
  readonly ignoresCase?: boolean;
  /** A match must be all of a word, or of a line. */
  readonly whole?: "word" | "line";
  /** A match may run over several lines. */
  readonly multiline?: boolean;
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
  /** It puts the name of its file before each line that it finds in a folder. */
  readonly namesFiles: boolean;
  /** How many lines it prints on each side of a match. */
  readonly context: { readonly before: number; readonly after: number };
  /** Whether it would open this file in its walk of the folder `root`, going by its name. */
  covers(path: string, root: string): boolean;
  /** Whether it leaves out a file that it covers, for what git or an ignore file says of it. */
  readonly skips?: (path: string, root: string, workspace: Workspace) => boolean;
  /** Its arguments for the same search without these files, which are named from its folder. */
  readonly without?: (files: readonly string[]) => Word[];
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

/** Only so much of a line is matched, since the time that takes grows faster than the line. */
const MAX_MATCHED_LENGTH = 4096;

function matcherOf(
  pattern: string,
  { fixed, posix, ignoresCase, whole }: Patterns,
): Matcher | undefined {
  const turnsCaseOff = !fixed && !posix && pattern.startsWith("(?i)");
  let source: string | undefined;
  if (fixed) source = literalSource(pattern);
  else if (posix) source = fromPosix(pattern, posix);
  else source = fromPerl(turnsCaseOff ? pattern.slice("(?i)".length) : pattern);
  if (source === undefined) return undefined;
  if (whole) source = whole === "line" ? `^(?:${source})$` : `(?:^|\\W)(?:${source})(?:\\W|$)`;
  return regexMatcher(source, ignoresCase || turnsCaseOff);
}

/** The search's patterns as a test of one line. Nothing when they cannot be evaluated. */
export function patternMatcher(given: Patterns): Matcher | undefined {
  const { patterns, patternsInFile, multiline } = given;
  if (patterns.length === 0 || patternsInFile || multiline) return undefined;
  if (patterns.some((word) => !word.known)) return undefined;
  const matchers = textsOf(patterns).flatMap((text) => text.split("\n"))
    .map((pattern) => matcherOf(pattern, given));
  if (matchers.includes(undefined)) return undefined;
  return (text) => matchers.some((matches) => matches!(text.slice(0, MAX_MATCHED_LENGTH)));
}
