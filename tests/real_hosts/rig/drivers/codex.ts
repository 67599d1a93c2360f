import type { Driver } from "../driver.ts";
import { MODEL_URL } from "../namespace.ts";
import { CODEX_CONFIG_FILE, trustProjectAndHooks } from "./codex_trust.ts";

const exec = (cmd: string) => ({ name: "exec_command", input: { cmd, yield_time_ms: 30_000 } });

const prefixRule = (decision: string) => (prefix: string) =>
  `prefix_rule(pattern = ${JSON.stringify(prefix.split(" "))}, decision = "${decision}")\n`;

export const codex: Driver = {
  name: "codex",
  id: "codex",
  npm: { name: "@openai/codex", version: "0.177.4", bin: "codex" },
  wire: "responses",
  configFile: CODEX_CONFIG_FILE,
  spawnsInBackground: true,

  tools: {
    shell: ({ command }) => exec(command),
    read: ({ path }) => exec(`cat '${path.replaceAll("'", "'\\''")}'`),
    search: ({ pattern, glob }) => (exec(`rg --hidden --glob '${glob}' '${pattern}'`)),
    sql: ({ sql }) => ({ namespace: "mcp__shop_db", name: "run_sql", input: { sql } }),
    patch: ({ text }) => ({ name: "apply_patch", input: text }),
    spawn: (message) => ({ namespace: "multi_agent_v1", name: "spawn_agent", input: { message } }),
  },

  launch: (prompt, { permissive, allow, deny, mcpServers }) => ({
    args: ["exec", prompt, ...permissive ? ["--sandbox", "danger-full-access"] : []],
    env: { MOCK_KEY: "dummy" },
    config: {
      // The other models call their tools from a script.
      model: "gpt-5.5",
      model_provider: "mock",
      model_providers: {
        mock: {
          name: "mock",
          base_url: `${MODEL_URL}/v1`,
          env_key: "MOCK_KEY",
          wire_api: "responses",
        },
      },
      mcp_servers: Object.fromEntries(
        Object.entries(mcpServers).map((
          [name, server],
        ) => [name, { ...server, default_tools_approval_mode: "approve" }]),
      ),
      check_for_update_on_startup: false,
      analytics: { enabled: false },
      feedback: { enabled: false },
      features: { daemon_auto_start: false, daemon_updates: false, plugins: false, apps: false },
    },
    files: {
      ".codex/rules/default.rules": [
        ...allow.map(prefixRule("allow")),
        ...deny.map(prefixRule("forbidden")),
      ].join(""),
    },
  }),

  trust: trustProjectAndHooks,
};
