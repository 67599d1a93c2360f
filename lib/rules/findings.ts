import { whenReady } from "../base/deferred.ts";
import type { Exception } from "../policy/policy.ts";
import { declarationOf } from "../programs/declaration.ts";
import type { Action } from "../request.ts";
import type { Call } from "./call.ts";
import type { Finding, Rule } from "./rule.ts";

export function concerns(
  { when }: Rule,
  { line: { invocations }, effects }: Call,
  countsAs: readonly Action["kind"][],
): boolean {
  const { actions, effects: kinds, programs, declares } = when;
  return Boolean(
    actions?.some((kind) => countsAs.includes(kind)) ||
      kinds && effects.some(({ kind }) => kinds.includes(kind)) ||
      programs && invocations.some(({ program }) => programs.includes(program)) ||
      declares?.some((field) => invocations.some((each) => declarationOf(each)[field])),
  );
}

/** What a rule finds in a call whose action concerns it, or in what is left of such a call. */
export async function findingsOf(rule: Rule, call: Call): Promise<readonly Finding[]> {
  if (!concerns(rule, call, rule.when.actions ?? [])) return [];
  call.workspace.checkDeadline();
  const found = await whenReady(() => rule.check(call)) ?? [];
  return "message" in found ? [found] : found;
}

/** What a rule finds that `exceptions` do not cover, and the part of the call that it is in. */
export async function findingsDespite(
  exceptions: readonly Exception[],
  rule: Rule,
  call: Call,
): Promise<{ findings: readonly Finding[]; call: Call }> {
  const findings = await findingsOf(rule, call);
  const own = findings.length === 0 ? [] : exceptions.filter((each) => each.rule === rule.name);
  if (own.length === 0) return { findings, call };
  const { afterExceptions } = await import("./declared/exceptions.ts");
  const rest = await whenReady(() => afterExceptions(call, own));
  return rest ? { findings: await findingsOf(rule, rest), call: rest } : { findings: [], call };
}
