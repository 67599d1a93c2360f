import type { Context, Outcome } from "./context.ts";
import type { Input, Place, Stream, TaskStep } from "./invocation.ts";
import type { Program } from "./program.ts";
import type { Word } from "./word.ts";

interface Surroundings {
  /** The folder to run in, from the launcher's own. */
  folder?: Word;
  /** Variables to set, or with no value to remove. */
  env?: [name: string, value: string | undefined][];
  place?: Place;
  stdin?: Input;
  stdout?: Stream;
  /** The launcher has work of its own, and may succeed without running this. */
  aside?: boolean;
  /** See `Invocation.translated`. */
  translated?: boolean;
  /** The file that the translated call or the task's step stands in. */
  file?: string;
  task?: TaskStep;
}

/** Reads a whole script in one shell's language, and records the programs that it runs. */
export type FrontEnd = (source: string, context: Context) => Outcome;

/** The declaration of a shell that a host may run a whole line in. */
export interface ShellProgram extends Program {
  readonly frontEnd: FrontEnd;
}

export interface ShellText {
  script: string;
  /** `$0`, `$1` and so on. */
  positional?: string[];
  exitsOnError?: boolean;
  traces?: boolean;
  /** Another shell than bash reads it, so what looks like a syntax error may be none. */
  foreign?: boolean;
  /** What reads it, when that is not the front end for bash. */
  frontEnd?: FrontEnd;
}

/** Something that a program runs: another program, or text for a new shell. */
export type Launch = Surroundings & ({ argv: readonly Word[] } | ShellText);
