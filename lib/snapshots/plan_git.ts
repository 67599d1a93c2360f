// What an undo would bring back with git's help: committed files, staged versions and refs.
// No hook event runs git to see what a call did to these, so it is worked out here.

import { attempt } from "../base/errors.ts";
import { isWithin } from "../base/paths.ts";
import { LINK_MODE } from "../git/index_file.ts";
import { currentBranch, headCommit, type Repository } from "../workspace/repository.ts";
import { status } from "../git/status.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Catalog } from "./catalog.ts";
import { isSound } from "./contents.ts";
import type { Closing, Entry, RepositoryState, StagedEntry, Stamp } from "./format.ts";
import {
  blobId,
  committedFiles,
  type GitFile,
  indexedFiles,
  MAX_HASHED_BYTES,
  objectSizes,
  PATIENT,
} from "./git_objects.ts";
import { LONGEST_CALL_MS } from "./id.ts";
import { isWanted, obstacleAt, stepFor } from "./plan_files.ts";
import { droppedRefs, readRefs, refKey, repositoryNow } from "./refs.ts";
import { closingOf } from "./last_look.ts";
import type { Snapshot } from "./snapshot.ts";
import { ABSENT, sight } from "./stamp.ts";
import type { CommittedStep, RefStep, Step, Wanted } from "./steps.ts";

/** One repository of one snapshot. */
interface Subject {
  readonly workspace: Workspace;
  readonly catalog: Catalog;
  readonly snapshot: Snapshot;
  readonly state: RepositoryState;
  readonly wanted: Wanted;
}

/** How the call left a file that was clean before it. Nothing if it left it alone. */
function cleanFileLeftAs({ catalog, snapshot }: Subject, path: string): Stamp | undefined {
  let after = sight(path);
  if (snapshot.record.kind === "kept") return after;
  for (const later of catalog.after(snapshot)) {
    if (later.record.kind === "call" && later.foundNoWorkAt(path)) return undefined;
    const entry = later.entry(path);
    if (!entry) continue;
    after = { ...entry, touched: entry.mtime };
    break;
  }
  // A time before the call is no alibi, since `mv` and `chmod` leave the mtime as it was.
  const end = Math.min(catalog.outcomeOf(snapshot).endedAt, snapshot.time + LONGEST_CALL_MS);
  return after.touched <= end ? after : undefined;
}

/** After `git reset --soft` a file differs from HEAD, and yet is as the recorded commit has it. */
async function isInPlace({ path, blob, gitMode }: GitFile, present: Stamp): Promise<boolean> {
  const presentMode = present.mode & 0o100 ? "100755" : "100644";
  if (present.kind !== "file" || presentMode !== gitMode) return false;
  const bytes = present.size <= MAX_HASHED_BYTES && attempt(() => Deno.readFileSync(path));
  return bytes instanceof Uint8Array && await blobId(bytes, blob) === blob;
}

/**
 * The recorded commit's files that may have been lost. As a rule those are the ones that differ from
 * today's HEAD, since a commit or a switch of branch loses nothing. Someone who names the path, or
 * the snapshot while on the same branch, also gets those that later commits have dropped.
 */
async function suspects(
  subject: Subject,
  repository: Repository,
  head: string,
): Promise<GitFile[]> {
  const { workspace, snapshot, state: { root, branch }, wanted } = subject;
  const isUnsaved = (path: string): boolean => isWanted(wanted, path) && !snapshot.entry(path);
  const filesAt = async (paths: readonly string[]): Promise<GitFile[]> => {
    if (paths.length === 0) return [];
    const files = await committedFiles(workspace, repository, head, { paths, root }, PATIENT);
    return [...files?.values() ?? []].filter(({ path }) => isUnsaved(path));
  };
  const isMissing = ({ path }: GitFile): boolean => sight(path).kind === "absent";
  const tops = (wanted.paths ?? [root]).map((path) => isWithin(root, path) ? root : path)
    .filter((path) => isWithin(path, root));
  if (repository.bare) return (await filesAt(tops)).filter(isMissing);

  const uncommitted = new Set(
    (await status(workspace, repository, PATIENT) ?? [])
      .filter(({ path, untracked, folder }) => !untracked && !folder && isUnsaved(path))
      .map(({ path }) => path),
  );
  const isSameBranch = currentBranch(workspace.disk, repository) === branch;
  const hasMoved = headCommit(workspace.disk, repository) !== head;
  if (!hasMoved || !(wanted.paths || (wanted.missing && isSameBranch))) {
    return (await filesAt([...uncommitted])).filter(({ path }) => uncommitted.has(path));
  }
  // A sparse checkout lacks files on purpose, and git still has them in its index.
  const indexed = await indexedFiles(workspace, repository, tops, PATIENT);
  return (await filesAt(tops)).filter((file) =>
    uncommitted.has(file.path) || (!indexed?.has(file.path) && isMissing(file))
  );
}

