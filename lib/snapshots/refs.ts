// A repository's branches, tags and stashes, read with no subprocess unless they are in a reftable.

import { seenFrom } from "../base/paths.ts";
import { git } from "../git/git.ts";
import { type Repository, usesReftable } from "../workspace/repository.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { MIB } from "./caps.ts";
import { isGitId, type Refs, type RepositoryState } from "./format.ts";

const NAMESPACES = ["refs/heads", "refs/tags"];
const MAX_LOOSE_REFS = 5000;
const MAX_PACKED_BYTES = 64 * MIB;
const REF_LINE = /^([\da-f]+) (refs\/(?:heads|tags)\/.+)$/gm;

function parseRefs(text = ""): Record<string, string> {
  return Object.fromEntries([...text.matchAll(REF_LINE)].map(([, id, name]) => [name, id]));
}

function parseStashes(text: string | undefined, line: RegExp): Refs["stashes"] {
  return [...text?.matchAll(line) ?? []].map(([, commit = "", message = ""]) => ({
    commit,
    message,
  }));
}

function refsOnDisk({ disk }: Workspace, { commonDir }: Repository): Refs {
  const commits = parseRefs(disk.text(`${commonDir}/packed-refs`, MAX_PACKED_BYTES));
  for (const namespace of NAMESPACES) {
    for (const file of disk.files(`${commonDir}/${namespace}`, MAX_LOOSE_REFS).paths.sort()) {
      const id = disk.text(file)?.trim();
      if (isGitId(id) && !file.endsWith(".lock")) commits[seenFrom(commonDir, file)] = id;
    }
  }
  const log = disk.text(`${commonDir}/logs/refs/stash`);
  return { commits, stashes: parseStashes(log, /^\w+ (\w+) [^\t\n]*\t?(.*)$/gm).reverse() };
}

export async function readRefs(workspace: Workspace, repository: Repository): Promise<Refs> {
  if (!usesReftable(workspace.disk, repository)) return refsOnDisk(workspace, repository);
  const [refs, stashes] = await Promise.all([
    git(workspace, repository, [
      "for-each-ref",
      "--format=%(objectname) %(refname)",
      ...NAMESPACES,
    ]),
    git(workspace, repository, ["log", "--walk-reflogs", "--format=%H %gs", "refs/stash", "--"]),
  ]);
  return { commits: parseRefs(refs), stashes: parseStashes(stashes, /^(\w+) (.*)$/gm) };
}

/** A branch, a tag or a stash that is gone. */
export interface DroppedRef {
  /** A full ref name; `refs/stash` for every stash. */
  readonly ref: string;
  readonly commit: string;
  readonly message?: string;
}

export function refKey({ ref, commit }: DroppedRef): string {
  return `${commit} ${ref}`;
}

export const STASH_REF = "refs/stash";

/** Oldest stash first, which is the order to put them back in. A renamed ref is not dropped. */
export function droppedRefs(before: Refs, now: Refs): DroppedRef[] {
  const underNewNames = new Set(
    Object.entries(now.commits).filter(([ref]) => !(ref in before.commits)).map(([, id]) => id),
  );
  const stashed = new Set(now.stashes.map(({ commit }) => commit));
  return [
    ...Object.entries(before.commits)
      .filter(([ref, commit]) => !(ref in now.commits) && !underNewNames.has(commit))
      .map(([ref, commit]) => ({ ref, commit })),
    ...before.stashes.filter(({ commit }) => !stashed.has(commit))
      .map((stash) => ({ ref: STASH_REF, ...stash })).reverse(),
  ];
}

/** The recorded repository as it is now: bare if only its checkout has gone, nothing if all has. */
export function repositoryNow(
  workspace: Workspace,
  { root, commonDir }: RepositoryState,
): Repository | undefined {
  const checkout = workspace.repositoryAt(root);
  if (checkout?.root === root) return checkout;
  if (!workspace.disk.exists(`${commonDir}/HEAD`)) return undefined;
  return { root: commonDir, gitDir: commonDir, commonDir, bare: true };
}
