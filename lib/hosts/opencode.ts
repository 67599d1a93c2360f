import { isString } from "../base/shape.ts";
import { asFields, type Fields, firstText } from "./fields.ts";
import type { EventFacts, Host } from "./host.ts";
import { nameAmong } from "./mcp_names.ts";
import { isSetOn } from "./off_switches.ts";
import { PLUGIN_EVENTS, pluginReply } from "./plugin_protocol.ts";
import { searchTool } from "./search_tool.ts";
import type { Installation, OffSwitch } from "./wiring.ts";

/** Version 1 gives its hooks two arguments; this lays them out as version 2's one event. */
function flattened(event: Fields): Fields {
  const [call, output] = [asFields(event.input), asFields(event.output)];
  if (event.tool !== undefined || typeof call?.tool !== "string") return event;
  return { ...event, ...call, input: output?.args ?? call.args, result: call.args && output };
}

function read(raw: Fields, usual: EventFacts): EventFacts {
  const event = flattened(raw);
  const tool = usual.tool ?? firstText(event, "tool");
  // The plugin lists the MCP servers when the tool is none of OpenCode's own.
  const servers = [event.servers].flat().filter(isString);
  return {
    ...usual,
    tool,
    mcp: usual.mcp ?? nameAmong(servers, "_", tool ?? ""),
    input: usual.input ?? event.input,
    result: usual.result ?? event.result,
    session: usual.session ?? firstText(event, "sessionID"),
    parentSession: usual.parentSession ?? firstText(event, "parentID"),
    callId: usual.callId ?? firstText(event, "callID", "id"),
    agentType: usual.agentType ?? firstText(event, "agentType"),
  };
}

/** `prefix` starts the names of the host's variables. */
export function pluginSwitches(prefix: string): (installation: Installation) => OffSwitch[] {
  return ({ isProject }) =>
    ["PURE", ...isProject ? ["DISABLE_PROJECT_CONFIG"] : []].map((name) => (
      { files: [], key: [], variable: `${prefix}_${name}`, isOff: isSetOn }
    ));
}

export const opencode: Host = {
  name: "opencode",
  programs: ["opencode"],
  shell: "user",
  tools: {
    bash: "shell",
    shell: "shell",
    write: "write",
    edit: "edit",
    apply_patch: "patch",
    patch: "patch",
    read: "read",
    grep: searchTool({ outputMode: "content" }),
    task: "spawn",
    subagent: "spawn",
    skill: "skill",
  },
  events: PLUGIN_EVENTS,
  isSender: (event) => "sessionID" in event || "tool" in event || "input" in event,
  read,
  dialect: { stdin: "closed", reply: pluginReply },
  wiring: () => ({
    title: "OpenCode",
    signs: [".opencode", "opencode.json", "opencode.jsonc"],
    project: { hooks: ".opencode/plugins/magus.js", skills: ".opencode/skills" },
    user: {
      folder: ".config/opencode",
      movedBy: { variable: "XDG_CONFIG_HOME", path: "opencode" },
      hooks: "plugins/magus.js",
      skills: "skills",
    },
    // What 0.1.0 wrote, without `--require` and with it.
    plugin: { api: "opencode", earlierReleases: ["82c6ae0e68a2419c", "039372bd330717a5"] },
    offSwitches: pluginSwitches("OPENCODE"),
    seesSkillLoads: true,
    trust: {},
    sampleEvent: (command, cwd) => ({ cwd, tool: "bash", input: { command } }),
  }),
};
