import { dirname } from "@std/path";
import { InputError } from "../base/errors.ts";
import type { Fields } from "../hosts/fields.ts";
import { MULTI_AGENT_SKILL } from "../leases/skill.ts";
import { type FileChange, readExactly } from "./files.ts";
import { setEntries } from "./handlers.ts";
import { hooksFor, type Manner, wiringFlags } from "./hooks.ts";
import { JsonFile } from "./json_file.ts";
import { isOurPlugin, pluginText } from "./opencode_plugin.ts";
import type { Site } from "./site.ts";

const SERVER = ["mcpServers", "magus"];

/** Edits a JSON file. One that is left with nothing but `required` goes, unless it is a link. */
function editJson(
  { workspace }: Site,
  path: string,
  edit: (file: JsonFile) => void,
  required: Fields = {},
): FileChange {
  const before = readExactly(workspace, path);
  const file = new JsonFile(workspace.shown(path), before ?? "");
  const unedited = file.text;
  edit(file);
  if (file.text === unedited) return { path, before, after: before };
  const isSpent = file.text.replace(/\s/g, "") === JSON.stringify(required) &&
    !workspace.disk.entry(path)?.isSymlink;
  return { path, before, after: isSpent ? undefined : file.text };
}

function settingsChange(site: Site, manner: Manner | undefined): FileChange {
  const { settings, resident } = site.wiring;
  const entries = (manner ? hooksFor(site, manner) : []).map((hook) => {
    const isResident = hook.guards && manner?.resident && typeof resident !== "string";
    return [hook.event, isResident ? resident.entry(hook) : settings!.entry(hook)] as const;
  });
  return editJson(site, site.hooksFile, (file) => {
    for (const [key, value] of Object.entries(manner && settings!.required || {})) {
      if (file.get([key]) === undefined) file.set([key], value);
    }
    setEntries(file, entries);
  }, settings!.required);
}

function pluginChange(site: Site, manner: Manner | undefined): FileChange {
  const { workspace, hooksFile: path } = site;
  const before = readExactly(workspace, path);
  if (before === undefined || isOurPlugin(before)) {
    return ownFile(site, path, manner && pluginText(site, manner));
  }
  if (!manner) return { path, before, after: before };
  throw new InputError(`${workspace.shown(path)} was not written by magus. Move it away first`);
}

function serverChanges(site: Site, isWanted: boolean): FileChange[] {
  const path = site.serversFile;
  // A file that does not mention magus is none of its business, even when it is broken.
  if (!path || !isWanted && !site.workspace.disk.text(path)?.includes('"magus"')) return [];
  return [editJson(site, path, (file) => {
    if (isWanted) {
      return file.set(SERVER, { command: "magus", args: ["mcp", ...wiringFlags(site)] });
    }
    if (file.get([...SERVER, "args", 0]) !== "mcp") return;
    file.remove(SERVER);
    file.prune(SERVER.slice(0, 1));
  })];
}

function ownFile({ workspace }: Site, path: string, text: string | undefined): FileChange {
  const before = readExactly(workspace, path);
  // A checkout that turned the line ends into CRLF has changed nothing.
  return { path, before, after: before?.replaceAll("\r\n", "\n") === text ? before : text };
}

/** What wiring a site would change; with no `manner`, what unwiring it would. */
export function planWiring(site: Site, manner: Manner | undefined): FileChange[] {
  const { wiring, hooksFile } = site;
  return [
    // The server is there before the hook that would block every call without it.
    ...manner?.resident ? serverChanges(site, true) : [],
    wiring.settings ? settingsChange(site, manner) : pluginChange(site, manner),
    ...manner?.resident ? [] : serverChanges(site, false),
    ...(wiring.ownFiles ?? []).map(({ path, text, purpose }) => ({
      ...ownFile(site, `${dirname(hooksFile)}/${path}`, manner && text),
      purpose,
    })),
    ownFile(
      site,
      `${site.skillsFolder}/${MULTI_AGENT_SKILL.name}/SKILL.md`,
      manner && MULTI_AGENT_SKILL.text,
    ),
  ];
}
