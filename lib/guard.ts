import { InputError } from "./base/errors.ts";
import { judge, type Judgement } from "./judge.ts";
import { gradedAs, noteForLeases } from "./leases/mod.ts";
import { phrase } from "./phrase.ts";
import { recordCall, recordRun } from "./record.ts";
import type { Request } from "./request.ts";
import { selfAllow } from "./rules/protection/self_allow.ts";
import { newsOfLosses, saveCall, uncoveredNotice } from "./saving.ts";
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

/** Adds what belongs to no rule. The agent hears a reason only on a deny, and a person only that. */
function withNotices(verdict: Verdict, notices: readonly (string | undefined)[]): Verdict {
  const { decision, reason, context } = verdict;
  if (!notices.some(Boolean)) return verdict;
  const after = (text: string | undefined): string => [text, ...notices].filter(Boolean).join("\n");
  if (decision === "deny") return { ...verdict, reason: after(reason) };
  if (decision === "ask") return { ...verdict, reason: after(reason), context: after(undefined) };
  return { ...verdict, decision: "advise", context: after(context) };
}

async function observe(request: Request, workspace: Workspace): Promise<Verdict> {
  if (request.phase === "before") recordCall(workspace, request);
  if (request.phase === "after") recordRun(workspace, request);
  const news = await newsOfLosses(request, workspace, false);
  return withNotices(PASS, [await noteForLeases(request, workspace), news]);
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

/** Saves a call that may now run. One that passed on the promise of that is judged again if it fails. */
async function savedVerdict(judgement: Judgement): Promise<Verdict> {
  const { request, workspace } = judgement.call;
  const verdict = await verdictOn(judgement);
  const shortfall = verdict.decision === "deny" ? undefined : await saveCall(judgement.call);
  if (!shortfall) return verdict;
  if (shortfall.isOfKnownPath && !stops(judgement.decision)) {
    const again = await judge(request, workspace, shortfall.saved);
    if (stops(again.decision)) return verdictOn(again);
  }
  return withNotices(verdict, [await uncoveredNotice(shortfall, request, workspace)]);
}

/** Answers one live call: judges it, saves what it could destroy, and records the verdict. */
export async function guard(
  request: Request,
  workspace = new Workspace(request.cwd),
): Promise<Verdict> {
  if (!isJudged(request)) return observe(request, workspace);
  try {
    const news = await newsOfLosses(request, workspace, true);
    const judgement = await judge(request, workspace);
    const { call } = judgement;
    const verdict = { ...await savedVerdict(judgement), ...gradedAs(call) };
    const isMessage = request.action.kind === "spawn" && request.action.isMessage;
    if (verdict.decision !== "deny" && !isMessage) await noteForLeases(request, workspace, call);
    // The verdict itself may be worded briefly, for a caller that has heard it before.
    const stop = judgement.rulings.find(({ decision }) => stops(decision));
    recordCall(workspace, request, verdict, stop?.message);
    return withNotices(verdict, [news]);
  } catch (error) {
    if (error instanceof InputError) recordCall(workspace, request, refusal(error.message));
    throw error;
  }
}
