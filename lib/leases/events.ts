import type { Action, Caller, Request } from "../request.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { noteBriefing } from "./briefing.ts";
import type { GradedCall } from "./call.ts";
import { heldJob, identityOf, notLiveText } from "./identity.ts";
import { boundaryText, findJob } from "./job.ts";
import { jobCommandsOf } from "./job_commands.ts";
import { ledgerOf } from "./ledger.ts";
import { leaseInPrompt, noteSpawn } from "./spawns.ts";
import {
  bindingOf,
  noteChild,
  noteEarlySubagent,
  noteExec,
  noteSubagent,
  unmatchedText,
} from "./subagents.ts";

/** What a subagent should know as it starts. */
function greeting(workspace: Workspace, caller: Caller): string | undefined {
  const binding = bindingOf(workspace, caller);
  if (binding?.among) return `magus: ${unmatchedText(binding.among)}`;
  const identity = binding?.lease ? identityOf(workspace, caller) : undefined;
  if (!identity) return undefined;
  if (identity.status !== "live") return `magus: ${notLiveText(identity)}`;
  return `magus: You hold lease "${identity.id}", and may write ${boundaryText(identity.job)}.`;
}

function noteExecs(call: GradedCall): void {
  const { workspace, request: { caller } } = call;
  const commands = jobCommandsOf(call);
  const willBeLive = (id: string): boolean =>
    findJob(ledgerOf(workspace).live, id) !== undefined ||
    commands.some((other) => other.verb === "fork" && other.id === id);
  for (const { verb, id } of commands) {
    if (verb === "exec" && id !== undefined && willBeLive(id)) noteExec(workspace, caller, id);
  }
}

function noteSpawning(
  { caller, phase }: Request,
  spawn: Extract<Action, { kind: "spawn" }>,
  workspace: Workspace,
): void {
  // A worker cannot shed its boundary by handing the work to a subagent.
  const lease = leaseInPrompt(workspace, spawn.prompt) ?? heldJob(workspace, caller)?.id;
  if (phase === "before") noteSpawn(workspace, caller, spawn, lease);
  if (spawn.child) {
    const { child: agent, agentType } = spawn;
    noteChild(workspace, { session: caller.session, agent, agentType }, lease);
  }
}

/** Records what an event says about skills, spawns and subagents. Throws when it cannot. */
export function noteEvent(
  request: Request,
  workspace: Workspace,
  call?: GradedCall,
): string | undefined {
  const { action, caller, phase } = request;
  if (action.kind === "skill") noteBriefing(workspace, caller, action.name);
  if (action.kind === "read") noteBriefing(workspace, caller, action.path);
  const { hasOpenJobs } = ledgerOf(workspace);
  const isStarting = phase === "subagent-start";
  if (caller.agent) {
    if (hasOpenJobs) noteSubagent(workspace, caller);
    else if (isStarting) noteEarlySubagent(workspace, caller.agent);
    if (call) noteExecs(call);
  }
  if (hasOpenJobs && action.kind === "spawn") noteSpawning(request, action, workspace);
  return isStarting ? greeting(workspace, caller) : undefined;
}
