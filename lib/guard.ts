import { InputError } from "./base/errors.ts";
import { judge } from "./judge.ts";
import { gradedAs, noteForLeases } from "./leases/mod.ts";
import { phrase } from "./phrase.ts";
import { recordCall } from "./record.ts";
import type { Request } from "./request.ts";
import { isNewTo } from "./state/markers.ts";
import { PASS, refusal, stops, type Verdict } from "./verdict.ts";
import { Workspace } from "./workspace/workspace.ts";

function isJudged({ phase, action }: Request): boolean {
  return phase === "before" &&
    (action.kind === "command" || action.kind === "write" || action.kind === "spawn");
}

function observe(request: Request, workspace: Workspace): Verdict {
  if (request.phase === "before") recordCall(workspace, request);
  const context = noteForLeases(request, workspace);
  return context ? { ...PASS, decision: "advise", context } : PASS;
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
    const verdict = {
      ...phrase(judgement, (...topic) => isNewTo(workspace, request.caller, ...topic)),
      ...gradedAs(call),
    };
    if (verdict.decision === "ask" || !stops(verdict.decision)) {
      noteForLeases(request, workspace, call);
    }
    recordCall(workspace, request, verdict, call);
    return verdict;
  } catch (error) {
    if (error instanceof InputError) recordCall(workspace, request, refusal(error.message));
    throw error;
  }
}
