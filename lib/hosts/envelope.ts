import { attempt, InputError, LimitError, messageOf } from "../base/errors.ts";
import { hasTooManyValues, TOO_MANY_VALUES } from "../base/json_size.ts";
import { absolute } from "../base/paths.ts";
import { onWindows } from "../base/platform.ts";
import { excerpt } from "../base/text.ts";
import type { Action, Caller, Phase } from "../request.ts";
import { asFields, decodedFields, type Fields, firstText } from "./fields.ts";
import {
  type EventFacts,
  type Host,
  kindOf,
  type Sender,
  type Tool,
  type ToolKind,
} from "./host.ts";
import { prefixedName } from "./mcp_names.ts";
import { HOSTS } from "./mod.ts";
import { actionOf, folderIn, impliedKind } from "./tool_call.ts";
import { vscode } from "./vscode.ts";

const BEFORE_TOOL = /^(pre|before)[-_.]?tool|^tool\.execute\.before$/i;

/** A host's event, read. */
export interface Envelope {
  readonly action: Action;
  readonly phase: Phase;
  readonly cwd: string;
  readonly caller: Caller;
  /** The tool's own arguments. */
  readonly toolInput: Fields | undefined;
  /** The host whose event it is, which need not be the one whose hook was run. */
  readonly sender: Sender | undefined;
}

/** What the caller knows that the event may not say. */
export interface EnvelopeHints {
  /** The host that the hook was wired for. */
  readonly host?: Host;
  /** What an unknown tool does to its path. */
  readonly assumed?: ToolKind;
}

/** `{ ls; }` is shell; only a JSON object opens with a brace and then a quote or its end. */
export function looksLikeEnvelope(input: string): boolean {
  return /^\s*\{\s*["}]/.test(input);
}

export function parseEnvelope(text: string): Fields {
  if (hasTooManyValues(text)) throw new LimitError(`The input ${TOO_MANY_VALUES}`);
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

/** The fields as Claude Code named them, and as most hosts have since. */
function usualFacts(event: Fields): EventFacts {
  const tool = firstText(event, "tool_name");
  return {
    name: firstText(event, "hook_event_name", "hookEventName"),
    tool,
    mcp: prefixedName(tool),
    input: event.tool_input,
    result: event.tool_response,
    cwd: firstText(event, "cwd"),
    session: firstText(event, "session_id"),
    parentSession: firstText(event, "parent_agent_id"),
    transcript: firstText(event, "transcript_path"),
    callId: firstText(event, "tool_use_id"),
    agent: firstText(event, "agent_id"),
    agentType: firstText(event, "agent_type"),
  };
}

function entryIn<T>(table: Readonly<Record<string, T>>, name: string | undefined): T | undefined {
  return name !== undefined && Object.hasOwn(table, name) ? table[name] : undefined;
}

function toolOf(host: Sender | undefined, name: string | undefined): Tool | undefined {
  return host && (entryIn(host.tools, name) ?? toolOf(host.runsHooksOf, name));
}

/** Some hosts run another's hooks, and `magus shell` is never told whose event it has. */
function senderOf(event: Fields, { name, tool }: EventFacts, wired?: Host): Sender | undefined {
  const marked = [vscode, wired, ...HOSTS].find((host) => host?.isSender?.(event));
  if (marked) return marked;
  if (wired && entryIn(wired.events, name)) return wired;
  if (toolOf(wired, tool)) return wired;
  return HOSTS.find(({ tools }) => entryIn(tools, tool)) ??
    HOSTS.find(({ events }) => entryIn(events, name));
}

/** The phase of an event by its name, which means the same on every host that uses it. */
export function phaseNamed(name: string | undefined): Phase | undefined {
  for (const { events } of HOSTS) {
    const phase = entryIn(events, name);
    if (phase) return phase;
  }
}

function phaseOf({ name, phase, result }: EventFacts, isToolCall: boolean): Phase {
  if (name !== undefined) {
    // A host that is not ours has its own spelling, which must not switch the guard off.
    return phaseNamed(name) ?? (BEFORE_TOOL.test(name) ? "before" : "other");
  }
  if (isToolCall) return result ? "after" : "before";
  return phase ?? "other";
}

function callerOf(facts: EventFacts): Caller {
  const { name, session, parentSession, transcript, callId, parentCallId, agent } = facts;
  return {
    session,
    parentSession,
    event: name,
    transcript,
    callId: parentCallId ?? callId,
    isPartOfCall: parentCallId ? true : undefined,
    // A host that gives a subagent a session of its own may give it no other id.
    agent: agent ?? (parentSession && session),
    agentType: facts.agentType,
  };
}

/** Reads any host's event. `fallbackCwd` stands in where the event names no folder. */
export function readEnvelope(
  event: Fields,
  fallbackCwd: string,
  { host, assumed }: EnvelopeHints = {},
): Envelope {
  const usual = usualFacts(event);
  const sender = senderOf(event, usual, host);
  const facts = sender?.read?.(event, usual) ?? usual;
  const { tool: name, mcp, input: rawInput, result } = facts;
  // A shell event may have its command at the top, as a line of `magus replay` does.
  const isBare = name === undefined && rawInput === undefined && event.command !== undefined;
  const input = isBare ? event : decodedFields(rawInput);
  const isToolCall = name !== undefined || impliedKind(input) !== undefined;
  const phase = phaseOf(facts, isToolCall);
  if (phase === "before" && !isToolCall) throw new InputError("The envelope names no tool");
  if (phase === "other" && !facts.name && !facts.session) {
    throw new InputError("The envelope names no event and no tool");
  }

  const sessionFolder = absolute(fallbackCwd, facts.cwd ?? ".");
  const tool = toolOf(sender, name);
  // A search's folder is what it looks through, and an MCP tool's need not be on this machine.
  const staysPut = isBare || mcp || (tool && kindOf(tool) === "search");
  const cwd = staysPut ? sessionFolder : absolute(sessionFolder, folderIn(input) ?? ".");
  const defaultShell = onWindows() && sender?.usesPowerShell ? "powershell" : undefined;
  const call = { name, tool, mcp, rawInput, input, result, cwd, defaultShell };
  // Only a guard event is refused for what it lacks.
  const action = phase === "before"
    ? actionOf(call, assumed)
    : attempt(() => actionOf(call, assumed)) ?? { kind: "none" };
  return { action, phase, cwd, caller: callerOf(facts), toolInput: input, sender };
}
