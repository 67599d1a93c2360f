import { isString } from "../base/shape.ts";
import { claudeCode } from "./claude_code.ts";
import { type Fields, firstText } from "./fields.ts";
import type { EventFacts, Host } from "./host.ts";
import type { McpName } from "./mcp_names.ts";
import { searchTool } from "./search_tool.ts";

/** Only this event names the server. `preToolUse` calls the tool `MCP:name`. */
const MCP_EVENT = "beforeMCPExecution";

function mcpName(event: Fields, { name, tool, mcp }: EventFacts): McpName | undefined {
  if (!tool || (name !== MCP_EVENT && !tool.startsWith("MCP:"))) return mcp;
  return { server: firstText(event, "mcp_server_name") ?? "mcp", name: tool.replace(/^MCP:/, "") };
}

export const cursor: Host = {
  name: "cursor",
  programs: ["cursor-agent"],
  shell: "user",
  usesPowerShell: true,
  tools: {
    Shell: "shell",
    Write: "write",
    Delete: "delete",
    Read: "read",
    Grep: searchTool({ outputMode: "content" }),
    Task: "spawn",
    Subagent: "spawn",
    mcp_task: "spawn",
  },
  mcpCalls: { event: MCP_EVENT },
  events: {
    preToolUse: "before",
    beforeShellExecution: "before",
    [MCP_EVENT]: "before",
    postToolUse: "after",
    postToolUseFailure: "after",
    sessionStart: "session-start",
    subagentStart: "subagent-start",
    stop: "stop",
  },
  runsHooksOf: claudeCode,
  isSender: (event) =>
    "cursor_version" in event || "conversation_id" in event || "workspace_roots" in event,
  read: (event, usual) => ({
    ...usual,
    mcp: mcpName(event, usual),
    session: usual.session ?? firstText(event, "conversation_id"),
    // `cwd` is empty unless the model picked a folder.
    cwd: usual.cwd ?? [event.workspace_roots].flat().find(isString),
  }),
  // Its default mode ignores an ask, and whether its shell's stdin is open is not known.
  dialect: {
    advisesAfter: true,
    // It can miss the stdout of a hook that exits quickly.
    deniesByExitCode: true,
    // The model is given `user_message`, whatever the documentation says.
    reply: ({ decision, reason, context }) => ({
      permission: decision,
      user_message: reason,
      agent_message: reason,
      additional_context: context,
    }),
  },
  wiring: () => ({
    title: "Cursor",
    signs: [".cursor", ".cursorrules"],
    project: { hooks: ".cursor/hooks.json", skills: ".cursor/skills" },
    user: { folder: ".cursor", hooks: "hooks.json", skills: "skills" },
    settings: {
      required: { version: 1 },
      skipsLinks: true,
      shell: { posix: "the user's", putsEventInCommand: true },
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
