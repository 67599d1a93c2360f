import { words } from "../base/text.ts";
import type { Invocation } from "../shell/invocation.ts";
import type { Run } from "../shell/program.ts";
import { respell } from "../shell/quote.ts";
import { literal, textsOf, type Word } from "../shell/word.ts";

/** Why a command would never return, and what would. */
export interface Wait {
  /** Completes "`<program>` ...". */
  readonly why: string;
  readonly instead?: string;
  /** It waits even when whatever reads its output has stopped. */
  readonly despitePipe?: boolean;
}

type Waits = (run: Run<never>) => Wait | undefined;

export const NEVER_ENDS = "keeps running until someone stops it.";
export const OPENS_EDITOR = "opens an editor and waits for a person.";

const AGREES = /^(-[a-z]{0,4}[ys][a-z]{0,4}|-qq|--(yes|assume-yes|assumeyes|dry-run|simulate))$/;

/** Whether nothing on the line answers its questions. */
export function isUnfed({ stdin }: Invocation): boolean {
  return stdin.kind === "inherited" || stdin.kind === "closed";
}

/** Words, old and new, as a command; nothing when one of them is unknown. */
export function commandOf(...parts: (string | Word)[]): string | undefined {
  return respell(parts.map((part) => typeof part === "string" ? literal(part) : part));
}

/** The whole command again, less these space-separated arguments after its subcommand. */
export function without({ invocation, args }: Run<never>, unwanted: string): string | undefined {
  const dropped = new Set(args.filter(({ text }) => words(unwanted).includes(text)));
  return commandOf(invocation.name, ...invocation.args.filter((word) => !dropped.has(word)));
}

/** Whether a run's arguments, joined by spaces, match. */
export function argumentsMatch({ args }: Run<never>, pattern: RegExp): boolean {
  return pattern.test(textsOf(args).join(" "));
}

/** It never ends when given one of these space-separated flags, and does its work once without. */
export function watchesWith(flags: string, when = /^/): Waits {
  return (run) =>
    run.args.some(({ text }) => words(flags).includes(text)) && argumentsMatch(run, when)
      ? { why: NEVER_ENDS, instead: without(run, flags) }
      : undefined;
}

/** It asks before it does what `when` matches, unless it is given `-y`. */
export function confirms(when: RegExp): Waits {
  return (run) => {
    const { invocation, args } = run;
    if (!argumentsMatch(run, when) || !isUnfed(invocation)) return undefined;
    if (args.some(({ text }) => AGREES.test(text))) return undefined;
    const instead = commandOf(invocation.name, ...invocation.args, "-y");
    return { why: "stops to ask a question.", instead };
  };
}

export const signsIn: Waits = (run) =>
  argumentsMatch(run, /^(auth )?(login|adduser)$/) && isUnfed(run.invocation)
    ? { why: "waits for a person to sign in. Ask the user to run it." }
    : undefined;

/** It opens the user's editor when its arguments match, unless the line has just chosen one. */
export function opensEditor(when: RegExp): Waits {
  return (run) =>
    argumentsMatch(run, when) && !run.invocation.env?.name.endsWith("EDITOR")
      ? { why: OPENS_EDITOR }
      : undefined;
}

export function firstWait(...checks: Waits[]): Waits {
  return (run) => checks.map((check) => check(run)).find(Boolean);
}
