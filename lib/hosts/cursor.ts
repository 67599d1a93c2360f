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
  // Its default mode ignores an ask, and whether its shell's stdin is open is not known.
  dialect: {
    advisesAfter: true,
    // The model is given `user_message`, whatever the documentation says.
    reply: ({ decision, reason, context }) => ({
      permission: decision,
      user_message: reason,
      agent_message: reason,
      additional_context: context,
    }),
  },
  needsExitCode: (event) => "cursor_version" in event,
  wiring: () => ({
    title: "Cursor",
    signs: [".cursor", ".cursorrules"],
    project: { hooks: ".cursor/hooks.json", skills: ".cursor/skills" },
    user: { folder: ".cursor", hooks: "hooks.json", skills: "skills" },
    settings: {
      required: { version: 1 },
      skipsLinks: true,
      // `failClosed` stays off: it blocks on an empty stdout, which Cursor is reported to imagine.
      entry: ({ tools, command, timeoutSeconds: timeout }) => ({
        command,
        matcher: tools && `^(${tools.join("|")})$`,
        timeout,
      }),
      warning: (user_message) => ({ user_message }),
    },
    needsRoot: true,
    trust: { project: "Trust this workspace in Cursor; a headless run needs `--trust`." },
    sampleEvent: (command, cwd) => ({
      hook_event_name: "preToolUse",
      cursor_version: "3",
      workspace_roots: [cwd],
      tool_name: "Shell",
      tool_input: { command },
    }),
  }),
};
