import { InputError } from "./base/errors.ts";
import { judge, type Judgement } from "./judge.ts";
import { gradedAs, noteForLeases } from "./leases/mod.ts";
import { phrase } from "./phrase.ts";
import { recordCall } from "./record.ts";
import type { Request } from "./request.ts";
import { selfAllow } from "./rules/protection/self_allow.ts";
import { spendGrant } from "./state/grants.ts";
import { isNewInCall, isNewTo } from "./state/markers.ts";
import { PASS, refusal, stops, type Verdict } from "./verdict.ts";
import { Workspace } from "./workspace/workspace.ts";

/** Whether this is a guard event, the only kind that can be stopped. */
export function isJudged(
  { phase, action, observes }: Pick<Request, "phase" | "action" | "observes">,
): boolean {
  return phase === "before" && !observes && action.kind !== "skill" && action.kind !== "none";
}

async function observe(request: Request, workspace: Workspace): Promise<Verdict> {
  if (request.phase === "before") recordCall(workspace, request);
  const context = await noteForLeases(request, workspace);
  return context ? { ...PASS, decision: "advise", context } : PASS;
}

async function verdictOn(judgement: Judgement): Promise<Verdict> {
  const { request, workspace } = judgement.call;
  const { caller, abilities } = request;
  // A second ref, for the attempt to use the first, would only mislead the person.
  const isClearable = stops(judgement.decision) && judgement.rulings[0]?.rule !== selfAllow.name;
  const ref = isClearable ? await (await import("./stops/mod.ts")).noteStop(judgement) : undefined;
  if (ref && spendGrant(workspace, request, ref)) return { ...PASS, ref };
  return phrase(judgement, {
    ref,
    isNew: (...topic) => isNewTo(workspace, caller, ...topic),
    isNewInCall: (...topic) => !abilities.mayFireTwice || isNewInCall(workspace, caller, ...topic),
  });
}

/** Answers one live call: judges it, words the verdict for its session, and records it. */
export async function guard(
  request: Request,
  workspace = new Workspace(request.cwd),
): Promise<Verdict> {
  if (!isJudged(request)) return observe(request, workspace);
  try {
    const judgement = await judge(request, workspace);
    const { call } = judgement;
    const verdict = { ...await verdictOn(judgement), ...gradedAs(call) };
    const isMessage = request.action.kind === "spawn" && request.action.isMessage;
    if (verdict.decision !== "deny" && !isMessage) await noteForLeases(request, workspace, call);
    recordCall(workspace, request, verdict, call);
    return verdict;
  } catch (error) {
    if (error instanceof InputError) recordCall(workspace, request, refusal(error.message));
    throw error;
  }
}
