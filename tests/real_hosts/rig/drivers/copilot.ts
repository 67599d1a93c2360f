import { join } from "node:path";
import type { Driver } from "../driver.ts";
import { MODEL_URL } from "../namespace.ts";

const shellRule = (flag: string) => (prefix: string) => `${flag}=shell(${prefix}:*)`;

export const copilot: Driver = {
  name: "copilot",
  id: "copilot",
  npm: { name: "@github/copilot", version: "1.0.102", bin: "copilot" },
  wire: "chatCompletions",
  configFile: ".copilot/settings.json",
  skillsFolder: ".github/skills",

  tools: {
    shell: ({ command }) => ({ name: "bash", input: { command, description: "Run" } }),
    read: ({ path }) => ({ name: "view", input: { path } }),
    search: ({ pattern, glob }) => ({
      name: "grep",
      input: { pattern, glob, output_mode: "content" },
    }),
    sql: ({ sql }) => ({ name: "shop-db-run_sql", input: { sql } }),
    write: ({ path, content }) => ({ name: "create", input: { path, file_text: content } }),
    edit: ({ path, from, to }) => ({ name: "edit", input: { path, old_str: from, new_str: to } }),
    patch: ({ text }) => ({ name: "apply_patch", input: text }),
    skill: ({ name }) => ({ name: "skill", input: { skill: name } }),
    spawn: (prompt, name) => ({
      name: "task",
      input: { name, description: name, prompt, agent_type: "general-purpose" },
    }),
  },

  launch: (prompt, { permissive, allow, deny, patches, mcpServers }) => ({
    args: [
      ...["-p", prompt],
      ...permissive ? ["--allow-all"] : [],
      ...allow.map(shellRule("--allow-tool")),
      ...deny.map(shellRule("--deny-tool")),
    ],
    env: {
      COPILOT_OFFLINE: "true",
      COPILOT_AUTO_UPDATE: "false",
      COPILOT_PROVIDER_BASE_URL: `${MODEL_URL}/v1`,
      COPILOT_PROVIDER_API_KEY: "dummy",
      COPILOT_MODEL: patches ? "gpt-5.4" : "mock",
    },
    config: {},
    files: { ".copilot/mcp-config.json": JSON.stringify({ mcpServers }) },
  }),

  trust(workspace) {
    const file = join(workspace.home, ".copilot/config.json");
    workspace.write(file, JSON.stringify({ trustedFolders: [workspace.repo] }));
  },
};
