import { join } from "node:path";
import { toml } from "../config_file.ts";
import type { Driver } from "../driver.ts";
import { MODEL_URL } from "../namespace.ts";

const policyRule = (decision: string, priority: number) => (commandPrefix: string) =>
  `[[rule]]\n${toml({ toolName: "run_shell_command", commandPrefix, decision, priority })}`;

export const gemini: Driver = {
  name: "gemini",
  id: "gemini",
  npm: { name: "@google/gemini-cli", version: "0.72.0", bin: "gemini" },
  wire: "generateContent",
  configFile: ".gemini/settings.json",
  skillsFolder: ".gemini/skills",
  subagentFinish: { name: "complete_task", input: { result: { response: "Done." } } },

  tools: {
    shell: ({ command }) => ({ name: "run_shell_command", input: { command } }),
    read: ({ path }) => ({ name: "read_file", input: { file_path: path } }),
    search: ({ pattern, glob }) => ({
      name: "grep_search",
      input: { pattern, include_pattern: glob },
    }),
    sql: ({ sql }) => ({ name: "mcp_shop-db_run_sql", input: { sql } }),
    write: ({ path, content }) => ({ name: "write_file", input: { file_path: path, content } }),
    edit: ({ path, from, to }) => ({
      name: "replace",
      input: { file_path: path, instruction: "Edit", old_string: from, new_string: to },
    }),
    skill: ({ name }) => ({ name: "activate_skill", input: { name } }),
    spawn: (prompt) => ({ name: "invoke_agent", input: { agent_name: "generalist", prompt } }),
  },

  launch: (prompt, { permissive, allow, deny, mcpServers }) => ({
    args: ["-p", prompt, "--model", "gemini-2.5-pro", ...permissive ? ["--yolo"] : []],
    env: { GEMINI_API_KEY: "dummy", GOOGLE_GEMINI_BASE_URL: MODEL_URL },
    config: {
      mcpServers,
      security: { auth: { selectedType: "gemini-api-key" } },
      model: { disableLoopDetection: true },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    },
    files: {
      ".gemini/policies/user.toml": [
        ...allow.map(policyRule("allow", 100)),
        ...deny.map(policyRule("deny", 200)),
      ].join("\n"),
    },
  }),

  trust(workspace) {
    const file = join(workspace.home, ".gemini/trustedFolders.json");
    workspace.write(file, JSON.stringify({ [workspace.repo]: "TRUST_FOLDER" }));
  },
};
