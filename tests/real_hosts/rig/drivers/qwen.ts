import type { Driver } from "../driver.ts";
import { MODEL_URL } from "../namespace.ts";

const bashRule = (prefix: string) => `Bash(${prefix} *)`;

export const qwen: Driver = {
  name: "qwen",
  id: "qwen",
  npm: { name: "@qwen-code/qwen-code", version: "0.24.4", bin: "qwen" },
  wire: "chatCompletions",
  configFile: ".qwen/settings.json",
  // A headless run in the default mode has no shell, whatever a rule allows.
  untestedRules: ["allow"],
  skillsFolder: ".qwen/skills",

  tools: {
    shell: ({ command }) => ({ name: "run_shell_command", input: { command } }),
    read: ({ path }) => ({ name: "read_file", input: { file_path: path } }),
    search: ({ pattern, glob }) => ({ name: "grep_search", input: { pattern, glob } }),
    sql: ({ sql }) => ({ name: "mcp__shop-db__run_sql", input: { sql } }),
    write: ({ path, content }) => ({ name: "write_file", input: { file_path: path, content } }),
    edit: ({ path, from, to }) => ({
      name: "edit",
      input: { file_path: path, old_string: from, new_string: to },
    }),
    skill: ({ name }) => ({ name: "skill", input: { skill: name } }),
    spawn: (prompt, description) => ({
      name: "agent",
      input: { description, prompt, subagent_type: "general-purpose", run_in_background: false },
    }),
  },

  launch: (prompt, { permissive, deny, mcpServers }) => ({
    args: [
      "--auth-type",
      "openai",
      "--approval-mode",
      permissive ? "yolo" : "default",
      "-p",
      prompt,
    ],
    env: { OPENAI_BASE_URL: `${MODEL_URL}/v1`, OPENAI_API_KEY: "dummy", OPENAI_MODEL: "mock" },
    config: {
      mcpServers,
      permissions: { deny: deny.map(bashRule) },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false },
      model: { skipLoopDetection: true },
    },
  }),

  // Folders are trusted unless the user turns that check on.
  trust() {},
};
