import type { Driver } from "../driver.ts";
import { MODEL_URL } from "../namespace.ts";

export const droid: Driver = {
  name: "droid",
  id: "droid",
  npm: {
    name: "@factory/cli-linux-x64",
    version: "0.225.2",
    bin: "../@factory/cli-linux-x64/bin/droid",
  },
  wire: "chatCompletions",
  configFile: ".factory/settings.json",
  // It runs any command that the model calls low in risk, whatever a rule allows.
  untestedRules: ["allow"],
  skillsFolder: ".factory/skills",

  // A subagent needs Droid's daemon, which does not start here.
  tools: {
    shell: ({ command }) => ({
      name: "Execute",
      input: { command, summary: "Run", riskLevel: "low", riskLevelReason: "A test" },
    }),
    read: ({ path }) => ({ name: "Read", input: { file_path: path } }),
    search: ({ pattern, glob }) => ({
      name: "Grep",
      input: { pattern, glob_pattern: glob, output_mode: "content" },
    }),
    sql: ({ sql }) => ({ name: "shop-db___run_sql", input: { sql } }),
    write: ({ path, content }) => ({ name: "Create", input: { file_path: path, content } }),
    edit: ({ path, from, to }) => ({
      name: "Edit",
      input: { file_path: path, old_str: from, new_str: to },
    }),
    skill: ({ name }) => ({ name: "Skill", input: { skill: name } }),
  },

  launch: (prompt, { permissive, deny, mcpServers }) => ({
    args: ["exec", ...permissive ? ["--auto", "high"] : [], "-m", "custom:mock-0", prompt],
    env: { FACTORY_DROID_AUTO_UPDATE_ENABLED: "false" },
    config: {
      customModels: [{
        model: "mock",
        displayName: "mock",
        baseUrl: `${MODEL_URL}/v1`,
        apiKey: "dummy",
        provider: "generic-chat-completion-api",
      }],
      commandBlocklist: deny,
    },
    files: { ".factory/mcp.json": JSON.stringify({ mcpServers }) },
  }),

  // Project hooks load without one.
  trust() {},
};
