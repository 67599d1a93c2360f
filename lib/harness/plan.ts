import { basename, dirname } from "@std/path";
import { InputError } from "../base/errors.ts";
import { childOf, isWithin } from "../base/paths.ts";
import { type HookLocation, installationAt } from "../hosts/locations.ts";
import type { PluginFormat, SettingsFormat } from "../hosts/wiring.ts";
import { MULTI_AGENT_SKILL } from "../leases/skill.ts";
import { changesFile, destinationOf, type FileChange, readExactly } from "./files.ts";
import { type HookEntry, sharedHookFile } from "./hook_file.ts";
import { hooksFor, isOurPlugin, pluginText, type WiringOptions } from "./hooks.ts";
import { readSettings } from "./off_switches.ts";
import { serverList } from "./server.ts";
import type { SharedFile } from "./shared_file.ts";
import {
  corrected,
  correctionFor,
  type Corrections,
  noteText,
  parseNote,
  UNDO_NOTE,
} from "./undo_note.ts";

function hookSettings(
  location: HookLocation,
  settings: SettingsFormat,
  options: WiringOptions,
): SharedFile {
  const { host, wiring: { resident } } = location;
  const entries = hooksFor(location, settings, options).map((hook): HookEntry => {
    const isResident = resident && options.resident && host.events[hook.event] === "before";
    return [hook.event, (isResident ? resident : settings).entry(hook)];
  });
  return sharedHookFile(location, settings, entries);
}

function refuseHiding(location: HookLocation, { hiddenFile }: SettingsFormat): void {
  const { workspace, hooksFile, wiring: { title } } = location;
  const hidden = hiddenFile?.(installationAt(location), (path) => readSettings(workspace, path));
  if (!hidden) return;
  const [from, to] = [workspace.shown(hidden), workspace.shown(hooksFile)];
  throw new InputError(
    `${title} would stop running the hooks in ${from} once ${to} has magus's. Move them there first. Nothing was changed`,
  );
}

function ownFile({ workspace }: HookLocation, path: string, text: string | undefined): FileChange {
  const before = readExactly(workspace, path);
  // A checkout that turned the line ends into CRLF has changed nothing.
  const after = before?.replaceAll("\r\n", "\n") === text ? before : text;
  return { path, before, after, isOwn: true };
}

function pluginChange(
  location: HookLocation,
  plugin: PluginFormat,
  options: WiringOptions | undefined,
): FileChange {
  const { workspace, hooksFile: path } = location;
  const before = readExactly(workspace, path);
  if (before === undefined || isOurPlugin(before)) {
    return ownFile(location, path, options && pluginText(location, plugin, options));
  }
  if (!options) return { path, before, after: before };
  throw new InputError(`${workspace.shown(path)} was not written by magus. Move it away first`);
}

/** The changes to the files that magus shares with the user, and to the note on undoing them. */
function sharedChanges(
  location: HookLocation,
  settings: SettingsFormat,
  options: WiringOptions | undefined,
): FileChange[] {
  const { workspace, hooksFile } = location;
  if (options) refuseHiding(location, settings);
  const notePath = childOf(dirname(hooksFile), UNDO_NOTE);
  const noted = parseNote(readExactly(workspace, notePath));
  const needed: Corrections = {};

  function changeOf(file: SharedFile, isWanted: boolean): FileChange {
    const { path } = file;
    const name = basename(path);
    const before = readExactly(workspace, path);
    const stripped = file.withoutMagus(before);
    const original = stripped === before ? before : corrected(stripped, noted[name]);
    if (!isWanted) return { path, before, after: original };
    const after = file.withMagus(before);
    const correction = correctionFor(file.withoutMagus(after), original);
    if (correction) needed[name] = correction;
    return { path, before, after };
  }

  const changes = [changeOf(hookSettings(location, settings, options ?? {}), Boolean(options))];
  const servers = serverList(location);
  if (servers && options?.resident) {
    // The server is there before the hook that would block every call without it.
    changes.unshift(changeOf(servers, true));
  } else if (servers && /["']magus["']/.test(workspace.disk.text(servers.path) ?? "")) {
    // A file that does not name the server is none of magus's business, even when it is broken.
    changes.push(...[changeOf(servers, false)].filter(changesFile));
  }
  const note = ownFile(location, notePath, noteText(needed));
  return [...changes, { ...note, purpose: "lets `remove` give your settings back as they were" }];
}

/** What wiring a location would change; with no `options`, what unwiring it would. */
export function planWiring(
  location: HookLocation,
  options: WiringOptions | undefined,
): FileChange[] {
  const { wiring, ownFiles, skillsFolder } = location;
  const skill = `${skillsFolder}/${MULTI_AGENT_SKILL.name}/SKILL.md`;
  return [
    ...wiring.settings
      ? sharedChanges(location, wiring.settings, options)
      : [pluginChange(location, wiring.plugin, options)],
    ...ownFiles.map(({ path, text, purpose }) => ({
      ...ownFile(location, path, options && text),
      purpose,
    })),
    ownFile(location, skill, options && MULTI_AGENT_SKILL.text),
  ];
}

/**
 * Refuses a plan that would reach out of the project's own files through a link, since a project's
 * links may be anyone's. The links in a user's home are the user's own.
 */
export function refuseEscapes(location: HookLocation, plan: readonly FileChange[]): void {
  const { scope, root, workspace } = location;
  if (scope === "user") return;
  for (const change of plan.filter(changesFile)) {
    const destination = destinationOf(workspace, change);
    const isInGit = destination.slice(root.length).toLowerCase().split("/").includes(".git");
    if (isWithin(destination, root) && !isInGit) continue;
    throw new InputError(
      `Through a link, ${
        workspace.shown(change.path)
      } is ${destination}, which is not one of this project's files. Nothing was changed. If the link is yours, add --follow-links`,
    );
  }
}
