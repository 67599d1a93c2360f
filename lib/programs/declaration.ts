import type { Deferred } from "../base/deferred.ts";
import type { EffectFacts } from "../effects/facts.ts";
import type { Unpacking } from "../effects/fetched.ts";
import type { Invocation } from "../shell/invocation.ts";
import type { OptionName, OptionSpec, When } from "../shell/options.ts";
import type { Sources } from "../shell/output.ts";
import type { Run } from "../shell/program.ts";
import { runOf } from "../shell/run.ts";
import type { Installer } from "./installs.ts";
import type { Wait } from "./waiting.ts";

export type Job = "test" | "build" | "lint" | "types" | "format";

/**
 * All that magus knows about a program or a subcommand. `Name` is one of its options.
 * How it is named, parsed and what it runs is in shell/program.ts, and what it does to files, data
 * and secrets is in effects/facts.ts. The rest, which the convention rules ask about, is here.
 */
export interface Declaration<Name extends string = string>
  extends EffectFacts<Name>, Unpacking<Name> {
  readonly subcommands?: readonly Declaration[];
  readonly moreSubcommands?: Deferred<readonly Declaration[]>;

  /** What it does for a project, which one of the project's tasks may do better. */
  readonly job?: Job;
  /** The files that mark the project which it works on. With none, that is the folder it runs in. */
  readonly manifests?: readonly string[];
  /** The command that it is a front end for, such as `go test`. */
  readonly standsFor?: string;
  /** It changes a project's dependencies. */
  readonly installs?: Installer;
  /** It is installed from npm, so `pnpm NAME` runs it, and not a script of that name. */
  readonly npmTool?: boolean;
  /** It is a script that an interpreter may be handed, as in `php artisan`. */
  readonly interpreted?: boolean;
  /** The language of the scripts that it runs. */
  readonly interprets?: string;
  /** It decides which Python a `pip` after it or inside it belongs to. */
  readonly switchesPython?: boolean;
  /** It runs a command as another user. */
  readonly switchesUser?: boolean;

  /** Why it would wait for a person, or never end. */
  readonly waits?: (run: Run<Name>, sources: Sources) => Wait | undefined;
  readonly sleeps?: boolean;
  /** It ends the command that it runs after some time. */
  readonly limitsTime?: boolean;
  /** It stops reading before its input ends, which ends the writer too. */
  readonly stopsReading?: When<Name>;

  /** What it writes is dictated by its caller, and not worked out as a generator's output is. */
  readonly writesGivenText?: boolean;
  /** Its arguments are only text, even when they spell a command. */
  readonly takesText?: boolean;
  /** It types or schedules a command in a way that magus does not follow. */
  readonly typesText?: boolean;

  /**
   * Its tests: commands, each with the rule that speaks first, or `pass`. They are judged in the
   * tests' sample repository.
   */
  readonly examples?: Readonly<Record<string, string>>;
}

/** A declaration as it is written, with its options' names known to the type checker. */
export type Typed<Spec extends OptionSpec> = Declaration<NoInfer<OptionName<Spec>>> & {
  readonly options?: Spec;
};

/** Declares a program or a subcommand. Naming an option that `options` lacks is a type error. */
export function program<const Spec extends OptionSpec = "">(declaration: Typed<Spec>): Declaration {
  return declaration;
}

/** What is declared about the program that an invocation runs, or about its subcommand. */
export function declarationOf(invocation: Invocation): Declaration {
  return runOf(invocation).declaration;
}

/** What is declared about the program itself, whichever subcommand it is given. */
export function programOf(invocation: Invocation): Declaration {
  return invocation.declaration;
}
