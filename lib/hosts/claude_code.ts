import type { Host } from "./host.ts";

export const claudeCode: Host = {
  name: "claude-code",
  tools: {
    Bash: "shell",
    Monitor: "shell",
    PowerShell: "powershell",
    Write: "write",
    Edit: "edit",
    MultiEdit: "edit",
    NotebookEdit: "edit",
    Read: "read",
    Agent: "spawn",
    Task: "spawn",
    Skill: "skill",
  },
  events: {
    PreToolUse: "before",
    PostToolUse: "after",
    PostToolUseFailure: "after",
    SessionStart: "session-start",
    SubagentStart: "subagent-start",
    Stop: "stop",
    SubagentStop: "stop",
  },
};
