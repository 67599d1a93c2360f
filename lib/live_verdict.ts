// Judges a call that is about to run, saves what it could destroy, and records the verdict.

import { judge, type Judgement } from "./judge.ts";
import { gradedAs, noteForLeases } from "./leases/mod.ts";
import { phrase } from "./phrase.ts";
import { recordCall } from "./record.ts";
import type { Request } from "./request.ts";
import { selfAllow } from "./rules/protection/self_allow.ts";
import { saveCall, uncoveredNotice } from "./saving.ts";
import { spendGrant } from "./state/grants.ts";
import { isNewInCall, isNewTo } from "./state/markers.ts";
import { PASS, stops, type Verdict, withNotices } from "./verdict.ts";
import type { Workspace } from "./workspace/workspace.ts";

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

export async function liveVerdict(request: Request, workspace: Workspace): Promise<Verdict> {
  const judgement = await judge(request, workspace);
  const { call } = judgement;
  const verdict = { ...await savedVerdict(judgement), ...gradedAs(call) };
  const isMessage = request.action.kind === "spawn" && request.action.isMessage;
  if (verdict.decision !== "deny" && !isMessage) await noteForLeases(request, workspace, call);
  // The verdict itself may be worded briefly, for a caller that has heard it before.
  const stop = judgement.rulings.find(({ decision }) => stops(decision));
  recordCall(workspace, request, verdict, stop?.message);
  return verdict;
}