async function committedSteps(subject: Subject, repository: Repository): Promise<CommittedStep[]> {
  const { catalog, snapshot, state: { head, whole }, wanted } = subject;
  if (!whole || head === undefined) return [];
  const steps: CommittedStep[] = [];
  for (const file of await suspects(subject, repository, head)) {
    const { path } = file;
    const present = sight(path);
    const isMissing = present.kind === "absent";
    // A skipped file may have held edits, so the commit's version is only better than none.
    if (!isMissing && !snapshot.foundNoWorkAt(path)) continue;
    const isAskedFor = isMissing && wanted.paths?.includes(path);
    const after = isAskedFor ? ABSENT : cleanFileLeftAs(subject, path);
    if (!after || await isInPlace(file, present)) continue;
    const obstacle = await obstacleAt(
      catalog,
      snapshot,
      { path, present },
      { path, after },
      wanted,
    );
    steps.push({ kind: "committed", snapshot, repository, file, path, present, obstacle });
  }
  return steps;
}

/** With no index to put it in, a staged version becomes a file beside the one in the work tree. */
function asFile({ path, gitMode, content }: StagedEntry, snapshot: Snapshot): Entry {
  const target = snapshot.entry(path)?.kind === "absent" ? path : `${path}.staged`;
  const kind = gitMode === LINK_MODE ? "link" : "file";
  const mode = gitMode === "100755" ? 0o755 : 0o644;
  return { ...ABSENT, path: target, kind, mode, size: sight(target).size, content };
}

async function stagedSteps(
  subject: Subject,
  repository: Repository | undefined,
  { changedIndexes }: Closing,
): Promise<Step[]> {
  const { workspace, catalog, snapshot, state, wanted } = subject;
  let entries = state.staged.filter(({ path }) => isWanted(wanted, path));
  const steps: Step[] = [];
  if (!repository || repository.bare) {
    for (const entry of entries.map((staged) => asFile(staged, snapshot))) {
      const change = { path: entry.path, after: ABSENT };
      const step = await stepFor(catalog, snapshot, entry, change, wanted);
      if (step) steps.push(step);
    }
    return steps;
  }
  if (entries.length === 0 || !changedIndexes.includes(state.root)) return [];
  // A version that a later call found still staged was not lost by this one.
  for (const { record } of catalog.after(snapshot)) {
    const staged = record.kind === "call" ? record.repositories.flatMap((it) => it.staged) : [];
    const stillStaged = new Set(staged.map(({ path, blob }) => `${blob} ${path}`));
    entries = entries.filter(({ path, blob }) => !stillStaged.has(`${blob} ${path}`));
  }
  const paths = entries.map(({ path }) => path);
  const indexed = await indexedFiles(workspace, repository, paths, PATIENT);
  const committed = await committedFiles(workspace, repository, "HEAD", { paths }, PATIENT);
  for (const entry of entries) {
    const { path, blob, content } = entry;
    if (indexed?.get(path)?.blob === blob || committed?.get(path)?.blob === blob) continue;
    const obstacle = await isSound(snapshot.store, content) ? undefined : "damaged";
    steps.push({ kind: "staged", snapshot, repository, path, entry, obstacle });
  }
  return steps;
}

async function refSteps(
  subject: Subject,
  repository: Repository,
  { dropped }: Closing,
): Promise<RefStep[]> {
  const { workspace, snapshot, state, wanted } = subject;
  const before = wanted.paths || dropped.length === 0 ? undefined : snapshot.refsOf(state);
  if (!before) return [];
  const refs = droppedRefs(before, await readRefs(workspace, repository))
    .filter((ref) => dropped.includes(refKey(ref)));
  const ids = refs.map(({ commit }) => commit);
  const surviving = await objectSizes(workspace, repository, ids, PATIENT);
  return refs.map((ref) => ({
    kind: "ref",
    snapshot,
    repository,
    ...ref,
    obstacle: surviving.has(ref.commit) ? undefined : "not-in-git",
  }));
}

export async function gitSteps(
  workspace: Workspace,
  catalog: Catalog,
  snapshot: Snapshot,
  wanted: Wanted,
): Promise<Step[]> {
  const closing = catalog.outcomeOf(snapshot).closed ?? await closingOf(workspace, snapshot);
  let steps: Step[] = [];
  for (const state of snapshot.record.repositories) {
    const subject = { workspace, catalog, snapshot, state, wanted };
    const repository = repositoryNow(workspace, state);
    steps = steps.concat(
      repository ? await committedSteps(subject, repository) : [],
      await stagedSteps(subject, repository, closing),
      repository ? await refSteps(subject, repository, closing) : [],
    );
  }
  return steps;
}
