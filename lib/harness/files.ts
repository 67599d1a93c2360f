import { dirname } from "@std/path";
import { writeAll } from "../base/bytes.ts";
import { attempt, InputError, messageOf } from "../base/errors.ts";
import { ancestry, isBeneath } from "../base/paths.ts";
import type { Fields } from "../hosts/fields.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { JsonFile } from "./json_file.ts";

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

/** A file's text, byte order mark and all. Text that would not survive a rewrite is refused. */
export function readExactly(workspace: Workspace, path: string): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(
      Deno.readFileSync(path),
    );
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    const cause = error instanceof TypeError ? "it is not UTF-8 text" : messageOf(error);
    throw new InputError(`Cannot read ${workspace.shown(path)}: ${cause}`);
  }
}

/** Edits a JSON file. One that is left with nothing but `required` goes, unless it is a link. */
export function editJson(
  workspace: Workspace,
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

/** Replaces a file in one step, keeping its permissions. */
function replace(path: string, text: string): void {
  const mode = attempt(() => Deno.statSync(path).mode) ?? undefined;
  const draft = `${path}.${Deno.pid}.tmp`;
  Deno.mkdirSync(dirname(path), { recursive: true });
  const file = Deno.openSync(draft, { write: true, createNew: true, mode });
  try {
    try {
      writeAll(file, text);
      file.syncSync();
    } finally {
      file.close();
    }
    if (mode) Deno.chmodSync(draft, mode);
    Deno.renameSync(draft, path);
  } catch (error) {
    Deno.removeSync(draft);
    throw error;
  }
}

/** Deletes a file, and the folders that it leaves empty. */
function discard({ root, home }: Workspace, path: string): void {
  Deno.removeSync(path);
  for (const folder of ancestry(dirname(path))) {
    const isOurs = folder !== root && (isBeneath(folder, root) || isBeneath(folder, home));
    if (!isOurs || !attempt(() => Deno.lstatSync(folder).isDirectory)) return;
    attempt(() => Deno.removeSync(folder));
  }
}

export function carryOut(workspace: Workspace, { path, before, after, isOwn }: FileChange): void {
  if (before === after) return;
  try {
    // Settings are often a link into a dotfiles repository, and the link has to survive.
    if (after !== undefined) replace(isOwn ? path : workspace.disk.real(path), after);
    else discard(workspace, path);
  } catch (error) {
    // Hosts may share a skills folder through a link, and then the first of them deletes the file.
    if (after === undefined && error instanceof Deno.errors.NotFound) return;
    throw new InputError(`Cannot write ${workspace.shown(path)}: ${messageOf(error)}`);
  }
}
