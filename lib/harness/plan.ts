import { dirname } from "@std/path";
import { InputError } from "../base/errors.ts";
import { MULTI_AGENT_SKILL } from "../leases/skill.ts";
import { editJson, type FileChange, readExactly } from "./files.ts";
import { setEntries } from "./handlers.ts";
import { hooksFor, type Manner } from "./hooks.ts";
import { isOurPlugin, pluginText } from "./opencode_plugin.ts";
import { serverChanges } from "./server.ts";
import type { Site } from "./site.ts";

function settingsChange(site: Site, manner: Manner | undefined): FileChange {
  const { settings, resident } = site.wiring;
  const entries = (manner ? hooksFor(site, manner) : []).map((hook) => {
    const isBeforeTool = site.host.events[hook.event] === "before";
    const { entry } = isBeforeTool && manner?.resident && resident || settings!;
    return [hook.event, entry(hook)] as const;
  });
  return editJson(site.workspace, site.hooksFile, (file) => {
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

function ownFile({ workspace }: Site, path: string, text: string | undefined): FileChange {
  const before = readExactly(workspace, path);
  // A checkout that turned the line ends into CRLF has changed nothing.
  return {
    path,
    before,
    after: before?.replaceAll("\r\n", "\n") === text ? before : text,
    isOwn: true,
  };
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
