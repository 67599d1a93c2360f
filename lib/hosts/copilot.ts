import type { Host } from "./host.ts";

export const copilot: Host = {
  name: "copilot",
  tools: {
    bash: "shell",
    powershell: "powershell",
    create: "write",
    edit: "edit",
    str_replace_editor: "edit",
    apply_patch: "patch",
    view: "read",
    task: "spawn",
    skill: "skill",
  },
  events: {
    preToolUse: "before",
    postToolUse: "after",
    sessionStart: "session-start",
    subagentStart: "subagent-start",
    agentStop: "stop",
  },
};
