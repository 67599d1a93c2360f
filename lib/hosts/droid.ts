import { dirname } from "@std/path";
import { digest } from "../base/digest.ts";
import { attempt } from "../base/errors.ts";
import { absolute } from "../base/paths.ts";
import { type Fields, valueAt } from "./fields.ts";
import { anchoredGroup, hookSpecificOutput } from "./hook_groups.ts";
import type { EventFacts, Host } from "./host.ts";
import { splitName } from "./mcp_names.ts";
import { isTrue, systemFolder } from "./off_switches.ts";
import { searchTool } from "./search_tool.ts";
import type { Installation, OffSwitch, SettingsReader } from "./wiring.ts";

const EVENTS: Host["events"] = {
  PreToolUse: "before",
  PostToolUse: "after",
  SessionStart: "session-start",
  Stop: "stop",
  SubagentStop: "stop",
};

/** There is no call id. The transcript is as long for each hook of a call, and longer by the next. */
function callIdOf({ transcript, input }: EventFacts): string | undefined {
  const size = transcript && attempt(() => Deno.statSync(transcript).size);
  return size && input ? `${size}-${digest(JSON.stringify(input))}` : undefined;
}

function read(_event: Fields, usual: EventFacts): EventFacts {
  return { ...usual, mcp: splitName(usual.tool, "___"), callId: usual.callId ?? callIdOf(usual) };
}

function offSwitches({ root, userFolder }: Installation): OffSwitch[] {
  const system = systemFolder({
    linux: "/etc/factory",
    darwin: "/Library/Application Support/Factory",
    windows: "C:/Program Files/Factory",
  });
  const folders = [userFolder, absolute(root, ".factory")];
  const managed = `${system}/settings.json`;
  return [
    { files: folders.map((each) => `${each}/hooks.json`), key: ["hooksDisabled"], isOff: isTrue },
    {
      files: [...folders.map((each) => `${each}/settings.json`), managed],
      key: ["hooks", "hooksDisabled"],
      isOff: isTrue,
    },
    { files: [managed], key: ["allowManagedHooksOnly"], isOff: isTrue },
  ];
}

/** `hooks.json` hides all of the older `hooks/hooks.json`, and its events in `settings.json`. */
function hiddenFile({ hooksFile }: Installation, read: SettingsReader): string | undefined {
  const folder = dirname(hooksFile);
  const [older, settings] = [`${folder}/hooks/hooks.json`, `${folder}/settings.json`];
  const current = read(hooksFile);
  if (!current && Object.keys(read(older) ?? {}).length > 0) return older;
  const inSettings = read(settings);
  const wouldHide = (event: string): boolean => {
    const hooks = valueAt(inSettings, "hooks", event);
    return Array.isArray(hooks) && hooks.length > 0 && current?.[event] === undefined;
  };
  return Object.keys(EVENTS).some(wouldHide) ? settings : undefined;
}

export const droid: Host = {
  name: "droid",
  programs: ["droid"],
  shell: "bash",
  tools: {
    Execute: "shell",
    Create: "write",
    Edit: "edit",
    MultiEdit: "edit",
    ApplyPatch: "patch",
    Read: "read",
    Grep: searchTool({ outputMode: "files_with_matches" }),
    Task: "spawn",
    Skill: "skill",
  },
  mcpCalls: { tools: ".+___.+" },
  events: EVENTS,
  read,
  // It takes an ask as no answer, and may then run the call without a prompt.
  dialect: { stdin: "closed", advisesAfter: true, reply: hookSpecificOutput },
  wiring: () => ({
    title: "Factory Droid",
    signs: [".factory"],
    project: { hooks: ".factory/hooks.json", skills: ".factory/skills" },
    user: {
      folder: ".factory",
      movedBy: { variable: "FACTORY_HOME_OVERRIDE", path: ".factory" },
      hooks: "hooks.json",
      skills: "skills",
    },
    settings: {
      hooksAt: [],
      rejects: ["trailing commas", "a byte order mark"],
      entry: anchoredGroup,
      warning: (systemMessage) => ({ systemMessage }),
      blocksByShell: true,
      hiddenFile,
    },
    seesSkillLoads: true,
    offSwitches,
    trust: {},
    sampleEvent: (command, cwd) => ({
      hook_event_name: "PreToolUse",
      cwd,
      tool_name: "Execute",
      tool_input: { command },
    }),
  }),
};
