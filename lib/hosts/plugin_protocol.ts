// What magus's own plugins send, and how they are answered. Their text is in lib/harness/plugins/.

import type { Phase } from "../request.ts";
import type { Answer } from "./host.ts";

export const PLUGIN_EVENTS: Readonly<Record<string, Phase>> = {
  "execute.before": "before",
  "execute.after": "after",
  "session.start": "session-start",
  "subagent.start": "subagent-start",
  "session.idle": "stop",
};

/** The plugin keeps advice until the tool has run. */
export function pluginReply({ decision, reason, context }: Answer): unknown {
  return (decision ?? context) && { decision, reason, context };
}
