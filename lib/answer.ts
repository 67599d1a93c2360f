import { attempt, explain } from "./base/errors.ts";
import { guard, isJudged } from "./guard.ts";
import type { Action, Caller, Request } from "./request.ts";
import { holdAdvice, takeAdvice } from "./state/held_advice.ts";
import { isNewInCall } from "./state/markers.ts";
import { type Verdict, verdictText } from "./verdict.ts";
import { Workspace } from "./workspace/workspace.ts";
import { type Envelope, phaseNamed, readEnvelope } from "./hosts/envelope.ts";
import type { Fields } from "./hosts/fields.ts";
import type { Answer, Dialect, Host } from "./hosts/host.ts";
import { findHost, hostNamed, namingFault } from "./hosts/naming.ts";

/** What the wiring says about itself. */
export interface HookOptions {
  /** These fields win over the event's. `host` picks the dialect. */
  readonly caller: Caller;
  /** The hook only watches, so nothing that it is sent is judged or blocked. */
  readonly observes?: boolean;
  readonly observesSkillLoads?: boolean;
  /** What a session should hear about this wiring as it starts. */
  wiringNotice?(host: Host, workspace: Workspace): Promise<string | undefined>;
}

/** What a hook process gives its host. */
export interface HookReply {
  readonly stdout?: string;
  readonly stderr?: string;
  readonly exitCode: 0 | 2;
}

function inDialect(host: Host | undefined, answer: Answer, event?: Fields): string | undefined {
  const reply = host?.dialect.reply(answer, event);
  return reply ? JSON.stringify(reply) : undefined;
}

function worded(verdict: Verdict): string | undefined {
  return verdict.decision === "pass" ? undefined : `magus: ${verdictText(verdict)}`;
}

/** A hook that only watches records what was read, and leaves the rest to the guard's hook. */
function observedPart(action: Action): Action {
  return action.kind === "read" ? action : { kind: "none" };
}

async function beforeTool(
  request: Request,
  workspace: Workspace,
  { advisesAfter }: Dialect,
  { toolInput }: Envelope,
): Promise<Answer> {
  const verdict = await guard(request, workspace);
  const { decision, updated_command: command } = verdict;
  if (decision === "deny" || decision === "ask") {
    return {
      decision,
      reason: worded(verdict),
      context: verdict.context && `magus: ${verdict.context}`,
    };
  }
  const context = worded(verdict);
  const input = command === undefined ? undefined : { ...toolInput, command };
  if (!context || !advisesAfter) return { context, input };
  // The event after the tool describes the call as it was rewritten.
  const { action } = request;
  const run = command && action.kind === "command" ? { ...action, command } : action;
  holdAdvice(workspace, { ...request, action: run }, context);
  return { input };
}

/** What the model should hear on an event that decides nothing. */
async function contextFor(
  request: Request,
  workspace: Workspace,
  host: Host,
  { wiringNotice }: HookOptions,
): Promise<string | undefined> {
  const { dialect } = host;
  const { context } = await guard(request, workspace);
  const { caller } = request;
  switch (request.phase) {
    case "after": {
      if (!dialect.advisesAfter) return undefined;
      const notices = [takeAdvice(workspace, request), context && `magus: ${context}`];
      return notices.filter(Boolean).join("\n") || undefined;
    }
    case "subagent-start":
      return context && isNewInCall(workspace, { ...caller, callId: caller.agent }, context)
        ? context
        : undefined;
    case "session-start": {
      const { startSession } = await import("./session_events.ts");
      const notices = [
        await startSession(request, workspace, dialect),
        await wiringNotice?.(host, workspace),
      ];
      return notices.filter(Boolean).join("\n") || undefined;
    }
  }
}

/** The reply when an agent stops, which shows the person what its calls have destroyed. */
async function stopReply(request: Request, workspace: Workspace, host: Host): Promise<HookReply> {
  const { context } = await guard(request, workspace);
  await (await import("./session_events.ts")).recordCheckpoint(request, workspace);
  if (!context) return { stdout: inDialect(host, { event: request.caller.event }), exitCode: 0 };
  const warning = `magus: ${context}`;
  const reply = host.wiring().settings?.warning(warning) ?? { warning };
  return { stdout: JSON.stringify(reply), exitCode: 0 };
}

/**
 * Answers one event in the named host's dialect. It never throws: a guard event that cannot be
 * judged is denied, and any other is let go with a word on stderr.
 */
export async function answerHook(
  readEvent: () => Fields | undefined,
  options: HookOptions,
): Promise<HookReply> {
  const flagged = phaseNamed(options.caller.event);
  let mayBlock = !options.observes && (flagged ?? "before") === "before";
  const host = findHost(options.caller.host);
  try {
    const event = readEvent();
    const envelope = event && readEnvelope(event, attempt(Deno.cwd) ?? "/", { host });
    if (!envelope) return { stdout: inDialect(hostNamed(options.caller.host), {}), exitCode: 0 };
    const phase = flagged ?? envelope.phase;
    const isGuardEvent = isJudged({ phase, action: envelope.action });
    mayBlock &&= isGuardEvent;

    const wired = hostNamed(options.caller.host);
    const { dialect } = wired;
    const { sender = host } = envelope;
    const request: Request = {
      action: isGuardEvent && !mayBlock ? observedPart(envelope.action) : envelope.action,
      phase,
      cwd: envelope.cwd,
      caller: { ...envelope.caller, ...options.caller },
      abilities: {
        // A host that runs another's hooks may not show that host's prompts.
        rendersAsk: sender === host && dialect.asks?.(event),
        observesSkillLoads: options.observesSkillLoads,
        hearsAfter: dialect.advisesAfter,
        mayFireTwice: !dialect.advisesAfter,
        stdin: dialect.stdin,
      },
      hooked: true,
      observes: !mayBlock,
    };
    const workspace = new Workspace(request.cwd);
    if (phase === "stop") return await stopReply(request, workspace, wired);
    const answer: Answer = mayBlock ? await beforeTool(request, workspace, dialect, envelope) : {
      event: request.caller.event,
      context: await contextFor(request, workspace, wired, options),
    };
    const stdout = inDialect(host, answer, event);
    return answer.decision === "deny" && sender?.dialect.deniesByExitCode
      ? { stdout, stderr: answer.reason, exitCode: 2 }
      : { stdout, exitCode: 0 };
  } catch (error) {
    // Without a host there is nothing to answer in, and that is the fault to fix first.
    const reason = `magus: ${explain(host ? error : namingFault(options.caller.host))}`;
    const stdout = inDialect(host, mayBlock ? { decision: "deny", reason } : {});
    return { stdout, stderr: reason, exitCode: mayBlock ? 2 : 0 };
  }
}
