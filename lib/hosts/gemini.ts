import { dirname } from "@std/path";
import { absolute, isWithin } from "../base/paths.ts";
import { asFields, type Fields, firstText } from "./fields.ts";
import { anchored } from "./hook_groups.ts";
import type { EventFacts, Host } from "./host.ts";
import { isFalse, systemFolder } from "./off_switches.ts";
import { searchTool } from "./search_tool.ts";
import type { Installation, OffSwitch, SettingsReader } from "./wiring.ts";

const HOOK_NAME = "magus";
export const TRUST_FILE = "trustedFolders.json";

function read(event: Fields, usual: EventFacts): EventFacts {
  const context = asFields(event.mcp_context);
  const [server, name] = [firstText(context, "server_name"), firstText(context, "tool_name")];
  return {
    ...usual,
    mcp: server && name ? { server, name } : usual.mcp,
    // There is no call id, but each hook of one call is given the same time.
    callId: usual.callId ?? firstText(event, "timestamp"),
  };
}

/** The settings files of Gemini CLI or a fork of it. The last to set a key wins. */
export function settingsFiles(
  { root, userFolder, env }: Installation,
  names: { system: string; project: string; variablePrefix: string },
): string[] {
  const system = env(`${names.variablePrefix}_SYSTEM_SETTINGS_PATH`) ||
    `${names.system}/settings.json`;
  return [
    env(`${names.variablePrefix}_SYSTEM_DEFAULTS_PATH`) ||
    `${dirname(system)}/system-defaults.json`,
    `${userFolder}/settings.json`,
    `${names.project}/settings.json`,
    system,
  ].map((path) => absolute(root, path));
}

function offSwitches(installation: Installation): OffSwitch[] {
  const system = systemFolder({
    linux: "/etc/gemini-cli",
    darwin: "/Library/Application Support/GeminiCli",
    windows: "C:/ProgramData/gemini-cli",
  });
  const files = settingsFiles(installation, {
    system,
    project: ".gemini",
    variablePrefix: "GEMINI_CLI",
  });
  return [
    { files, key: ["hooksConfig", "enabled"], isOff: isFalse },
    // These lists add up, so no file can overrule another.
    ...files.map((file) => ({
      files: [file],
      key: ["hooksConfig", "disabled"],
      isOff: (names: unknown) => [names].flat().includes(HOOK_NAME),
    })),
  ];
}

/** The entry for the nearest folder decides. */
export function isTrustedFolder(
  { root, userFolder }: Installation,
  readSettings: SettingsReader,
): boolean {
  const [, level] = Object.entries(readSettings(`${userFolder}/${TRUST_FILE}`) ?? {})
    .filter(([path, level]) => isWithin(root, level === "TRUST_PARENT" ? dirname(path) : path))
    .sort(([a], [b]) => b.length - a.length)[0] ?? [];
  return level === "TRUST_FOLDER" || level === "TRUST_PARENT";
}

export const gemini: Host = {
  name: "gemini",
  programs: ["gemini"],
  shell: "bash",
  usesPowerShell: true,
  tools: {
    run_shell_command: "shell",
    write_file: "write",
    replace: "edit",
    read_file: "read",
    grep_search: searchTool({ outputMode: "content", ignoresCase: true }),
    invoke_agent: "spawn",
    activate_skill: "skill",
  },
  mcpCalls: { tools: "mcp_.+" },
  events: {
    BeforeTool: "before",
    AfterTool: "after",
    SessionStart: "session-start",
    AfterAgent: "stop",
  },
  read,
  // An ask hangs a headless run, and turns the user's deny rule into a prompt.
  dialect: {
    stdin: "rewrites-readers",
    advisesAfter: true,
    reply({ event: hookEventName = "BeforeTool", decision, reason, context, input }) {
      if (decision) return { decision, reason };
      return (context ?? input) &&
        { hookSpecificOutput: { hookEventName, additionalContext: context, tool_input: input } };
    },
  },
  wiring: () => ({
    title: "Gemini CLI",
    signs: [".gemini", "GEMINI.md"],
    project: { hooks: ".gemini/settings.json", skills: ".gemini/skills" },
    user: {
      folder: ".gemini",
      movedBy: { variable: "GEMINI_CLI_HOME", path: ".gemini" },
      hooks: "settings.json",
      skills: "skills",
    },
    settings: {
      rejects: ["trailing commas", "a byte order mark"],
      shell: { posix: "bash" },
      entry: ({ tools, command, timeoutSeconds }) => ({
        matcher: anchored(tools),
        hooks: [{ type: "command", name: HOOK_NAME, command, timeout: timeoutSeconds * 1000 }],
      }),
      warning: (systemMessage) => ({ systemMessage }),
      blocksByShell: true,
    },
    seesSkillLoads: true,
    needsRoot: true,
    offSwitches,
    trust: {
      project:
        "Start `gemini` here and trust the folder. `--skip-trust` runs tools without the project's hooks.",
      file: TRUST_FILE,
    },
    isTrusted: isTrustedFolder,
    sampleEvent: (command, cwd) => ({
      hook_event_name: "BeforeTool",
      cwd,
      tool_name: "run_shell_command",
      tool_input: { command },
    }),
  }),
};
