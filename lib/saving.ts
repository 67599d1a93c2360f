// Saves what a live call could destroy, and says when that falls short.

import { ancestry } from "./base/paths.ts";
import type { Request } from "./request.ts";
import type { Call } from "./rules/call.ts";
import { loadSnapshotPolicy } from "./rules/policies.ts";
import { saveBefore, type Saved } from "./snapshots/mod.ts";
import { type Scope, scopeOf } from "./snapshots/scope.ts";
import { isNewTo } from "./state/markers.ts";
import type { Workspace } from "./workspace/workspace.ts";

/** What went wrong in saving a call. */
export interface Shortfall {
  readonly saved: Saved;
  /** It concerns a path that the call is known to write, so the verdict may have relied on it. */
  readonly isOfKnownPath: boolean;
}

function labelOf({ request: { action }, workspace }: Call, { paths = [] }: Scope): string {
  if (action.kind === "command") return action.command;
  const names = paths.slice(0, 8).map(({ path }) => workspace.shown(path));
  const verb = action.kind === "write" ? action.writes[0]?.how : undefined;
  return [action.kind === "tool" ? action.tool : verb, ...names].join(" ");
}

/** Whether magus cannot read the call as a whole, so that it may write anything. */
async function isUnread({ request: { action }, line, effects }: Call): Promise<boolean> {
  if (action.kind === "command") return action.powershell === true;
  if (action.kind !== "tool" || line.invocations.length + effects.length > 0) return false;
  const { isLooking, ToolUse } = await import("./tool_calls/tool_use.ts");
  return !new ToolUse(action).name.some(isLooking);
}

/** Nothing for a call that only reads, or where snapshots are off. */
export async function scopeToSave(call: Call): Promise<Scope | undefined> {
  const known = scopeOf(call);
  const scope = await isUnread(call) ? { ...known, whole: true } : known;
  return scope && (await loadSnapshotPolicy(call.workspace)).enabled ? scope : undefined;
}

/** Saves what a call that is about to run could destroy. Gives nothing when all went well. */
export async function saveCall(call: Call): Promise<Shortfall | undefined> {
  const { workspace, request: { hooked, caller } } = call;
  const scope = hooked && await scopeToSave(call);
  if (!scope) return undefined;
  const { caps } = await loadSnapshotPolicy(workspace);
  const saved = await saveBefore(workspace, { caller, label: labelOf(call, scope), scope, caps });
  if (!saved.failure && saved.skipped.length === 0) return undefined;
  const incomplete = new Set(saved.skipped.flatMap(({ path }) => ancestry(path)));
  const isOfKnownPath = (scope.paths ?? []).some(({ path }) =>
    saved.failure || incomplete.has(path)
  );
  return { saved, isOfKnownPath };
}

/** Says that a call is not covered, once to each session for each cause. */
export async function uncoveredNotice(
  { saved }: Shortfall,
  { caller }: Request,
  workspace: Workspace,
): Promise<string | undefined> {
  const cause = saved.failure ? "failure" : saved.skipped[0]?.reason ?? "";
  if (!isNewTo(workspace, caller, "uncovered", cause)) return undefined;
  return (await import("./snapshots/notices.ts")).uncoveredText(saved, workspace);
}
