import { noteWorkspace } from "./activity/workspaces.ts";
import { digest } from "./base/digest.ts";
import type { Request } from "./request.ts";
import { withoutFileContents } from "./state/here_documents.ts";
import { isFirst, isMarked } from "./state/markers.ts";
import { maskedText } from "./state/mask.ts";
import { appendEvent, type TrailEvent } from "./state/trail.ts";
import { stops, type Verdict } from "./verdict.ts";
import type { Workspace } from "./workspace/workspace.ts";

const MAX_INPUT_KEPT = 8192;
const MAX_REASON_KEPT = 2048;
const MAX_PATHS_KEPT = 64;
const MAX_LABEL_KEPT = 512;

/** A long input is masked before it is cut, as half a credential would not be recognised. */
function shortened(whole: string): Pick<TrailEvent, "input" | "truncated"> {
  const input = withoutFileContents(whole);
  if (input.length <= MAX_INPUT_KEPT) return { input };
  const start = maskedText(input.slice(0, 2 * MAX_INPUT_KEPT));
  return { input: start.slice(0, MAX_INPUT_KEPT), truncated: true };
}

/** Puts an event on the trail, attributed to the request's caller. */
export function recordEvent(
  workspace: Workspace,
  { caller, cwd }: Pick<Request, "caller" | "cwd">,
  facts: Pick<TrailEvent, "kind" | "decision" | "input"> & Partial<TrailEvent>,
): void {
  const label = (text: string | undefined): string | undefined => text?.slice(0, MAX_LABEL_KEPT);
  appendEvent(workspace, {
    schema_version: 1,
    time: new Date().toISOString(),
    ...facts,
    ...shortened(facts.input),
    cwd,
    host: label(caller.host),
    transport: label(caller.transport),
    session: label(caller.session),
    transcript: label(caller.transcript),
    event: label(caller.event),
    agent: label(caller.agent),
  });
}

function inputOf({ action }: Request): string {
  switch (action.kind) {
    case "command":
      return action.command;
    case "write":
      return action.writes[0]?.path ?? "";
    case "read":
      return action.path;
    case "search":
      return action.paths.join(" ");
    case "tool":
      return action.tool;
    case "skill":
      return action.name;
    case "spawn":
      return action.agentType;
    case "none":
      return "";
  }
}

/** The same before and after a call. Gemini CLI gives a call no id, so its action stands in. */
function callKey({ caller: { session = "", callId }, action }: Request): string {
  return digest(session, callId ?? JSON.stringify(action));
}

/** Records that a call has run, if it is one that a person was asked about. */
export function recordRun(workspace: Workspace, request: Request): void {
  const call = callKey(request);
  if (!isMarked(workspace, "asked", call)) return;
  recordEvent(workspace, request, { kind: "ran", decision: "observed", input: "", call });
}

/** Records a verdict, or with none an observation. `reason` is that of a stop, in full. */
export function recordCall(
  workspace: Workspace,
  request: Request,
  verdict?: Verdict,
  reason = verdict?.reason,
): void {
  const { action } = request;
  if (action.kind === "none") return;
  const isStop = verdict !== undefined && stops(verdict.decision);
  if (request.hooked || isStop) noteWorkspace(workspace);
  const call = verdict?.decision === "ask" && request.hooked ? callKey(request) : undefined;
  if (call) isFirst(workspace, "asked", call);
  // A reason may quote a tool's arguments, which can be people's data and stay off the trail.
  const keepsReason = isStop && action.kind !== "tool";
  recordEvent(workspace, request, {
    kind: action.kind,
    decision: verdict?.decision ?? "observed",
    rule: verdict?.rule,
    reason: keepsReason && reason ? maskedText(reason).slice(0, MAX_REASON_KEPT) : undefined,
    input: inputOf(request),
    writes: action.kind === "write" ? action.writes.slice(0, MAX_PATHS_KEPT) : undefined,
    lease: verdict?.lease,
    ref: verdict?.ref,
    call,
  });
}
