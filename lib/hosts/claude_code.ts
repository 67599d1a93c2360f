import { ancestry } from "../base/paths.ts";
import { asFields } from "./fields.ts";
import { commandGroup, hookSpecificOutput, residentGroup } from "./hook_groups.ts";
import type { Host } from "./host.ts";

/** Fields that only Cursor, Copilot and Codex send. The first two also run this host's hooks. */
const FOREIGN_FIELDS = ["cursor_version", "timestamp", "turn_id"];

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
  dialect: {
    // Whether bypassPermissions honours a hook's ask is not verified.
    asks: (event) =>
      event.permission_mode !== "bypassPermissions" &&
      !FOREIGN_FIELDS.some((name) => name in event),
    stdin: "closed",
    shellPreamble: "CLAUDE_ENV_FILE",
    reply: hookSpecificOutput,
  },
  wiring: () => ({
    title: "Claude Code",
    signs: [".claude", "CLAUDE.md"],
    project: { hooks: ".claude/settings.json", skills: ".claude/skills" },
    user: {
      folder: ".claude",
      movedBy: ["CLAUDE_CONFIG_DIR", "."],
      hooks: "settings.json",
      skills: "skills",
    },
    settings: {
      chokesOn: ["comments", "trailing commas"],
      entry: commandGroup,
      warning: (systemMessage) => ({ systemMessage }),
      fault: ({ disableAllHooks }) => disableAllHooks ? "disableAllHooks is set" : undefined,
      overrides: ["settings.local.json"],
    },
    seesSkillLoads: true,
    needsRoot: true,
    resident: {
      entry: (hook) => residentGroup(hook, "permission_mode agent_id agent_type"),
      servers: { project: ".mcp.json", user: "~/.claude.json" },
      trust: "Approve the `magus` MCP server when Claude Code asks.",
    },
    trust: { project: "Start `claude` here and accept the folder dialog." },
    isTrusted({ roots, userJson }) {
      const projects = asFields(
        (userJson(".claude.json") ?? userJson("../.claude.json"))?.projects,
      );
      return roots.flatMap(ancestry).some((folder) =>
        asFields(projects?.[folder])?.hasTrustDialogAccepted
      );
    },
    sampleEvent: (command, cwd) => ({
      hook_event_name: "PreToolUse",
      cwd,
      tool_name: "Bash",
      tool_input: { command },
    }),
  }),
};
