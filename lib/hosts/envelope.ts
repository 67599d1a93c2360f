import { attempt, InputError, messageOf } from "../base/errors.ts";
import { absolute } from "../base/paths.ts";
import { excerpt } from "../base/text.ts";
import type { Action, Caller, Phase } from "../request.ts";
import { asFields, type Fields, firstText } from "./fields.ts";
import type { ToolKind } from "./host.ts";
import { HOSTS } from "./mod.ts";
import { actionOf, decodedFields, impliedTool } from "./tool_call.ts";

const BEFORE_TOOL = /^(pre|before)[-_.]?tool|^tool\.execute\.before$/i;

/** A host's event, read. */
export interface Envelope {
  readonly action: Action;
  readonly phase: Phase;
  readonly cwd: string;
  readonly caller: Caller;
  /** The tool's own arguments. */
  readonly toolInput: Fields | undefined;
}

/** `{ ls; }` is shell; only a JSON object opens with a brace and then a quote or its end. */
export function looksLikeEnvelope(input: string): boolean {
  return /^\s*\{\s*["}]/.test(input);
}

export function parseEnvelope(text: string): Fields {
  let fields: Fields | undefined;
  try {
    fields = asFields(JSON.parse(text));
  } catch (error) {
    // The engine's message quotes the input, which may hold a credential.
    const cause = messageOf(error).replace(/, .*is not valid JSON$/s, "");
    throw new InputError(`The input is not a valid JSON envelope: ${excerpt(cause, 120)}`);
  }
  if (!fields) throw new InputError("The input is not a JSON object");
  return fields;
}

/** OpenCode v1 gives its hooks two arguments; this lays them out as one event. */
function flattened(fields: Fields): Fields {
  const [call, output] = [asFields(fields.input), asFields(fields.output)];
  if (fields.tool !== undefined || typeof call?.tool !== "string") return fields;
  return { ...fields, ...call, input: output?.args ?? call.args, result: call.args && output };
}

export function phaseNamed(event: string | undefined): Phase | undefined {
  if (event === undefined) return undefined;
  return HOSTS.find(({ events }) => Object.hasOwn(events, event))?.events[event];
}

function phaseOf(fields: Fields, event: string | undefined, isToolCall: boolean): Phase {
  const named = phaseNamed(event);
  if (named) return named;
  // A host that is not ours has its own spelling, which must not switch the guard off.
  if (event !== undefined) return BEFORE_TOOL.test(event) ? "before" : "other";
  // Copilot and OpenCode name no event, so it shows only in the fields that are there.
  if (isToolCall) {
    return fields.toolResult ?? fields.result ?? fields.tool_response ? "after" : "before";
  }
  if (fields.stopReason !== undefined) return "stop";
  if (fields.agentId !== undefined) return "subagent-start";
  return fields.source === undefined || fields.sessionId === undefined ? "other" : "session-start";
}

function callerOf(fields: Fields, event: string | undefined): Caller {
  const session = firstText(fields, "session_id", "sessionId", "sessionID", "conversation_id");
  const parentSession = firstText(fields, "parent_agent_id", "parentAgentId", "parentID");
  // Copilot has no call id, but gives each hook of one call the same time, in one of two forms.
  const moment = typeof fields.timestamp === "string"
    ? Date.parse(fields.timestamp)
    : fields.timestamp;
  return {
    session,
    parentSession,
    event,
    transcript: firstText(fields, "transcript_path", "transcriptPath"),
    callId: firstText(fields, "parent_tool_use_id", "tool_use_id", "callID", "id") ??
      (moment ? String(moment) : undefined),
    isPartOfCall: fields.parent_tool_use_id ? true : undefined,
    agent: firstText(fields, "agent_id", "agentId") ?? (parentSession && session),
    agentType: firstText(fields, "agent_type", "agentType"),
  };
}

/**
 * Reads any host's event. `cwd` stands in where the event names no folder, and `assumed` is what
 * the caller says that an unknown tool does to its path.
 */
export function readEnvelope(raw: Fields, cwd: string, assumed?: ToolKind): Envelope {
  const fields = flattened(raw);
  const event = firstText(fields, "hook_event_name", "hookEventName");
  const named = firstText(fields, "tool_name", "toolName", "tool");
  const rawInput = fields.tool_input ?? fields.toolArgs ?? fields.input;
  // Cursor's shell event, like a line of `magus replay`, has its command at the top.
  const isBare = named === undefined && rawInput === undefined && fields.command !== undefined;
  const toolInput = isBare ? fields : decodedFields(rawInput);
  const tool = named ?? impliedTool(toolInput);
  const phase = phaseOf(fields, event, tool !== undefined);
  if (phase === "before" && tool === undefined) throw new InputError("The envelope names no tool");
  const caller = callerOf(fields, event);
  if (phase === "other" && !event && !caller.session) {
    throw new InputError("The envelope names no event and no tool");
  }

  const readAction = (): Action =>
    tool === undefined
      ? { kind: "none" }
      : actionOf(tool, isBare ? fields : rawInput, fields.tool_response, assumed);
  const root = Array.isArray(fields.workspace_roots)
    ? firstText({ ...fields.workspace_roots }, "0")
    : undefined;
  const sessionFolder = absolute(cwd, firstText(fields, "cwd") ?? root ?? ".");
  return {
    action: phase === "before" ? readAction() : attempt(readAction) ?? { kind: "none" },
    phase,
    cwd: absolute(
      sessionFolder,
      isBare ? "." : firstText(toolInput, "cwd", "working_directory", "workdir", "dir_path") ?? ".",
    ),
    caller,
    toolInput,
  };
}
