import type { Driver } from "../driver.ts";
import { MODEL_URL } from "../namespace.ts";

export const cline: Driver = {
  name: "cline",
  id: "cline",
  npm: {
    name: "@cline/cli-linux-x64",
    version: "3.0.76",
    bin: "../@cline/cli-linux-x64/bin/cline",
  },
  wire: "chatCompletions",
  configFile: ".cline/data/settings/cline_mcp_settings.json",
  untestedRules: ["allow", "deny"],
  finish: { name: "submit_and_exit", input: { summary: "The script is over.", verified: true } },

  // Without a terminal it offers no search, skills or subagents.
  tools: {
    shell: ({ command }) => ({ name: "run_commands", input: { commands: [command] } }),
    read: ({ path }) => ({ name: "read_files", input: { files: [{ path }] } }),
    sql: ({ sql }) => ({ name: "shop-db__run_sql", input: { sql } }),
    write: ({ path, content }) => ({ name: "editor", input: { path, new_text: content } }),
    edit: ({ path, from, to }) => ({
      name: "editor",
      input: { path, old_text: from, new_text: to },
    }),
  },

  async provision(workspace) {
    await workspace.sh(`'${workspace.program}' auth --provider openai-compatible \
      --apikey dummy --modelid mock --baseurl ${MODEL_URL}/v1`);
  },

  launch: (prompt, { mcpServers }) => ({
    args: ["--auto-approve", "true", prompt],
    env: { CLINE_NO_AUTO_UPDATE: "1" },
    config: { mcpServers },
  }),

  // Project plugins load without one.
  trust() {},
};
