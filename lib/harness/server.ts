import { InputError } from "../base/errors.ts";
import { asFields, type Fields } from "../hosts/fields.ts";
import type { HookLocation } from "../hosts/locations.ts";
import { wiringFlags } from "./hooks.ts";
import { jsonEdit, type SharedFile, unlessEmptied } from "./shared_file.ts";
import { TomlFile } from "./toml_file.ts";

export function serverArguments(location: HookLocation): string[] {
  return ["mcp", ...wiringFlags(location)];
}

function isOurServer(entry: unknown): boolean {
  const args = asFields(entry)?.args;
  return Array.isArray(args) && args[0] === "mcp";
}

/** The entry that is there, which must not be some other server of the same name. */
function ownEntry(file: { name: string }, entry: unknown): Fields {
  if (entry === undefined || isOurServer(entry)) return asFields(entry) ?? {};
  throw new InputError(`${file.name} has another server named magus. Rename it first`);
}

function inJson(
  { workspace }: HookLocation,
  path: string,
  key: string,
  wanted: Fields,
): SharedFile {
  const place = [key, "magus"];
  return {
    path,
    withMagus: jsonEdit(workspace, path, (file) => {
      ownEntry(file, file.get(place));
      for (const [name, value] of Object.entries(wanted)) file.set([...place, name], value);
    }),
    withoutMagus: jsonEdit(workspace, path, (file) => {
      if (!isOurServer(file.get(place))) return;
      file.remove(place);
      file.prune([key]);
    }),
  };
}

function inToml(
  { workspace }: HookLocation,
  path: string,
  key: string,
  wanted: Fields,
): SharedFile {
  const place = [key, "magus"];
  return {
    path,
    withMagus(text) {
      const file = new TomlFile(workspace.shown(path), text ?? "");
      const entry = ownEntry(file, file.get(place));
      const updated = { ...entry, ...wanted };
      if (JSON.stringify(updated) !== JSON.stringify(entry)) file.setTable(place, updated);
      return file.text;
    },
    withoutMagus(text) {
      const file = new TomlFile(workspace.shown(path), text ?? "");
      if (!isOurServer(file.get(place))) return text;
      file.removeTable(place);
      return unlessEmptied(workspace, path, file.text, file.text === "");
    },
  };
}

/** The file in which `magus mcp` is registered, on a host that can call it. */
export function serverList(location: HookLocation): SharedFile | undefined {
  const { serversFile: path, wiring: { resident } } = location;
  if (!path || !resident) return undefined;
  const wanted = { command: "magus", args: serverArguments(location), ...resident.serverSettings };
  return (path.endsWith(".toml") ? inToml : inJson)(location, path, resident.serversKey, wanted);
}
