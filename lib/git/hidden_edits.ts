// Compares the files that are marked `assume-unchanged` or `skip-worktree` with the index.

import { isLossy } from "../base/bytes.ts";
import { attempt } from "../base/errors.ts";
import { ancestry, childOf } from "../base/paths.ts";
import { git } from "./git.ts";
import { type IndexEntry, LINK_MODE } from "./index_file.ts";
import type { Repository } from "../workspace/repository.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** A sparse checkout leaves out whole folders, so one look serves for all that is in one. */
function onDisk({ disk }: Workspace, root: string, entries: readonly IndexEntry[]): IndexEntry[] {
  let absentFolder: string | undefined;
  return entries.filter(({ name }) => {
    if (absentFolder && name.startsWith(absentFolder)) return false;
    const absent = ancestry(name).findLast((step) => !disk.exists(childOf(root, step)));
    if (absent === undefined) return !disk.entry(childOf(root, name))?.isDirectory;
    absentFolder = `${absent}/`;
    return false;
  });
}

/** As git reads a path from a line of its input. */
function quoted(name: string): string {
  return `"${name.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}

/** Those of `marked` whose content is not the index's, or nothing when git cannot say. */
export async function hiddenEdits(
  workspace: Workspace,
  repository: Repository,
  marked: readonly IndexEntry[],
  timeoutMs?: number,
): Promise<IndexEntry[] | undefined> {
  const edited: IndexEntry[] = [];
  const files: IndexEntry[] = [];
  for (const entry of onDisk(workspace, repository.root, marked)) {
    const path = childOf(repository.root, entry.name);
    if (entry.mode === LINK_MODE) {
      const args = ["cat-file", "blob", entry.objectId];
      const target = await git(workspace, repository, args, { timeoutMs });
      if (target === undefined) return undefined;
      if (target !== attempt(() => Deno.readLinkSync(path))) edited.push(entry);
    } else if (workspace.disk.entry(path)?.isFile && !isLossy(path)) {
      files.push(entry);
    } else {
      // It is a file no longer, or git cannot be told its name.
      edited.push(entry);
    }
  }
  if (files.length === 0) return edited;
  const stdin = files.map(({ name }) => `${quoted(name)}\n`).join("");
  const args = ["hash-object", "--stdin-paths"];
  const objectIds = (await git(workspace, repository, args, { stdin, timeoutMs }))?.split("\n");
  return objectIds && edited.concat(files.filter(({ objectId }, at) => objectId !== objectIds[at]));
}
