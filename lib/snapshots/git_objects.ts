// Reading versions of files out of git.

import { decode, encode } from "../base/bytes.ts";
import { childOf, seenFrom } from "../base/paths.ts";
import { git, gitBytes, type GitOptions } from "../git/git.ts";
import { SUBMODULE_MODE } from "../git/index_file.ts";
import type { Repository } from "../workspace/repository.ts";
import { Workspace } from "../workspace/workspace.ts";
import { MIB } from "./caps.ts";

/** For a command that a person waits on. */
export const PATIENT: GitOptions = { timeoutMs: 60_000 };

/** Past this many paths it is quicker to list everything, and the command line stays short. */
const MAX_PATHSPECS = 200;
const BATCH_BYTES = 16 * MIB;
/** The largest file that is read whole to compare it with a blob. */
export const MAX_HASHED_BYTES = 16 * MIB;
const SHA1_LENGTH = 40;

/** A file in a commit or in the index. */
export interface GitFile {
  /** From the top of the repository. */
  readonly name: string;
  readonly path: string;
  readonly gitMode: string;
  readonly blob: string;
}

/** A workspace remembers each answer of git's. This one has none yet, and can be let go. */
export function afresh(workspace: Workspace, cwd = workspace.cwd): Workspace {
  return new Workspace(cwd, { env: workspace.environment() });
}

function pathspecs({ root }: Repository, paths: readonly string[] | undefined): string[] {
  if (!paths || paths.length > MAX_PATHSPECS || paths.includes(root)) return [];
  return paths.map((path) => `:(literal)${seenFrom(root, path)}`);
}

/** Reads records of `fields<TAB>name`. */
function parseListing(
  root: string,
  output: string | undefined,
  read: (fields: string[]) => { gitMode?: string; blob?: string },
): Map<string, GitFile> | undefined {
  if (output === undefined) return undefined;
  const files = new Map<string, GitFile>();
  for (const record of output.split("\0")) {
    const tab = record.indexOf("\t");
    const { gitMode, blob } = read(record.slice(0, tab).split(" "));
    const name = record.slice(tab + 1);
    const path = childOf(root, name);
    if (gitMode && blob && gitMode !== SUBMODULE_MODE) {
      files.set(path, { name, path, gitMode, blob });
    }
  }
  return files;
}

/** A commit's files, at least those at `paths`. `root` is where they belong on the disk. */
export async function committedFiles(
  workspace: Workspace,
  repository: Repository,
  commit: string,
  { paths, root = repository.root }: { paths?: readonly string[]; root?: string },
  options: GitOptions,
): Promise<Map<string, GitFile> | undefined> {
  const wanted = pathspecs({ ...repository, root }, paths);
  const args = ["ls-tree", "-r", "-z", "--full-tree", commit, "--", ...wanted];
  const output = await git(workspace, repository, args, options);
  return parseListing(root, output, ([gitMode, , blob]) => ({ gitMode, blob }));
}

/** The index's files, at least those at `paths`, less any in conflict. */
export async function indexedFiles(
  workspace: Workspace,
  repository: Repository,
  paths: readonly string[],
  options: GitOptions,
): Promise<Map<string, GitFile> | undefined> {
  const args = ["ls-files", "--stage", "-z", "--", ...pathspecs(repository, paths)];
  const output = await git(workspace, repository, args, options);
  return parseListing(
    repository.root,
    output,
    ([gitMode, blob, stage]) => stage === "0" ? { gitMode, blob } : {},
  );
}

/** The size of each of these objects that git has. */
export async function objectSizes(
  workspace: Workspace,
  repository: Repository,
  ids: readonly string[],
  options: GitOptions,
): Promise<Map<string, number>> {
  if (ids.length === 0) return new Map();
  const stdin = `${ids.join("\n")}\n`;
  const args = ["cat-file", "--batch-check"];
  const output = await git(workspace, repository, args, { ...options, stdin }) ?? "";
  const found = [...output.matchAll(/^(\w+) \w+ (\d+)$/gm)];
  return new Map(found.map(([, id, size]) => [id!, Number(size)]));
}

function batchesOf(sizes: ReadonlyMap<string, number>): string[][] {
  const batches: string[][] = [];
  let bytes = Infinity;
  for (const [blob, size] of sizes) {
    if (bytes + size > BATCH_BYTES) {
      batches.push([]);
      bytes = 0;
    }
    batches.at(-1)!.push(blob);
    bytes += size;
  }
  return batches;
}

/** The bytes of each blob in `sizes`, fetched in batches so that few are in memory at once. */
export async function* readBlobs(
  workspace: Workspace,
  repository: Repository,
  sizes: ReadonlyMap<string, number>,
  options: GitOptions,
): AsyncGenerator<{ blob: string; bytes: Uint8Array }> {
  for (const batch of batchesOf(sizes)) {
    const stdin = `${batch.join("\n")}\n`;
    const args = ["cat-file", "--batch"];
    const output = await gitBytes(afresh(workspace), repository, args, { ...options, stdin });
    for (let start = 0; output && start < output.length;) {
      const body = output.indexOf("\n".charCodeAt(0), start) + 1;
      const [blob = "", , size] = decode(output.subarray(start, body - 1)).split(" ");
      if (body === 0 || size === undefined) break;
      yield { blob, bytes: output.subarray(body, body + Number(size)) };
      start = body + Number(size) + 1;
    }
  }
}

/** The id that git gives these bytes, in the same format as `like`. */
export async function blobId(bytes: Uint8Array, like: string): Promise<string> {
  const header = encode(`blob ${bytes.length}\0`);
  const object = new Uint8Array(header.length + bytes.length);
  object.set(header);
  object.set(bytes, header.length);
  const hash = await crypto.subtle.digest(
    like.length === SHA1_LENGTH ? "SHA-1" : "SHA-256",
    object,
  );
  return Array.from(new Uint8Array(hash), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
