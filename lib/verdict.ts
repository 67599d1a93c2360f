/** From the most lenient to the strictest. */
export const DECISIONS = ["pass", "advise", "ask", "deny"] as const;

export type Decision = typeof DECISIONS[number];

export function strictness(decision: Decision): number {
  return DECISIONS.indexOf(decision);
}

export function stops(decision: Decision): boolean {
  return decision === "ask" || decision === "deny";
}

/** The answer to a request, with the field names of `-o json`. */
export interface Verdict {
  readonly schema_version: 1;
  readonly decision: Decision;
  readonly rule?: string;
  /** Where the rule's decision comes from: `default`, `organisation`, `user` or `workspace`. */
  readonly layer?: string;
  /** Why the call is denied, or needs a person's yes. */
  readonly reason?: string;
  /** The advice. */
  readonly context?: string;
  readonly next?: readonly { readonly run: string }[];
  /** On a deny or an ask, what `magus allow` takes; on a pass, the grant that cleared the call. */
  readonly ref?: string;
  readonly lease?: string;
  readonly lease_from?: string;
  readonly updated_command?: string;
}

export const PASS: Verdict = { schema_version: 1, decision: "pass" };

/** The verdict on a call that could not be judged. */
export function refusal(reason: string): Verdict {
  return { schema_version: 1, decision: "deny", reason };
}

/** `pass`, or `deny [rule]: message`. */
export function verdictText({ decision, rule, reason, context }: Verdict): string {
  const message = reason ?? context;
  return message === undefined ? decision : `${decision}${rule ? ` [${rule}]` : ""}: ${message}`;
}

/** Adds what belongs to no rule. The agent hears a reason only on a deny, and a person only that. */
export function withNotices(verdict: Verdict, notices: readonly (string | undefined)[]): Verdict {
  const { decision, reason, context } = verdict;
  if (!notices.some(Boolean)) return verdict;
  const after = (text: string | undefined): string => [text, ...notices].filter(Boolean).join("\n");
  if (decision === "deny") return { ...verdict, reason: after(reason) };
  if (decision === "ask") return { ...verdict, reason: after(reason), context: after(undefined) };
  return { ...verdict, decision: "advise", context: after(context) };
}
