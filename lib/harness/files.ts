import { basename, dirname } from "@std/path";
import { writeAll } from "../base/bytes.ts";
import { attempt, InputError, messageOf } from "../base/errors.ts";
import { ancestry, childOf, isBeneath } from "../base/paths.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** A file as it is and as it should be. No text means no file. */
export interface FileChange {
  readonly path: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
  /** All of it is magus's, so a link in its place is replaced, and what that leads to is spared. */
  readonly isOwn?: boolean;
  /** What the user should know about the file. */
  readonly purpose?: string;
}

export function changesFile({ before, after }: FileChange): boolean {
  return before !== after;
}

/** A file's text, byte order mark and all. Text that would not survive a rewrite is refused. */
export function readExactly(workspace: Workspace, path: string): string | undefined {
  try {
    // Opening a pipe or a device could block.
    if (!Deno.statSync(path).isFile) throw new Error("it is not a regular file");
    const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
    return decoder.decode(Deno.readFileSync(path));
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    const cause = error instanceof TypeError ? "it is not UTF-8 text" : messageOf(error);
    throw new InputError(`Cannot read ${workspace.shown(path)}: ${cause}`);
  }
}

/** Where the change really lands, once links are followed. */
export function destinationOf({ disk }: Workspace, { path, isOwn }: FileChange): string {
  return isOwn ? childOf(disk.real(dirname(path)), basename(path)) : disk.real(path);
}

/**
 * Gives `path` the owner of `model`, so that a run as root takes nothing away from a user. Nobody
 * else may give a file away, and for them it stays their own.
 */
export function copyOwner(model: string, path: string): void {
  attempt(() => {
    const [wanted, made] = [Deno.statSync(model), Deno.lstatSync(path)];
    if (wanted.uid !== made.uid || wanted.gid !== made.gid) {
      Deno.chownSync(path, wanted.uid, wanted.gid);
    }
  });
}

function makeFolders(folder: string): void {
  if (attempt(() => Deno.statSync(folder))) return;
  makeFolders(dirname(folder));
  Deno.mkdirSync(folder);
  copyOwner(dirname(folder), folder);
}

/** Replaces a file in one step, keeping its owner and permissions. A new one is its folder's. */
function replace(path: string, text: string): void {
  const existing = attempt(() => Deno.lstatSync(path));
  const mode = existing?.isFile ? existing.mode ?? undefined : undefined;
  const draft = `${path}.${Deno.pid}.tmp`;
  makeFolders(dirname(path));
  const file = Deno.openSync(draft, { write: true, createNew: true, mode });
  try {
    try {
      writeAll(file, text);
      file.syncSync();
    } finally {
      file.close();
    }
    copyOwner(existing?.isFile ? path : dirname(path), draft);
    if (mode) Deno.chmodSync(draft, mode);
    Deno.renameSync(draft, path);
  } catch (error) {
    Deno.removeSync(draft);
    throw error;
  }
}

/** Deletes a file, and the folders that it leaves empty. */
function discard({ root, home, disk }: Workspace, path: string): void {
  Deno.removeSync(path);
  for (const folder of ancestry(dirname(path))) {
    const isOurs = folder !== root && (isBeneath(folder, root) || isBeneath(folder, home));
    if (!isOurs || disk.entry(folder)?.isSymlink) return;
    attempt(() => Deno.removeSync(folder));
  }
}

export function carryOut(workspace: Workspace, change: FileChange): void {
  const { path, after } = change;
  if (!changesFile(change)) return;
  try {
    // Settings are often a link into a dotfiles repository, and the link has to survive.
    if (after !== undefined) replace(destinationOf(workspace, change), after);
    else discard(workspace, path);
  } catch (error) {
    // Hosts may share a skills folder through a link, and then the first of them deletes the file.
    if (after === undefined && error instanceof Deno.errors.NotFound) return;
    throw new InputError(`Cannot write ${workspace.shown(path)}: ${messageOf(error)}`);
  }
}
