// Git LFS, git-crypt and their kind store something other than what is on disk. With their filters
// off, git reports such a file as modified whenever it reads it. This finds which of them are not.

import { dirname } from "@std/path";
import { attempt } from "../base/errors.ts";
import { ancestry, childOf } from "../base/paths.ts";
import { sha256 } from "../base/sha256.ts";
import { git } from "./git.ts";
import type { IndexEntry } from "./index_file.ts";
import type { Repository } from "../workspace/repository.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** How much is read in one go to compare with LFS pointers. Past it, size and time decide. */
const MAX_HASHED_BYTES = 256 * 1024 * 1024;

/** A Git LFS pointer, under its header from `git cat-file --batch`. */
const LFS_POINTER = /^(\w+) blob \d+\nversion https:\S+\noid sha256:(\w+)\nsize (\d+)$/gm;
/** A record of `git ls-files --debug -z`. */
const STAT_RECORD = /([^\0]+)\0.*\n +mtime: (\d+):(\d+)\n.*\n.*\n +size: (\d+).*\n/g;

type Ask = (args: string[], stdin?: string) => Promise<string>;

/** Whether an attributes file that could apply to `files` speaks of a filter. */
function mayBeFiltered(
  { disk }: Workspace,
  { root, commonDir }: Repository,
  files: readonly IndexEntry[],
): boolean {
  const folders = new Set([".", ...files.flatMap(({ name }) => ancestry(dirname(name)))]);
  const inTree = Array.from(folders, (folder) => childOf(root, `${folder}/.gitattributes`));
  return [...inTree, `${commonDir}/info/attributes`]
    .some((file) => disk.text(file)?.includes("filter"));
}

/** The name of each file's filter. */
async function filtersOf(ask: Ask, files: readonly IndexEntry[]): Promise<Map<string, string>> {
  const stdin = files.map(({ name }) => `${name}\0`).join("");
  const output = await ask(["check-attr", "-z", "--stdin", "filter"], stdin);
  const filters = new Map<string, string>();
  for (const [, name = "", filter = ""] of output.matchAll(/([^\0]+)\0filter\0([^\0]*)\0/g)) {
    if (filter !== "unspecified" && filter !== "unset") filters.set(name, filter);
  }
  return filters;
}

/** What each pointer says of the content that it stands for, by the pointer's object id. */
async function lfsPointers(
  ask: Ask,
  files: readonly IndexEntry[],
): Promise<Map<string, { hash: string; size: number }>> {
  if (files.length === 0) return new Map();
  const stdin = files.map(({ objectId }) => `${objectId}\n`).join("");
  return new Map(Array.from(
    (await ask(["cat-file", "--batch"], stdin)).matchAll(LFS_POINTER),
    ([, objectId = "", hash = "", size]) => [objectId, { hash, size: Number(size) }],
  ));
}

/** The index keeps only the low 32 bits of a size. */
function sizeAndTime(size: number, writtenMs: number | undefined): string {
  return `${size % 2 ** 32}@${writtenMs}`;
}

/** The size and time that each file had when git last wrote or added it. */
async function recordedStats(ask: Ask): Promise<Map<string, string>> {
  return new Map(Array.from(
    (await ask(["ls-files", "--debug", "-z"])).matchAll(STAT_RECORD),
    ([, name = "", seconds, nanoseconds, size]) => {
      const writtenMs = Number(seconds) * 1000 + Math.floor(Number(nanoseconds) / 1e6);
      return [name, sizeAndTime(Number(size), writtenMs)];
    },
  ));
}

/** The names of those of `modified` that differ from the index only by their filter. */
export async function unchangedButFiltered(
  workspace: Workspace,
  repository: Repository,
  modified: readonly IndexEntry[],
  timeoutMs?: number,
): Promise<Set<string>> {
  const unchanged = new Set<string>();
  if (!mayBeFiltered(workspace, repository, modified)) return unchanged;
  // When git cannot say, a file goes on counting as edited.
  const ask: Ask = async (args, stdin) =>
    await git(workspace, repository, args, { stdin, timeoutMs }) ?? "";
  const filters = await filtersOf(ask, modified);
  const pointers = await lfsPointers(
    ask,
    modified.filter(({ name }) => filters.get(name) === "lfs"),
  );

  let bytesLeft = MAX_HASHED_BYTES;
  let recorded: Map<string, string> | undefined;
  for (const { name, objectId } of modified) {
    workspace.checkDeadline();
    const path = childOf(repository.root, name);
    const file = filters.has(name) ? workspace.disk.entry(path) : undefined;
    const pointer = pointers.get(objectId);
    if (!file?.isFile || (pointer && pointer.size !== file.size)) continue;
    if (pointer && file.size <= bytesLeft) {
      bytesLeft -= file.size;
      const content = attempt(() => Deno.readFileSync(path));
      if (content && await sha256(content) === pointer.hash) unchanged.add(name);
    } else {
      recorded ??= await recordedStats(ask);
      if (recorded.get(name) === sizeAndTime(file.size, file.mtime?.getTime())) unchanged.add(name);
    }
  }
  return unchanged;
}
