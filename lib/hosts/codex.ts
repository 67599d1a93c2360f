import { absolute, isSamePath } from "../base/paths.ts";
import { onWindows } from "../base/platform.ts";
import { sha256 } from "../base/sha256.ts";
import { Workspace } from "../workspace/workspace.ts";
import { asFields, type Fields, firstText, valueAt } from "./fields.ts";
import { commandGroup, hookSpecificOutput, residentGroup } from "./hook_groups.ts";
import type { EventFacts, Host } from "./host.ts";
import { isFalse, isTrue, systemFolder } from "./off_switches.ts";
import type { Installation, OffSwitch, PlacedHandler, SettingsReader } from "./wiring.ts";

const PROJECT_HOOKS = ".codex/hooks.json";
const PROJECT_CONFIG = ".codex/config.toml";

const SERVER_TABLE = /^\s*\[mcp_servers\.["']?([\w-]+)/gm;

/** Codex writes a hyphen in a server's name as an underscore, so its settings are asked. */
function configuredServer(spelled: string, cwd: string): string {
  const workspace = new Workspace(cwd);
  const userFolder = workspace.env("CODEX_HOME") || `${workspace.home}/.codex`;
  const servers = [absolute(workspace.root, PROJECT_CONFIG), `${userFolder}/config.toml`]
    .flatMap((file) => [...(workspace.disk.text(file) ?? "").matchAll(SERVER_TABLE)])
    .map(([, name]) => name!);
  return servers.find((name) => name.replaceAll("-", "_") === spelled) ?? spelled;
}

function read(event: Fields, usual: EventFacts): EventFacts {
  const { mcp, cwd } = usual;
  return {
    ...usual,
    mcp: mcp && cwd ? { ...mcp, server: configuredServer(mcp.server, cwd) } : mcp,
    // A patch that is typed as a shell command comes a second time, as part of that call.
    parentCallId: firstText(event, "parent_tool_use_id"),
  };
}

function snakeCase(name: string): string {
  return name.replace(/\B[A-Z]/g, "_$&").toLowerCase();
}

/** The tables of the user's config.toml in which Codex may keep what it knows of a handler. */
function stateKeys(installation: Installation, placed: PlacedHandler): string[] {
  const { isProject, root, mainRoot, hooksFile } = installation;
  const { event, group, index } = placed;
  // A linked worktree inherits the main checkout's trust.
  const inherited = isProject && mainRoot !== root ? [absolute(mainRoot, PROJECT_HOOKS)] : [];
  return [hooksFile, ...inherited].map((file) => [file, snakeCase(event), group, index].join(":"));
}

/** Codex hashes a handler with its defaults and this system's command, as JSON with sorted keys. */
async function hashOf({ event, matcher, handler }: PlacedHandler): Promise<string> {
  const filled = {
    async: handler.type === "command" ? false : undefined,
    timeout: 600,
    ...handler,
    command: (onWindows() ? handler.commandWindows : undefined) ?? handler.command,
    commandWindows: undefined,
  };
  const nested = [filled, asFields(handler.input) ?? {}].flatMap(Object.keys);
  const keys = ["event_name", "hooks", "matcher", ...nested].sort();
  const group = { event_name: snakeCase(event), hooks: [filled], matcher };
  return `sha256:${await sha256(JSON.stringify(group, keys))}`;
}

/** A table's entry for a key that starts with a path, which Codex spells as its system does. */
function entryFor(table: unknown, key: string): Fields | undefined {
  const entries = Object.entries(asFields(table) ?? {});
  return asFields(entries.find(([name]) => isSamePath(absolute("/", name), key))?.[1]);
}

/** Whether the project is trusted, and each of magus's handlers approved as it now stands. */
async function isTrusted(installation: Installation, read: SettingsReader): Promise<boolean> {
  const { isProject, root, mainRoot, userFolder, handlers } = installation;
  const config = read(`${userFolder}/config.toml`);
  const isProjectTrusted = [root, mainRoot].some((folder) =>
    entryFor(config?.projects, folder)?.trust_level === "trusted"
  );
  if (isProject && !isProjectTrusted) return false;
  for (const handler of handlers) {
    const approved = stateKeys(installation, handler).map((key) =>
      entryFor(valueAt(config, "hooks", "state"), key)?.trusted_hash
    );
    if (!approved.includes(await hashOf(handler))) return false;
  }
  return true;
}

function offSwitches(installation: Installation): OffSwitch[] {
  const { root, userFolder, handlers } = installation;
  const system = systemFolder({
    linux: "/etc/codex",
    darwin: "/etc/codex",
    windows: "C:/ProgramData/OpenAI/Codex",
  });
  const user = `${userFolder}/config.toml`;
  const requirements = `${system}/requirements.toml`;
  const all = [
    `${system}/config.toml`,
    user,
    absolute(root, PROJECT_CONFIG),
    `${system}/managed_config.toml`,
    requirements,
  ];
  const guardKeys = handlers.filter(({ handler }) => handler.onFailure === "block")
    .flatMap((guard) => stateKeys(installation, guard));
  return [
    { files: all, key: ["features", "hooks"], isOff: isFalse },
    { files: all, key: ["features", "codex_hooks"], isOff: isFalse },
    { files: [requirements], key: ["allow_managed_hooks_only"], isOff: isTrue },
    ...guardKeys.map((key) => ({
      files: [user],
      key: ["hooks", "state", onWindows() ? key.replaceAll("/", "\\") : key, "enabled"],
      isOff: isFalse,
    })),
  ];
}

export const codex: Host = {
  name: "codex",
  programs: ["codex"],
  shell: "user",
  usesPowerShell: true,
  tools: {
    Bash: "shell",
    apply_patch: "patch",
    view_image: "read",
    spawn_agent: "spawn",
    collaborationspawn_agent: "spawn",
    multi_agent_v1send_input: "message",
    collaborationsend_message: "message",
    collaborationfollowup_task: "message",
  },
  mcpCalls: { tools: "^mcp__.+" },
  events: {
    PreToolUse: "before",
    PostToolUse: "after",
    SessionStart: "session-start",
    SubagentStart: "subagent-start",
    Stop: "stop",
    SubagentStop: "stop",
  },
  isSender: (event) => "turn_id" in event,
  read,
  // An ask counts as a failed hook, and a stdin prefix would switch off the user's own rules.
  dialect: { stdin: "closed", reply: hookSpecificOutput },
  modelCallMark: "callId",
  // A template that names `agent_id` fails outside a subagent, but each call says which thread
  // made it, and a subagent's id is its thread's.
  residentEvent: (input, { threadId }) =>
    threadId === input.session_id ? input : { agent_id: threadId, ...input },
  wiring: () => ({
    title: "Codex",
    signs: [".codex"],
    project: { hooks: PROJECT_HOOKS, skills: ".codex/skills" },
    user: {
      folder: ".codex",
      movedBy: { variable: "CODEX_HOME", path: "." },
      hooks: "hooks.json",
      skills: "skills",
    },
    settings: {
      rejects: ["comments", "trailing commas", "a byte order mark"],
      shell: { posix: "the user's", windowsKey: "commandWindows" },
      entry: (hook) => commandGroup(hook, { command: hook.posix, commandWindows: hook.powershell }),
      warning: (systemMessage) => ({ systemMessage }),
      fault(settings) {
        const stray = Object.keys(settings).find((key) => key !== "hooks" && key !== "description");
        return stray && `Codex discards a file with the top-level key "${stray}"`;
      },
    },
    ownFiles: [{
      path: "rules/magus.rules",
      text: `# Written by magus. The sandbox keeps .git read-only, and the job ledger lives there.
prefix_rule(pattern = ["magus", "job"], decision = "allow")
`,
      purpose: "lets `magus job`, and nothing else, run outside the sandbox to write .git/magus",
    }],
    resident: {
      entry: residentGroup,
      servers: { project: PROJECT_CONFIG, user: "config.toml" },
      serversKey: "mcp_servers",
      // Codex hands a server only a few variables, and a verdict depends on these as well.
      serverSettings: { env_vars: ["BAGGAGE", "MAGUS_STATE_DIR", "XDG_CONFIG_HOME"] },
    },
    offSwitches,
    trust: {
      project:
        "Start `codex` here, trust the folder, and approve the hooks in the review it offers. Until then Codex skips them with no warning.",
      user:
        "Start `codex` and approve the hooks in the review it offers. Until then Codex skips them with no warning.",
    },
    isTrusted,
    sampleEvent: (command, cwd) => ({
      hook_event_name: "PreToolUse",
      turn_id: "1",
      cwd,
      tool_name: "Bash",
      tool_input: { command },
    }),
  }),
};
