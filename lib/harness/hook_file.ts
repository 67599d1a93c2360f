// A host's file of hooks. In JSON it has a list for each event, and in TOML one list of tables.

import { asFields, type Fields, firstText } from "../hosts/fields.ts";
import type { HookLocation } from "../hosts/locations.ts";
import type { JsonExtension, PlacedHandler, SettingsFormat } from "../hosts/wiring.ts";
import { handlersIn, isOurs, setEntries } from "./handlers.ts";
import { JsonFile } from "./json_file.ts";
import { jsonEdit, type SharedFile, unlessEmptied } from "./shared_file.ts";
import { TomlFile } from "./toml_file.ts";

const HOOKS_KEY = "hooks";

/** An element of an event's list, with that event. */
export type HookEntry = readonly [event: string, entry: Fields];

export interface HookFile {
  /** For messages. */
  readonly name: string;
  readonly settings: Fields;
  /** Magus's own. */
  readonly handlers: readonly PlacedHandler[];
  readonly extensions: readonly JsonExtension[];
}

function isToml({ hooksFile }: HookLocation): boolean {
  return hooksFile.endsWith(".toml");
}

function tableHandlers(file: TomlFile): PlacedHandler[] {
  return [file.get([HOOKS_KEY])].flat().flatMap((table, group) => {
    const handler = asFields(table);
    if (!handler || !isOurs(handler)) return [];
    const [event = "", matcher] = [firstText(handler, "event"), firstText(handler, "matcher")];
    return { event, group, index: 0, matcher, handler };
  });
}

/** Throws when the text does not parse. */
export function readHookFile(
  location: HookLocation,
  { hooksAt = [HOOKS_KEY] }: SettingsFormat,
  text: string,
): HookFile {
  const name = location.workspace.shown(location.hooksFile);
  const file = isToml(location) ? new TomlFile(name, text) : new JsonFile(name, text);
  const settings = asFields(file.get([])) ?? {};
  return file instanceof TomlFile
    ? { name, settings, handlers: tableHandlers(file), extensions: [] }
    : { name, settings, handlers: handlersIn(file, hooksAt), extensions: file.extensions() };
}

function inToml({ workspace, hooksFile: path }: HookLocation, tables: Fields[]): SharedFile {
  const withTables = (wanted: Fields[]) => (text: string | undefined): string | undefined => {
    const file = new TomlFile(workspace.shown(path), text ?? "");
    const present = tableHandlers(file).map(({ handler }) => handler);
    if (JSON.stringify(present) === JSON.stringify(wanted)) return text;
    file.replaceInList(HOOKS_KEY, isOurs, wanted);
    return unlessEmptied(workspace, path, file.text, file.text === "");
  };
  return { path, withMagus: withTables(tables), withoutMagus: withTables([]) };
}

/** The edits that make magus's entries in the file exactly `entries`, and that take them out. */
export function sharedHookFile(
  location: HookLocation,
  { required = {}, hooksAt = [HOOKS_KEY] }: SettingsFormat,
  entries: readonly HookEntry[],
): SharedFile {
  if (isToml(location)) return inToml(location, entries.map(([, table]) => table));
  const { workspace, hooksFile: path } = location;
  return {
    path,
    withMagus: jsonEdit(workspace, path, (file) => {
      for (const [key, value] of Object.entries(required)) {
        if (file.get([key]) === undefined) file.set([key], value);
      }
      setEntries(file, hooksAt, entries);
    }),
    withoutMagus: jsonEdit(workspace, path, (file) => setEntries(file, hooksAt, []), required),
  };
}
