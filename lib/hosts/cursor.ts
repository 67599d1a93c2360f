import type { Host } from "./host.ts";

export const cursor: Host = {
  name: "cursor",
  tools: {
    Shell: "shell",
    Write: "write",
    Delete: "delete",
    Read: "read",
    Task: "spawn",
    Subagent: "spawn",
    mcp_task: "spawn",
  },
  events: {
    preToolUse: "before",
    beforeShellExecution: "before",
    postToolUse: "after",
    postToolUseFailure: "after",
    sessionStart: "session-start",
    subagentStart: "subagent-start",
    stop: "stop",
  },
};
