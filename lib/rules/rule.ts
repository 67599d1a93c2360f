import type { Effect } from "../effects/effect.ts";
import type { Declaration } from "../programs/declaration.ts";
import type { Action } from "../request.ts";
import type { Call } from "./call.ts";

/** What a rule has to say about one call. */
export interface Finding {
  /** What is wrong, in whole sentences. Someone else's text in it has been through `excerpt`. */
  readonly message: string;
  /** Better commands, ready to paste. Each must itself pass the guard. */
  readonly next?: readonly string[];
  /** Marks standing advice, which a session is told once for each key. */
  readonly once?: string;
  /** `grave` turns the rule's ask into a deny, and `notice` is never more than advice. */
  readonly weight?: "grave" | "notice";
  /** The line to run in place of this one, if the call is allowed. */
  readonly rewrite?: string;
}

/** A command, or any other input with the flags of `magus shell` that it needs. */
export type Example = string | { readonly input: string; readonly flags: readonly string[] };

export type Findings = Finding | readonly Finding[] | undefined;

export interface Rule {
  readonly name: string;
  readonly decision: "deny" | "ask" | "advise";
  /** One sentence: what it catches. */
  readonly summary: string;
  readonly why: string;
  /** The rule is checked only for calls that have one of these. */
  readonly when: {
    readonly programs?: readonly string[];
    /** A program whose declaration has one of these fields. */
    readonly declares?: readonly (keyof Declaration)[];
    readonly effects?: readonly Effect["kind"][];
    readonly actions?: readonly Action["kind"][];
  };
  /** Reads the call and the workspace, and changes nothing. */
  check(call: Call): Findings | Promise<Findings>;
  /** The rule's tests and its reference page. They are judged in the tests' sample repository. */
  readonly examples: {
    /** Shell commands that give that repository what these examples need. */
    readonly setup?: string;
    readonly catches: readonly Example[];
    readonly passes: readonly Example[];
  };
}
