import type { Invocation } from "../../../shell/invocation.ts";
import { respell } from "../../../shell/quote.ts";
import { literal, type Word } from "../../../shell/word.ts";

/** Why a command would never return, and what would. */
export interface Wait {
  /** Completes "`<program>` ...". */
  readonly why: string;
  readonly instead?: string;
}

/** Whether nothing on the line answers its questions. */
export function isUnfed({ stdin }: Invocation): boolean {
  return stdin.kind === "inherited" || stdin.kind === "closed";
}

/** Words, old and new, as a command; nothing when one of them is unknown. */
export function commandOf(...parts: (string | Word)[]): string | undefined {
  return respell(parts.map((part) => typeof part === "string" ? literal(part) : part));
}

/** The invocation again, less the arguments that match. */
export function without({ name, args }: Invocation, unwanted: RegExp): string | undefined {
  return commandOf(name, ...args.filter(({ text }) => !unwanted.test(text)));
}
