import type { Host } from "./host.ts";

export const codex: Host = {
  name: "codex",
  tools: {
    Bash: "shell",
    apply_patch: "patch",
    view_image: "read",
    spawn_agent: "spawn",
    collaborationspawn_agent: "spawn",
  },
  events: {
    PreToolUse: "before",
    PostToolUse: "after",
    SessionStart: "session-start",
    SubagentStart: "subagent-start",
    Stop: "stop",
    SubagentStop: "stop",
  },
};
