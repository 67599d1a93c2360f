import { dirname } from "@std/path";
import { absolute } from "../base/paths.ts";
import type { Repository } from "./repository.ts";
import type { Workspace } from "./workspace.ts";

const MAX_INCLUDE_DEPTH = 4;
/** Each key repeats its section's name. */
const MAX_SECTION_LENGTH = 512;
const SECTION = /^\s*\[\s*([\w.-]+)(?:\s+"((?:[^"\\]|\\.)*)")?\s*\]/;
const SETTING = /^\s*([\w-]+)\s*(?:=(.*))?/;

function valueOf(written: string): string {
  const uncommented = /^(?:\\.|"(?:[^"\\]|\\.)*"|[^#;"\\])*/.exec(written)?.[0] ?? "";
  return uncommented.trim().replace(
    /\\(.)|"/g,
    (_, escaped = "") => escaped === "n" ? "\n" : escaped,
  );
}

interface Reading {
  readonly settings: Map<string, string>;
  readonly included: Set<string>;
}

function read(workspace: Workspace, file: string, into: Reading, depth = 0): void {
  if (depth > 0 && into.included.has(file)) return;
  into.included.add(file);
  let section = "";
  for (const line of workspace.disk.text(file)?.replace(/\\\r?\n/g, "").split(/\r?\n/) ?? []) {
    const header = SECTION.exec(line);
    if (header) {
      section = header[1]!.toLowerCase() + (header[2] === undefined ? "" : `.${header[2]}`);
      section = section.slice(0, MAX_SECTION_LENGTH);
    }
    const setting = SETTING.exec(line.slice(header?.[0].length ?? 0));
    if (!setting) continue;
    const key = `${section}.${setting[1]!.toLowerCase()}`;
    const value = setting[2] === undefined ? "true" : valueOf(setting[2]);
    into.settings.set(key, value);
    // A conditional include is taken as met: seeing an alias too many is the safe side.
    if (/^include(if\..*)?\.path$/.test(key) && depth < MAX_INCLUDE_DEPTH) {
      read(workspace, absolute(dirname(file), workspace.expandHome(value)), into, depth + 1);
    }
  }
}

/** The user's and the repository's git settings, by dotted key, read without running git. */
export function gitConfig(
  workspace: Workspace,
  repository: Repository | undefined,
): ReadonlyMap<string, string> {
  return workspace.memo(`git-config:${repository?.gitDir}`, () => {
    const settings = new Map<string, string>();
    const configHome = workspace.env("XDG_CONFIG_HOME") || `${workspace.home}/.config`;
    const files = [`${configHome}/git/config`, `${workspace.home}/.gitconfig`];
    if (repository) {
      files.push(`${repository.commonDir}/config`, `${repository.gitDir}/config.worktree`);
    }
    for (const file of files) read(workspace, file, { settings, included: new Set() });
    return settings;
  });
}
