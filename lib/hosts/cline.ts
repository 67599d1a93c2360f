import { absolute } from "../base/paths.ts";
import { onWindows } from "../base/platform.ts";
import { isString, listOf } from "../base/shape.ts";
import type { Action } from "../request.ts";
import { quote } from "../shell/quote.ts";
import { asFields, decodedFields, type Fields, firstText } from "./fields.ts";
import type { EventFacts, Host } from "./host.ts";
import { splitName } from "./mcp_names.ts";
import { PLUGIN_EVENTS, pluginReply } from "./plugin_protocol.ts";
import type { Installation, OffSwitch } from "./wiring.ts";

/** The tools that take a list, with each key that the list may be under. The first is the usual. */
const LIST_KEYS = new Map<string | undefined, readonly [string, ...string[]]>([
  ["run_commands", ["commands"]],
  ["read_files", ["files", "file_paths", "paths"]],
  ["search_codebase", ["queries"]],
]);

/** Cline also takes the list bare, or as JSON in a string, or one item in its place. */
function itemsIn(input: unknown, keys: readonly string[]): unknown[] {
  const fields = decodedFields(input);
  const given = keys.map((key) => fields?.[key]).find((value) => value !== undefined) ?? fields ??
    input;
  const isEncoded = isString(given) && /^\s*\[\s*["{]/.test(given);
  return [isEncoded ? decodedFields(`{"list":${given}}`)?.list ?? given : given].flat();
}

function read(_event: Fields, usual: EventFacts): EventFacts {
  const keys = LIST_KEYS.get(usual.tool);
  if (!keys) return { ...usual, mcp: splitName(usual.tool, "__") };
  return { ...usual, input: { [keys[0]]: itemsIn(usual.input, keys) } };
}

function lineOf(item: unknown): string | undefined {
  if (isString(item)) return item;
  const fields = asFields(item);
  const command = firstText(fields, "command", "cmd");
  const args = fields?.args;
  return command && listOf(isString)(args) && args.length > 0 ? quote([command, ...args]) : command;
}

/** Each command runs in a shell of its own: bash, or on Windows PowerShell. */
function runCommands({ commands }: Fields): Action | undefined {
  const lines = [commands].flat().map(lineOf);
  if (!listOf(isString)(lines)) return undefined;
  if (onWindows()) return { kind: "command", command: lines.join("\n"), powershell: true };
  const command = lines.length === 1 ? lines[0]! : lines.map((line) => `(\n${line}\n)`).join("\n");
  return { kind: "command", command };
}

/** Reading several files is a search of them that every line matches. */
function readFiles({ files }: Fields): Action {
  const paths = [files].flat()
    .map((file) =>
      isString(file) ? file : firstText(asFields(file), "path", "file_path", "filePath")
    )
    .filter(isString);
  if (paths.length > 1) return { kind: "search", paths, args: ["-e", ""] };
  return { kind: "read", path: paths[0] ?? "" };
}

/** Unlike other hosts' searches, it leaves out dot-files. */
function searchCodebase({ queries }: Fields): Action {
  const patterns = [queries].flat().filter(isString).flatMap((query) => ["-e", query]);
  return { kind: "search", paths: ["."], args: ["--ignore-case", "--context=2", ...patterns] };
}

/** With no text to replace and no line to insert at, it writes the whole file. */
function editor(input: Fields): Action | undefined {
  const [path, text] = [firstText(input, "path"), input.new_text];
  if (!path || !isString(text)) return undefined;
  const isPartial = isString(input.old_text) || typeof input.insert_line === "number";
  const whole = text.trim() === "" ? "empty" : "replace";
  return { kind: "write", writes: [{ path, how: isPartial ? "edit" : whole }], text };
}

function spawnAgent(input: Fields): Action {
  return { kind: "spawn", prompt: firstText(input, "task") ?? "", agentType: "" };
}

function offSwitches({ root, userFolder, hooksFile, env }: Installation): OffSwitch[] {
  const data = env("CLINE_DATA_DIR") || `${userFolder}/data`;
  const settings = env("CLINE_GLOBAL_SETTINGS_PATH") || `${data}/settings/global-settings.json`;
  return [{
    files: [absolute(root, settings)],
    key: ["disabledPlugins"],
    isOff: (paths) => [paths].flat().includes(hooksFile),
  }];
}

export const cline: Host = {
  name: "cline",
  programs: ["cline"],
  shell: "bash",
  tools: {
    run_commands: { kind: "shell", action: runCommands },
    editor: { kind: "edit", action: editor },
    apply_patch: "patch",
    read_files: { kind: "read", action: readFiles },
    search_codebase: { kind: "search", action: searchCodebase },
    spawn_agent: { kind: "spawn", action: spawnAgent },
    skills: "skill",
  },
  events: PLUGIN_EVENTS,
  read,
  // A plugin can ask for approval, but by default Cline then gives it without a prompt.
  dialect: { stdin: "closed", reply: pluginReply },
  wiring: () => ({
    title: "Cline",
    signs: [".cline", ".clinerules"],
    project: { hooks: ".cline/plugins/magus.js", skills: ".cline/skills" },
    user: {
      folder: ".cline",
      movedBy: { variable: "CLINE_DIR", path: "." },
      hooks: "plugins/magus.js",
      skills: "skills",
    },
    // Cline lets the call run when a plugin takes 3 s, so the plugin has to deny it before then.
    plugin: { api: "cline", timeoutMs: 2600 },
    offSwitches,
    trust: {},
    sampleEvent: (command, cwd) => ({
      hook_event_name: "execute.before",
      cwd,
      tool_name: "run_commands",
      tool_input: { commands: [command] },
    }),
  }),
};
