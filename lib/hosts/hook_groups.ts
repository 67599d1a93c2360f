// The hook format that Claude Code defined and Codex adopted.

import type { Fields } from "./fields.ts";
import type { Answer } from "./host.ts";
import type { Hook } from "./wiring.ts";

/** Both drop a deny that lacks the event's name, and Codex drops one that has any other key. */
export function hookSpecificOutput({ event, decision, reason, context }: Answer): unknown {
  if (!decision && !context) return undefined;
  return {
    hookSpecificOutput: {
      hookEventName: event ?? "PreToolUse",
      permissionDecision: decision,
      permissionDecisionReason: reason,
      additionalContext: context,
    },
  };
}

function group({ tools, guards, timeoutSeconds: timeout }: Hook, handler: Fields): Fields {
  const onFailure = guards ? "block" : undefined;
  return { matcher: tools?.join("|"), hooks: [{ ...handler, timeout, onFailure }] };
}

export function commandGroup(hook: Hook, commands: Fields = { command: hook.command }): Fields {
  return group(hook, { type: "command", ...commands });
}

/**
 * The time limit on a host that lets a call run when its hook is late, so that a slow magus is
 * waited for. It is the most that Kimi Code takes.
 */
export const PATIENT_SECONDS = 600;

/** For a host that would also match a part of a tool's name. */
export function anchored(tools: Hook["tools"]): string | undefined {
  return tools && `^(${tools.join("|")})$`;
}

/** The group for a host that copied the format without `onFailure`. */
export function anchoredGroup({ tools, posix: command }: Hook): Fields {
  return {
    matcher: anchored(tools),
    hooks: [{ type: "command", command, timeout: PATIENT_SECONDS }],
  };
}

/** Calls `magus mcp` with the event's fields, and with the `extra` ones that only this host has. */
export function residentGroup(hook: Hook, extra: readonly string[] = []): Fields {
  const fields = [
    "hook_event_name",
    "session_id",
    "transcript_path",
    "cwd",
    "tool_name",
    "tool_input",
    "tool_use_id",
    ...extra,
  ];
  const input = Object.fromEntries(fields.map((name) => [name, `\${${name}}`]));
  return group(hook, { type: "mcp_tool", server: "magus", tool: "hook", input });
}
