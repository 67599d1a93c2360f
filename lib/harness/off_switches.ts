import { basename, dirname } from "@std/path";
import { attempt } from "../base/errors.ts";
import { childOf } from "../base/paths.ts";
import { excerpt } from "../base/text.ts";
import { asFields, type Fields, valueAt } from "../hosts/fields.ts";
import type { OffSwitch } from "../hosts/wiring.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Fault } from "./fault.ts";
import { readJsonc } from "./json_file.ts";
import { TomlFile } from "./toml_file.ts";

/** Claude Code's record of its projects can grow far past the size of a settings file. */
const MAX_SETTINGS_BYTES = 64 * 1024 * 1024;

/** A JSON or TOML file's contents; nothing when it is absent or broken. */
export function readSettings({ disk }: Workspace, path: string): Fields | undefined {
  const text = disk.text(path, MAX_SETTINGS_BYTES);
  if (text === undefined) return undefined;
  const read = () => path.endsWith(".toml") ? new TomlFile(path, text).get([]) : readJsonc(text);
  return asFields(attempt(read));
}

function expanded({ disk }: Workspace, path: string): string[] {
  if (basename(path) !== "*.json") return [path];
  const names = disk.list(dirname(path)).map(({ name }) => name);
  return names.filter((name) => /^[^.].*\.json$/.test(name)).sort()
    .map((name) => childOf(dirname(path), name));
}

/** The fault, if the switch as it stands keeps the host from running magus. */
export function offSwitchFault(workspace: Workspace, offSwitch: OffSwitch): Fault | undefined {
  const { files, key, variable, isOff } = offSwitch;
  const winner = files.flatMap((path) => expanded(workspace, path))
    .map((path) => ({ path, value: valueAt(readSettings(workspace, path), ...key) }))
    .findLast(({ value }) => value !== undefined);
  if (winner) {
    if (!isOff(winner.value)) return undefined;
    const file = workspace.shown(winner.path);
    const setting = `${key.join(".")} is ${excerpt(JSON.stringify(winner.value))}`;
    return {
      problem: `In ${file}, ${setting}, which switches magus's hooks off`,
      fix: `Take that out of ${file}, or ask whoever manages that file to.`,
    };
  }
  if (!variable || !isOff(workspace.env(variable))) return undefined;
  return {
    problem: `${variable} is set, which switches magus's hooks off`,
    fix: `Unset ${variable} where you start the host.`,
  };
}
