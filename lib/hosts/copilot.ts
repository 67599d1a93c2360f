import { absolute, isWithin } from "../base/paths.ts";
import type { Phase } from "../request.ts";
import { Workspace } from "../workspace/workspace.ts";
import { claudeCode } from "./claude_code.ts";
import { type Fields, firstText } from "./fields.ts";
import type { EventFacts, Host, SpecialTool } from "./host.ts";
import { listedServers, type McpName, nameAmong } from "./mcp_names.ts";
import { isTrue, systemFolder } from "./off_switches.ts";
import { searchTool } from "./search_tool.ts";
import type { Installation, OffSwitch } from "./wiring.ts";

const BUILT_IN_SERVERS = ["github-mcp-server"];

function configuredServers(cwd: string): string[] {
  const workspace = new Workspace(cwd);
  const { home, root } = workspace;
  const userFolder = workspace.env("COPILOT_HOME") || `${home}/.copilot`;
  return listedServers(workspace, [
    `${userFolder}/mcp-config.json`,
    `${root}/.mcp.json`,
    `${root}/.github/mcp.json`,
  ]);
}

/** An MCP tool is `server-tool`. Both may have hyphens, and none of Copilot's own tools has. */
function mcpName(tool: string | undefined, cwd: string | undefined): McpName | undefined {
  if (!tool?.includes("-")) return undefined;
  const servers = [...BUILT_IN_SERVERS, ...cwd ? configuredServers(cwd) : []];
  // A tool's name that has underscores is unlikely to have hyphens as well.
  const guess = tool.slice(0, tool.includes("_") ? tool.lastIndexOf("-") : tool.indexOf("-"));
  return nameAmong(servers, "-", tool) ?? nameAmong([guess], "-", tool);
}

/** A tool that types into a running shell. The text stays off the trail, as it may be a password. */
function typingTool(name: string): SpecialTool {
  return { kind: "shell", action: (input) => ({ kind: "tool", tool: `copilot/${name}`, input }) };
}

/** Its own events have no name, so what one is shows only in the fields that are there. */
function lifecyclePhase(event: Fields): Phase | undefined {
  if (event.stopReason !== undefined) return "stop";
  if (event.agentId !== undefined) return "subagent-start";
  return event.source === undefined ? undefined : "session-start";
}

function read(event: Fields, usual: EventFacts): EventFacts {
  // There is no call id, but each hook of one call is given the same time, in one of two forms.
  const time = typeof event.timestamp === "string" ? Date.parse(event.timestamp) : event.timestamp;
  const tool = firstText(event, "toolName") ?? usual.tool;
  return {
    ...usual,
    phase: lifecyclePhase(event),
    tool,
    mcp: usual.mcp ?? mcpName(tool, usual.cwd),
    input: event.toolArgs ?? usual.input,
    result: event.toolResult ?? usual.result,
    session: firstText(event, "sessionId") ?? usual.session,
    parentSession: firstText(event, "parentAgentId") ?? usual.parentSession,
    transcript: firstText(event, "transcriptPath") ?? usual.transcript,
    callId: usual.callId ?? (time ? String(time) : undefined),
    agent: firstText(event, "agentId") ?? usual.agent,
    agentType: firstText(event, "agentType") ?? usual.agentType,
  };
}

function isSender(event: Fields): boolean {
  if ("sessionId" in event || "toolName" in event || "toolArgs" in event) return true;
  // To Claude Code's hooks it sends that host's event, with a time and without a transcript.
  return "timestamp" in event && !("transcript_path" in event) &&
    Object.hasOwn(claudeCode.events, String(event.hook_event_name));
}

function offSwitches({ root, userFolder, hooksFile }: Installation): OffSwitch[] {
  const system = systemFolder({
    linux: "/etc/github-copilot",
    darwin: "/Library/Application Support/GitHubCopilot",
    windows: "C:/Program Files/GitHubCopilot",
  });
  const settings = [
    // Its help says that this one counts, though a headless run of 1.0.102 ignores it.
    `${userFolder}/settings.json`,
    absolute(root, ".claude/settings.json"),
    absolute(root, ".claude/settings.local.json"),
    absolute(root, ".github/copilot/settings.json"),
    absolute(root, ".github/copilot/settings.local.json"),
  ];
  return [
    { files: [hooksFile], key: ["disableAllHooks"], isOff: isTrue },
    { files: settings, key: ["disableAllHooks"], isOff: isTrue },
    { files: [`${system}/managed-settings.json`], key: ["allowManagedHooksOnly"], isOff: isTrue },
  ];
}

export const copilot: Host = {
  name: "copilot",
  programs: ["copilot"],
  shell: "bash",
  tools: {
    bash: "shell",
    powershell: "powershell",
    write_bash: typingTool("write_bash"),
    write_powershell: typingTool("write_powershell"),
    create: "write",
    edit: "edit",
    str_replace_editor: {
      kind: "edit",
      action: (input) =>
        input.command === "view"
          ? { kind: "read", path: firstText(input, "path") ?? "" }
          : undefined,
    },
    apply_patch: "patch",
    view: "read",
    grep: searchTool({ outputMode: "files_with_matches" }),
    rg: searchTool({ outputMode: "files_with_matches" }),
    task: "spawn",
    write_agent: "message",
    skill: "skill",
  },
  mcpCalls: { tools: ".+-.+" },
  events: {
    preToolUse: "before",
    postToolUse: "after",
    sessionStart: "session-start",
    subagentStart: "subagent-start",
    agentStop: "stop",
  },
  runsHooksOf: claudeCode,
  isSender,
  read,
  // It can prompt, but a Yes would override the user's own deny rules.
  dialect: {
    stdin: "closed",
    reply: ({ decision, reason, context }) =>
      (decision ?? context) &&
      {
        permissionDecision: decision,
        permissionDecisionReason: reason,
        additionalContext: context,
      },
  },
  wiring: () => ({
    title: "Copilot CLI",
    signs: [".github/hooks", ".github/copilot", ".github/copilot-instructions.md"],
    project: { hooks: ".github/hooks/magus.json", skills: ".github/skills" },
    user: {
      folder: ".copilot",
      movedBy: { variable: "COPILOT_HOME", path: "." },
      hooks: "hooks/magus.json",
      skills: "skills",
    },
    settings: {
      required: { version: 1 },
      rejects: ["comments", "trailing commas", "a byte order mark"],
      shell: { posix: "bash", windowsKey: "powershell" },
      entry: ({ tools, posix, powershell, timeoutSeconds }) => ({
        type: "command",
        matcher: tools?.join("|"),
        bash: posix,
        powershell,
        timeoutSec: timeoutSeconds,
      }),
      warning: (message) => ({ type: "progress", message }),
    },
    seesSkillLoads: true,
    offSwitches,
    trust: {
      project:
        "Start `copilot` here and trust the folder. Until then `copilot -p` skips the hooks with no warning.",
      file: "config.json",
    },
    isTrusted: ({ root, userFolder }, readSettings) =>
      [readSettings(`${userFolder}/config.json`)?.trustedFolders].flat().some((folder) =>
        typeof folder === "string" && isWithin(root, folder)
      ),
    sampleEvent: (command, cwd) => ({ cwd, toolName: "bash", toolArgs: { command } }),
  }),
};
