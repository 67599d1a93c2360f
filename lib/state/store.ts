import { dirname } from "@std/path";
import { writeAll } from "../base/bytes.ts";
import type { Workspace } from "../workspace/workspace.ts";

const PRIVATE_FOLDER = 0o700;
const PRIVATE_FILE = 0o600;

export function statePath(workspace: Workspace, name: string): string {
  return `${workspace.stateDir}/${name}`;
}

function makeFolders(workspace: Workspace, folder: string): void {
  const { stateDir } = workspace;
  // A workspace that is not there must not come into being to hold its state.
  if (!workspace.env("MAGUS_STATE_DIR")) Deno.statSync(dirname(stateDir));
  Deno.mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
  if (stateDir.endsWith("/.magus")) {
    Deno.writeTextFileSync(`${stateDir}/.gitignore`, "*\n", { mode: PRIVATE_FILE });
  }
}

/** Opens a file in the state folder for writing, private to the user, making folders as needed. */
export function openState(
  workspace: Workspace,
  name: string,
  options: Deno.OpenOptions,
): Deno.FsFile {
  const path = statePath(workspace, name);
  const open = (): Deno.FsFile =>
    Deno.openSync(path, { write: true, create: true, mode: PRIVATE_FILE, ...options });
  try {
    return open();
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
    makeFolders(workspace, dirname(path));
    return open();
  }
}

/** Replaces a state file in one step, so that no reader sees half of it. Throws on failure. */
export function replaceState(
  workspace: Workspace,
  name: string,
  text: string,
  synced = false,
): void {
  const draft = `${name}.${Deno.pid}.tmp`;
  const file = openState(workspace, draft, { truncate: true });
  try {
    writeAll(file, text);
    if (synced) file.syncSync();
  } catch (error) {
    Deno.removeSync(statePath(workspace, draft));
    throw error;
  } finally {
    file.close();
  }
  Deno.renameSync(statePath(workspace, draft), statePath(workspace, name));
}
