import type { Request } from "../request.ts";
import type { Call } from "../rules/call.ts";
import type { Workspace } from "../workspace/workspace.ts";

export interface Grading {
  readonly lease: string;
  readonly lease_from: string;
}

/** The lease that a call is graded as. */
export function gradedAs(_call: Call): Grading | undefined {
  return undefined;
}

/** Learns from an event that went ahead, and gives anything that the caller should be told. */
export function noteForLeases(
  _request: Request,
  _workspace: Workspace,
  _call?: Call,
): string | undefined {
  return undefined;
}
