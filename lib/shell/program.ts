import type { Deferred } from "../base/deferred.ts";
import type { Walk } from "./context.ts";
import type { Input, Invocation } from "./invocation.ts";
import type { Launch } from "./launch.ts";
import type { Options, OptionSpec, When } from "./options.ts";
import type { Sources } from "./output.ts";
import type { Word } from "./word.ts";
import type { Wrapper } from "./wrapper.ts";

/** One run of a program, with its arguments parsed by its declaration. */
export interface Run<Name extends string = string> {
  readonly invocation: Invocation;
  /** The program's declaration, or that of the subcommand which it is given. */
  readonly declaration: Program;
  /** Such as `compose down`; empty when no declared subcommand is given. */
  readonly subcommand: string;
  /** What follows the program's name and its subcommand. */
  readonly args: readonly Word[];
  readonly options: Options<Name>;
  /** The options before the subcommand, where a program keeps those separate. */
  readonly globals: Options | undefined;
  /** It only prints help, or what it would do. Nothing that is declared about it applies. */
  readonly isIdle: boolean;
}

/** The part of a program's declaration that the shell needs. `Name` is one of its options. */
export interface Program<Name extends string = string> {
  /** The programs that this describes, space-separated. */
  readonly names: string;
  /** Other names for the first of those. An invocation by one of them counts as that program. */
  readonly aliases?: string;
  /** Further programs that this describes, such as `python3.12`. */
  readonly namePattern?: RegExp;

  readonly options?: OptionSpec;
  /** It takes a unique prefix for a long option, as GNU tools and git do. */
  readonly abbreviates?: boolean;
  /** Its long options take one dash, as in Go programs. */
  readonly singleDash?: boolean;
  /** Its options end at the first operand. */
  readonly leading?: boolean;
  /** Its arguments follow no option syntax, so that even `--help` may be data. */
  readonly rawArguments?: boolean;
  /** Puts an unusual form of the arguments into the usual one, before they are parsed. */
  readonly normalize?: (args: readonly Word[]) => readonly Word[];
  /** The options, beside `--help` and `--version`, with which it does nothing. */
  readonly idleWith?: When<Name>;

  /** A subcommand's facts replace the program's. It adds its options to the program's own. */
  readonly subcommands?: readonly Program[];
  /** These are loaded only for a name that `subcommands` lacks. */
  readonly moreSubcommands?: Deferred<readonly Program[]>;
  /** The program's options stand only before a subcommand, and mean nothing to it. */
  readonly separateOptions?: boolean;

  /** It runs the command that follows its own options. */
  readonly wraps?: Wrapper<Name>;
  /** What it runs, when that takes more working out. */
  readonly launches?: (run: Run<Name>, walk: Walk) => Launch[];
  /** What it may run whichever subcommand it is given, such as a pager that a variable names. */
  readonly launchesHelpers?: (invocation: Invocation) => Launch[];
  /** Its output, when that can be known. `read` gives the text of one of its inputs. */
  readonly prints?: (
    run: Run<Name>,
    sources: Sources,
    read: (input: Input) => string | undefined,
  ) => string | undefined;
  /** It writes nothing to standard output. */
  readonly silent?: boolean;
  /** It is safe to take its success for granted. */
  readonly succeeds?: When<Name>;
  /** Its operands are folders that a later `cd` can enter. */
  readonly makesFolders?: boolean;
  /** Its operands are files that get what it prints, added to their end on this condition. */
  readonly copiesOutput?: { readonly appends: When<Name> };
}

/** The name of the declaration that guesses what an undeclared program runs. */
export const ANY_OTHER_PROGRAM = "*";

/** Finds a program's declaration by the bare name that it is run under. */
export type Registry = (name: string) => Program | undefined;
