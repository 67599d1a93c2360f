// Where each system keeps a user's things, and how it finds a program.

import { absolute, isRooted } from "../base/paths.ts";
import { onWindows } from "../base/platform.ts";
import type { Workspace } from "./workspace.ts";

const POSIX_TEMP_FOLDERS = ["/tmp", "/var/tmp", "/dev/shm", "/var/folders"];

/** The entries of PATHEXT that Windows starts without a script host. */
const PROGRAM_ENDINGS = [".com", ".exe", ".bat", ".cmd"];

/** The folder that a variable names. A relative one would lead into any repository, so is none. */
export function folderNamedBy(workspace: Workspace, variable: string): string | undefined {
  const value = workspace.env(variable);
  return value && isRooted(value) ? absolute("/", value) : undefined;
}

/** The user's own first, as the environment spells them. */
export function tempFoldersOf(workspace: Workspace): string[] {
  const chosen = workspace.env("TMPDIR") || workspace.env("TEMP");
  if (!onWindows()) return [chosen || "/tmp", ...POSIX_TEMP_FOLDERS];
  const usual = `${workspace.home}/AppData/Local/Temp`;
  return [chosen, workspace.env("TEMP"), workspace.env("TMP")].map((folder) => folder || usual);
}

/** The names that a program's file may have, in the order in which they are tried. */
export function programFileNames(workspace: Workspace, name: string): string[] {
  if (!onWindows()) return [name];
  const listed = workspace.env("PATHEXT")?.toLowerCase().split(";") ?? PROGRAM_ENDINGS;
  const endings = listed.filter((ending) => PROGRAM_ENDINGS.includes(ending));
  const isWhole = endings.some((ending) => name.toLowerCase().endsWith(ending));
  return isWhole ? [name] : endings.map((ending) => name + ending);
}
