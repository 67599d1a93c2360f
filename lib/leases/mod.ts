import type { Request } from "../request.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { GradedCall } from "./call.ts";
import { identityOf } from "./identity.ts";
import { ledgerOf } from "./ledger.ts";

export interface Grading {
  readonly lease: string;
  readonly lease_from: string;
}

/** The lease that a call is graded as. */
export function gradedAs(
  { workspace, request }: Pick<GradedCall, "workspace" | "request">,
): Grading | undefined {
  const identity = identityOf(workspace, request.caller);
  return identity && identity.status !== "malformed"
    ? { lease: identity.id, lease_from: identity.from }
    : undefined;
}

/** Learns from an event that went ahead, and gives anything that the caller should be told. */
export async function noteForLeases(
  request: Request,
  workspace: Workspace,
  call?: GradedCall,
): Promise<string | undefined> {
  const { caller, action } = request;
  const isSkillFile = action.kind === "read" && action.path.endsWith("SKILL.md");
  const isBindable = caller.agent &&
    (action.kind !== "read" || ledgerOf(workspace).hasOpenJobs);
  const isOfInterest = isBindable || isSkillFile || action.kind === "spawn" ||
    action.kind === "skill";
  if (!isOfInterest) return undefined;
  try {
    return (await import("./events.ts")).noteEvent(request, workspace, call);
  } catch {
    // Failing to record never changes a verdict.
    return undefined;
  }
}
