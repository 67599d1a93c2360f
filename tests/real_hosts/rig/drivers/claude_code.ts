import { join } from "node:path";
import { mergeConfig } from "../config_file.ts";
import type { Driver } from "../driver.ts";
import { MODEL_URL } from "../namespace.ts";

// `bypassPermissions` is refused to root, and tests often run as root.
const EVERY_TOOL = [
  "Bash",
  "Read",
  "Write",
  "Edit",
  "NotebookEdit",
  "Skill",
  "Agent",
  "mcp__shop-db",
];

const bashRule = (prefix: string) => `Bash(${prefix} *)`;

export const claudeCode: Driver = {
  name: "claude-code",
  id: "claude-code",
  npm: { name: "@anthropic-ai/claude-code", version: "2.1.358", bin: "claude" },
  wire: "messages",
  configFile: ".claude/settings.json",
  skillsFolder: ".claude/skills",

  tools: {
    shell: ({ command }) => ({ name: "Bash", input: { command } }),
    read: ({ path }) => ({ name: "Read", input: { file_path: path } }),
    search: ({ pattern, glob }) => ({
      name: "Grep",
      input: { pattern, glob, output_mode: "content" },
    }),
    sql: ({ sql }) => ({ name: "mcp__shop-db__run_sql", input: { sql } }),
    write: ({ path, content }) => ({ name: "Write", input: { file_path: path, content } }),
    edit: ({ path, from, to }) => ({
      name: "Edit",
      input: { file_path: path, old_string: from, new_string: to },
    }),
    skill: ({ name }) => ({ name: "Skill", input: { skill: name } }),
    spawn: (prompt, description) => ({
      name: "Agent",
      input: { description, prompt, subagent_type: "general-purpose", run_in_background: false },
    }),
  },

  launch: (prompt, { permissive, allow, deny, mcpServers }, { env }) => ({
    args: [
      "-p",
      prompt,
      "--permission-mode",
      permissive ? "acceptEdits" : "manual",
      // It is offered only to a user who names it.
      "--allowedTools=Grep",
    ],
    env: {
      ANTHROPIC_BASE_URL: MODEL_URL,
      ANTHROPIC_API_KEY: "dummy",
      CLAUDE_CODE_TMPDIR: env.TMPDIR,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
      DISABLE_TELEMETRY: "1",
    },
    config: {
      permissions: {
        allow: [...allow.map(bashRule), ...permissive ? EVERY_TOOL : []],
        deny: deny.map(bashRule),
      },
    },
    files: { ".claude.json": JSON.stringify({ mcpServers }) },
  }),

  trust(workspace) {
    const file = join(workspace.home, ".claude.json");
    const projects = { [workspace.repo]: { hasTrustDialogAccepted: true } };
    workspace.write(
      file,
      JSON.stringify(mergeConfig(JSON.parse(workspace.read(file) ?? "{}"), { projects })),
    );
  },
};
