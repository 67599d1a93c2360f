import type { Answer } from "./host.ts";

/**
 * The reply that Claude Code defined and Codex adopted. Both drop a deny that lacks the event's
 * name, and Codex drops one that has any key besides these.
 */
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
