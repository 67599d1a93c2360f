import { InputError } from "./base/errors.ts";
import { gradedAs, noteForLeases } from "./leases/mod.ts";
import { newsOfLosses } from "./news.ts";
import { recordCall, recordRun } from "./record.ts";
import type { Request } from "./request.ts";
import { isOrdinaryRead } from "./rules/ordinary_read.ts";
import { PASS, refusal, type Verdict, withNotices } from "./verdict.ts";
import { Workspace } from "./workspace/workspace.ts";

/** Whether this is a guard event, the only kind that can be stopped. */
export function isJudged(
  { phase, action, observes }: Pick<Request, "phase" | "action" | "observes">,
): boolean {
  return phase === "before" && !observes && action.kind !== "skill" && action.kind !== "none";
}

async function observe(request: Request, workspace: Workspace): Promise<Verdict> {
  if (request.phase === "before") recordCall(workspace, request);
  if (request.phase === "after") recordRun(workspace, request);
  const news = await newsOfLosses(request, workspace, false);
  return withNotices(PASS, [await noteForLeases(request, workspace), news]);
}

async function passRead(request: Request, workspace: Workspace): Promise<Verdict> {
  const verdict = { ...PASS, ...gradedAs({ request, workspace }) };
  await noteForLeases(request, workspace);
  recordCall(workspace, request, verdict);
  return verdict;
}

/** Answers one event of a live session. */
export async function guard(
  request: Request,
  workspace = new Workspace(request.cwd),
): Promise<Verdict> {
  if (!isJudged(request)) return observe(request, workspace);
  workspace.beginVerdict();
  try {
    const news = await newsOfLosses(request, workspace, true);
    const verdict = await isOrdinaryRead(request.action, workspace)
      ? await passRead(request, workspace)
      : await (await import("./live_verdict.ts")).liveVerdict(request, workspace);
    return withNotices(verdict, [news]);
  } catch (error) {
    if (error instanceof InputError) recordCall(workspace, request, refusal(error.message));
    throw error;
  }
}
