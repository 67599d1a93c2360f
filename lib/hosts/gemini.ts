import type { Host } from "./host.ts";

export const gemini: Host = {
  name: "gemini",
  tools: {
    run_shell_command: "shell",
    write_file: "write",
    replace: "edit",
    read_file: "read",
    invoke_agent: "spawn",
    activate_skill: "skill",
  },
  events: {
    BeforeTool: "before",
    AfterTool: "after",
    SessionStart: "session-start",
    AfterAgent: "stop",
  },
};
