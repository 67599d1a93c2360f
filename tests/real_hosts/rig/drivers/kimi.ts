import type { Driver } from "../driver.ts";
import { MODEL_URL } from "../namespace.ts";
import { linkRipgrep } from "./ripgrep.ts";

export const kimi: Driver = {
  name: "kimi",
  id: "kimi",
  npm: { name: "@moonshot-ai/kimi-code", version: "2.11.1", bin: "kimi" },
  wire: "chatCompletions",
  configFile: ".kimi-code/config.toml",
  untestedRules: ["allow", "deny"],
  skillsFolder: ".kimi-code/skills",

  tools: {
    shell: ({ command }) => ({ name: "Bash", input: { command } }),
    read: ({ path }) => ({ name: "Read", input: { path } }),
    search: ({ pattern, glob }) => ({
      name: "Grep",
      input: { pattern, glob, output_mode: "content" },
    }),
    sql: ({ sql }) => ({ name: "mcp__shop-db__run_sql", input: { sql } }),
    write: ({ path, content }) => ({ name: "Write", input: { path, content } }),
    edit: ({ path, from, to }) => ({
      name: "Edit",
      input: { path, old_string: from, new_string: to },
    }),
    skill: ({ name }) => ({ name: "Skill", input: { skill: name } }),
    spawn: (prompt, description) => ({ name: "Agent", input: { description, prompt } }),
  },

  provision: (workspace) => linkRipgrep(workspace, ".kimi-code/bin"),

  launch: (prompt, { mcpServers }) => ({
    args: ["-p", prompt],
    env: {
      KIMI_MODEL_NAME: "mock",
      KIMI_MODEL_BASE_URL: `${MODEL_URL}/v1`,
      KIMI_MODEL_API_KEY: "dummy",
      KIMI_MODEL_PROVIDER_TYPE: "openai",
    },
    config: { telemetry: false },
    files: { ".kimi-code/mcp.json": JSON.stringify({ mcpServers }) },
  }),

  // Its hooks are the user's own.
  trust() {},
};
