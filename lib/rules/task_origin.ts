// Says which step of a task a finding comes from, so that no rule has to know about tasks.
import { whenReady } from "../base/deferred.ts";
import type { Invocation } from "../shell/invocation.ts";
import type { Call } from "./call.ts";
import { without } from "./declared/without.ts";
import { findingsOf } from "./findings.ts";
import type { Rule } from "./rule.ts";
import { stepText } from "./work/wording.ts";

/** Bisects the line for the first invocation with which `rule` finds something. */
async function firstCause(rule: Rule, call: Call): Promise<Invocation | undefined> {
  const { invocations } = call.line;
  let [low, high] = [0, invocations.length - 1];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    const last = invocations[middle]!.index;
    const start = await whenReady(() => without(call, (by) => by !== undefined && by.index > last));
    if ((await findingsOf(rule, start)).length > 0) high = middle;
    else low = middle + 1;
  }
  return invocations[low];
}

/** A sentence to follow the rule's message; empty when the cause is on the line itself. */
export async function taskOrigin(rule: Rule, call: Call): Promise<string> {
  const by = await firstCause(rule, call);
  return by?.task ? ` It comes from the step ${stepText(by.task, by, call.workspace)}.` : "";
}
