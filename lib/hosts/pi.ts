import { absolute, ancestry } from "../base/paths.ts";
import { Workspace } from "../workspace/workspace.ts";
import { asFields, type Fields } from "./fields.ts";
import type { EventFacts, Host } from "./host.ts";
import { listedServers, type McpName } from "./mcp_names.ts";
import { PLUGIN_EVENTS, pluginReply } from "./plugin_protocol.ts";
import { searchTool } from "./search_tool.ts";
import { withHomeExpanded } from "./tool_call.ts";
import type { Installation, SettingsReader } from "./wiring.ts";

const USER_FOLDER = ".pi/agent";
const FOLDER_VARIABLE = "PI_CODING_AGENT_DIR";
const TRUST_FILE = "trust.json";

/** Pi writes a hyphen as an underscore. Its settings still have the server's own name. */
function respelled({ server, name }: McpName, cwd: string): McpName {
  const workspace = new Workspace(cwd);
  const userFolder = workspace.env(FOLDER_VARIABLE) || absolute(workspace.home, USER_FOLDER);
  const listed = listedServers(workspace, [`${userFolder}/mcp.json`, `${cwd}/.pi/mcp.json`]);
  return { server: listed.find((each) => each.replaceAll("-", "_") === server) ?? server, name };
}

function read(_event: Fields, usual: EventFacts): EventFacts {
  const { mcp, cwd } = usual;
  if (mcp) return { ...usual, mcp: cwd ? respelled(mcp, cwd) : mcp };
  const input = asFields(usual.input);
  if (typeof input?.path !== "string") return usual;
  // Its file tools drop the `@` with which a person mentions a file.
  return withHomeExpanded({ ...usual, input: { ...input, path: input.path.replace(/^@/, "") } });
}

/** The entry for the nearest folder decides. */
function isTrusted({ root, userFolder }: Installation, readSettings: SettingsReader): boolean {
  const saved = readSettings(`${userFolder}/${TRUST_FILE}`);
  const decision = ancestry(root).map((folder) => saved?.[folder])
    .find((entry): entry is boolean => typeof entry === "boolean");
  return decision ?? readSettings(`${userFolder}/settings.json`)?.defaultProjectTrust === "always";
}

export const pi: Host = {
  name: "pi",
  programs: ["pi"],
  shell: "bash",
  tools: {
    bash: "shell",
    powershell: "powershell",
    write: "write",
    edit: "edit",
    read: "read",
    grep: searchTool({ outputMode: "content" }),
  },
  events: PLUGIN_EVENTS,
  read,
  dialect: { asks: (event) => event.can_ask === true, stdin: "closed", reply: pluginReply },
  wiring: () => ({
    title: "Pi",
    signs: [".pi"],
    project: { hooks: ".pi/extensions/magus.js", skills: ".pi/skills" },
    user: {
      folder: USER_FOLDER,
      movedBy: { variable: FOLDER_VARIABLE, path: "." },
      hooks: "extensions/magus.js",
      skills: "skills",
    },
    plugin: { api: "pi" },
    needsRoot: true,
    trust: {
      project: "Start `pi` here and trust the project. Until then `pi -p` skips the extension.",
      file: TRUST_FILE,
    },
    isTrusted,
    sampleEvent: (command, cwd) => ({
      hook_event_name: "execute.before",
      cwd,
      tool_name: "bash",
      tool_input: { command },
    }),
  }),
};
