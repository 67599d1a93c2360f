import { derived, type Input, type Invocation } from "../shell/invocation.ts";
import type { When } from "../shell/options.ts";
import { inputNamed } from "../shell/output.ts";
import type { Run } from "../shell/program.ts";
import { runOf } from "../shell/run.ts";
import { textsOf, type Word } from "../shell/word.ts";
import { factsOf } from "./facts.ts";
import { type Patterns, type Search, searchOf } from "./search.ts";

/** How a program reads data. By default it prints its operands' content, or else its stdin. */
export interface Reader<Name extends string = string> {
  /** Its first operand is a script for it to run, unless one of these options gives that. */
  readonly script?: readonly Name[];
  /** Its operands are no files: it reads stdin whatever they are. */
  readonly onlyStdin?: boolean;
  /** It reads nothing but the files that it is given. */
  readonly onlyFiles?: boolean;
  /** It reads nothing at all then. */
  readonly unless?: When<Name>;
  /** None of the content is printed then: it is summarised, or goes to a file. */
  readonly quiet?: When<Name>;
  /** The content comes out byte for byte. */
  readonly verbatim?: boolean;
  /** The pattern that a line must match for its script to print anything of it. */
  readonly selects?: (run: Run<Name>, script: string) => Patterns | undefined;
  /** The keys that lead to the one part of a JSON text which its script prints. */
  readonly picks?: (script: string) => string[] | undefined;
  /** Whether it prints only the names from `NAME=value` lines. */
  readonly hidesValues?: (run: Run<Name>, script: readonly string[]) => boolean;
}

/** What one invocation reads as data. */
export interface Reads {
  /** The file operands; none when it reads stdin. */
  readonly files: readonly Word[];
  readonly inputs: readonly Input[];
  /** What it reads comes out on stdout. */
  readonly echoes: boolean;
  /** What comes out holds no value of a `NAME=value` line. */
  readonly hidesValues: () => boolean;
  /** The pattern or script that decides which part comes out. */
  readonly script: readonly Word[];
}

/** `tail +5`, and a variable that awk is given. */
const NO_FILE = /^(\+\d+$|\w+=)/;

function bySearch(search: Search, invocation: Invocation): Reads {
  const { paths, patterns, recursive, patternsInFile } = search;
  const readsStdin = paths.length === 0 && !recursive && (patterns.length > 0 || patternsInFile);
  return {
    files: paths,
    inputs: readsStdin ? [invocation.stdin] : paths.map((word) => inputNamed(word, invocation)),
    echoes: search.prints === "lines",
    hidesValues: () => search.hidesValues(),
    script: patterns,
  };
}

function byReader(reader: Reader, run: Run): Reads | undefined {
  const { invocation, options } = run;
  if (options.holds(reader.unless)) return undefined;
  const given = reader.script?.flatMap((name) => options.values(name)) ?? [];
  const takesScript = reader.script !== undefined && given.length === 0;
  const script = takesScript ? options.operands.slice(0, 1) : given;
  const operands = reader.onlyStdin ? [] : options.operands.slice(takesScript ? 1 : 0);
  const files = operands.filter(({ text }) => !NO_FILE.test(text));
  const lacksScript = takesScript && script.length === 0;
  const readsStdin = files.length === 0 && !reader.onlyFiles && !lacksScript;
  return {
    files,
    inputs: readsStdin ? [invocation.stdin] : files.map((word) => inputNamed(word, invocation)),
    echoes: !options.holds(reader.quiet),
    hidesValues: () => reader.hidesValues?.(run, textsOf(script)) === true,
    script,
  };
}

function read(invocation: Invocation): Reads | undefined {
  const search = searchOf(invocation);
  if (search) return bySearch(search, invocation);
  const { reads } = factsOf(invocation);
  return reads && byReader(reads, runOf(invocation));
}

/** How a known reader takes its input; nothing for any other program. */
export function readsOf(invocation: Invocation): Reads | undefined {
  return derived(invocation, read);
}
