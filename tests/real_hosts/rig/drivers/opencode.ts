import type { Driver, Launch, UserSettings } from "../driver.ts";
import { MODEL_URL } from "../namespace.ts";
import { linkRipgrep } from "./ripgrep.ts";

const bothLines = {
  id: "opencode",
  wire: "chatCompletions",
  configFile: ".config/opencode/opencode.json",
  skillsFolder: ".opencode/skills",
  // Project plugins load without one.
  trust() {},

  // The skill and search tools need it.
  provision: (workspace) => linkRipgrep(workspace, ".cache/opencode/bin"),
} satisfies Partial<Driver>;

export const opencodeV1: Driver = {
  ...bothLines,
  name: "opencode-v1",
  npm: { name: "opencode-ai", version: "1.19.5", bin: "opencode" },
  tools: {
    shell: ({ command }) => ({ name: "bash", input: { command } }),
    read: ({ path }) => ({ name: "read", input: { filePath: path } }),
    search: ({ pattern, glob }) => ({ name: "grep", input: { pattern, include: glob } }),
    sql: ({ sql }) => ({ name: "shop-db_run_sql", input: { sql } }),
    write: ({ path, content }) => ({ name: "write", input: { filePath: path, content } }),
    edit: ({ path, from, to }) => ({
      name: "edit",
      input: { filePath: path, oldString: from, newString: to },
    }),
    patch: ({ text }) => ({ name: "apply_patch", input: { patchText: text } }),
    skill: ({ name }) => ({ name: "skill", input: { name } }),
    spawn: (prompt, description) => ({
      name: "task",
      input: { description, prompt, subagent_type: "general" },
    }),
  },
  launch: (prompt, user) => launch(["run", prompt], user),
};

export const opencodeV2: Driver = {
  ...bothLines,
  name: "opencode-v2",
  npm: { name: "@opencode/cli", version: "2.2.5", bin: "opencode" },
  tools: {
    shell: ({ command }) => ({ name: "shell", input: { command } }),
    read: ({ path }) => ({ name: "read", input: { path } }),
    search: ({ pattern, glob }) => ({ name: "grep", input: { pattern, include: glob } }),
    sql: ({ sql }) => ({
      name: "execute",
      input: { code: `return await tools["shop-db"].run_sql(${JSON.stringify({ sql })})` },
    }),
    write: ({ path, content }) => ({ name: "write", input: { path, content } }),
    edit: ({ path, from, to }) => ({
      name: "edit",
      input: { path, oldString: from, newString: to },
    }),
    patch: ({ text }) => ({ name: "patch", input: { patchText: text } }),
    skill: ({ name }) => ({ name: "skill", input: { id: name } }),
    spawn: (prompt, description) => ({
      name: "subagent",
      input: { description, prompt, agent: "general" },
    }),
  },
  launch: (prompt, user) => launch(["run", prompt, "--standalone"], user),
};

function launch(args: string[], user: UserSettings): Launch {
  const { permissive, allow, deny, patches, mcpServers } = user;
  const model = patches ? "gpt-5.4" : "mock";
  // The last match wins. OpenCode runs any command by default, so an allow rule means something
  // only to a user who is asked about the rest.
  const bash = Object.fromEntries([
    ["*", allow.length > 0 && !permissive ? "ask" : "allow"],
    ...allow.map((prefix) => [`${prefix} *`, "allow"]),
    ...deny.map((prefix) => [`${prefix} *`, "deny"]),
  ]);
  return {
    args: [...args, ...permissive ? ["--auto"] : []],
    env: {
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
      // Without it v1 spends over a minute trying to install its plugin package.
      npm_config_offline: "true",
    },
    config: {
      autoupdate: false,
      share: "disabled",
      model: `mock/${model}`,
      provider: {
        mock: {
          npm: "@ai-sdk/openai-compatible",
          options: { baseURL: `${MODEL_URL}/v1`, apiKey: "dummy" },
          models: { [model]: { tool_call: true } },
        },
      },
      mcp: Object.fromEntries(
        Object.entries(mcpServers).map((
          [name, { command, args }],
        ) => [name, { type: "local", command: [command, ...args] }]),
      ),
      permission: { bash },
      // Otherwise a refused prompt ends v1's turn.
      experimental: { continue_loop_on_deny: true },
    },
  };
}
