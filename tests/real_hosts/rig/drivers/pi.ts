import { join } from "node:path";
import type { Driver } from "../driver.ts";
import { MODEL_URL } from "../namespace.ts";
import { linkRipgrep } from "./ripgrep.ts";

export const pi: Driver = {
  name: "pi",
  id: "pi",
  npm: { name: "@earendil-works/pi-coding-agent", version: "1.11.0", bin: "pi" },
  wire: "chatCompletions",
  configFile: ".pi/agent/settings.json",
  untestedRules: ["allow", "deny"],

  tools: {
    shell: ({ command }) => ({ name: "bash", input: { command } }),
    read: ({ path }) => ({ name: "read", input: { path } }),
    search: ({ pattern, glob }) => ({ name: "grep", input: { pattern, glob } }),
    sql: ({ sql }) => ({ name: "mcp__shop_db__run_sql", input: { sql } }),
    write: ({ path, content }) => ({ name: "write", input: { path, content } }),
    edit: ({ path, from, to }) => ({
      name: "edit",
      input: { path, edits: [{ oldText: from, newText: to }] },
    }),
  },

  provision: (workspace) => linkRipgrep(workspace, ".pi/agent/bin"),

  launch: (prompt, { mcpServers }) => ({
    args: ["--provider", "mock", "--model", "mock", "-p", prompt],
    env: { PI_OFFLINE: "1" },
    config: { defaultTools: ["+grep"] },
    files: {
      ".pi/agent/models.json": JSON.stringify({
        providers: {
          mock: {
            baseUrl: `${MODEL_URL}/v1`,
            api: "openai-completions",
            apiKey: "dummy",
            models: [{ id: "mock" }],
          },
        },
      }),
      ".pi/agent/mcp.json": JSON.stringify({
        mcpServers: Object.fromEntries(
          Object.entries(mcpServers).map(([name, server]) => [
            name,
            { ...server, exposure: "direct" },
          ]),
        ),
      }),
    },
  }),

  trust(workspace) {
    const file = join(workspace.home, ".pi/agent/trust.json");
    workspace.write(file, JSON.stringify({ [workspace.repo]: true }));
  },
};
