// Takes a snapshot. Objects are written first and the record last, so a snapshot is whole or absent.

import { digest } from "../base/digest.ts";
import { attempt } from "../base/errors.ts";
import { ancestry } from "../base/paths.ts";
import { isString } from "../base/shape.ts";
import type { Caller } from "../request.ts";
import { masked } from "../secrets/mask.ts";
import { maskedText } from "../state/mask.ts";
import type { GitOptions } from "../git/git.ts";
import { currentBranch, headCommit } from "../workspace/repository.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Caps } from "./caps.ts";
import {
  isStored,
  objectPath,
  objectsOf,
  piecesOfBytes,
  piecesOfFile,
  putObject,
  UnreadableError,
} from "./contents.ts";
import {
  type Entry,
  isGitId,
  type RepositoryState,
  type SnapshotRecord,
  type StagedEntry,
} from "./format.ts";
import { newId } from "./id.ts";
import { USING, withLock } from "./locks.ts";
import { readRefs } from "./refs.ts";
import { Room } from "./room.ts";
import type { KnownPath, Scope } from "./scope.ts";
import type { Skip, SkipReason } from "./skips.ts";
import { partPath, Snapshot, storeEntries } from "./snapshot.ts";
import {
  ABSENT,
  hasContent,
  isProvablyUnchanged,
  isUntouchedSince,
  sight,
  stampOf,
} from "./stamp.ts";
import { diskBytes, seal, type Store } from "./store.ts";
import { type Found, type FoundRepository, RANK, Survey } from "./survey.ts";

const MAX_LABEL_LENGTH = 300;
/** A secret that begins within the label must be seen to its end to be recognised. */
const MASKED_LENGTH = 8192;
const MAX_SKIPS_RECORDED = 200;

export interface CaptureRequest {
  readonly kind: SnapshotRecord["kind"];
  readonly caller?: Caller;
  readonly label: string;
  readonly scope: Scope;
  readonly caps: Caps;
  readonly undoes?: string[];
  readonly gitOptions?: GitOptions;
  readonly lockWaitMs: number;
}

export interface Capture {
  /** Absent when there was nothing to save and nothing was skipped. */
  readonly snapshot?: Snapshot;
  /** All of them, where the record keeps only the first few. */
  readonly skipped: readonly Skip[];
}

/** Names the newest whole snapshot of a workspace, whose stamps serve as the next one's index. */
function indexPath(root: string): string {
  return `latest/${digest(root)}`;
}

/** Copies files into the store for as long as there is room. */
class Copier {
  readonly skipped: Skip[] = [];

  constructor(readonly store: Store, readonly room: Room, readonly previous?: Snapshot) {}

  #skip(path: string, reason: SkipReason): undefined {
    this.skipped.push({ path, reason });
    return undefined;
  }

  async #copy(
    path: string,
    size: number,
    pieces: Iterable<Uint8Array>,
  ): Promise<string | undefined> {
    const refusal = this.room.refusalToCopy(size);
    if (refusal) return this.#skip(path, refusal);
    let content = "";
    try {
      for (const piece of pieces) {
        if (content !== "" && this.room.isOutOfTime()) return this.#skip(path, "time");
        content += await putObject(this.store, piece);
        this.room.copied(piece.length);
      }
    } catch (error) {
      if (error instanceof UnreadableError) return this.#skip(path, "unreadable");
      throw error;
    }
    return content;
  }

  /** The content that the index has for a file that has not changed since. */
  knownContent(found: Found): string | undefined {
    const { previous } = this;
    const saved = previous?.entry(found.path);
    if (!previous || saved?.content === undefined) return undefined;
    return isProvablyUnchanged(saved, found, previous.time) ? saved.content : undefined;
  }

  async file(found: Found): Promise<Entry | undefined> {
    const { path, size, kind, mode } = found;
    // A folder's other details change with its files, and would keep pages from being shared.
    if (!hasContent(found)) return { ...ABSENT, path, kind, mode };
    const refusal = this.room.refusalToHold(size, found.named);
    if (refusal) return this.#skip(path, refusal);
    let content = this.knownContent(found);
    if (content === undefined || !isStored(this.store, content, size)) {
      content = await this.#copy(path, size, piecesOfFile(path, found));
    }
    if (content === undefined) return undefined;
    this.room.hold(size);
    return { ...stampOf(found), path, content };
  }

  /** The index's staged versions, if git's own index has not been written since. */
  #knownStaged({ repository, stagedOnly }: FoundRepository): StagedEntry[] | undefined {
    const { previous } = this;
    const index = sight(`${repository.gitDir}/index`);
    if (!previous || !isUntouchedSince(index, previous.time)) return undefined;
    const state = previous.record.repositories.find(({ root }) => root === repository.root);
    const wanted = new Set(stagedOnly);
    const known = state?.staged.filter(({ path, content }) =>
      wanted.has(path) && objectsOf(content).every((name) => this.store.info(objectPath(name)))
    );
    return known?.length === wanted.size ? known : undefined;
  }

  async staged(survey: Survey, found: FoundRepository): Promise<StagedEntry[]> {
    const { repository, stagedOnly } = found;
    const known = stagedOnly.length === 0 ? [] : this.#knownStaged(found);
    if (known) return known;
    const { indexedFiles, objectSizes, readBlobs } = await import("./git_objects.ts");
    const { workspace, gitOptions } = survey;
    const index = await indexedFiles(workspace, repository, stagedOnly, gitOptions);
    if (!index) this.#skip(repository.root, "git");
    const files = stagedOnly.flatMap((path) => index?.get(path) ?? []);
    const sizes = await objectSizes(workspace, repository, files.map((f) => f.blob), gitOptions);
    const byBlob = Map.groupBy(files, ({ blob }) => blob);
    for (const [blob, [first]] of byBlob) {
      const size = sizes.get(blob);
      const refusal = size === undefined ? "git" : this.room.refusalToHold(size, false);
      if (!refusal) this.room.hold(size ?? 0);
      else if (first) this.#skip(first.path, refusal);
      if (refusal) sizes.delete(blob);
    }
    const entries: StagedEntry[] = [];
    for await (const { blob, bytes } of readBlobs(workspace, repository, sizes, gitOptions)) {
      sizes.delete(blob);
      for (const file of byBlob.get(blob) ?? []) {
        const content = await this.#copy(file.path, bytes.length, piecesOfBytes(bytes));
        const { path, gitMode } = file;
        if (content !== undefined) entries.push({ path, gitMode, blob, content });
      }
    }
    if (sizes.size > 0) this.#skip(repository.root, "git");
    return entries;
  }
}

async function surveyFor(workspace: Workspace, request: CaptureRequest): Promise<Survey> {
  const { scope: { paths = [], whole, staged, refs }, caps, kind } = request;
  const deadline = Date.now() + Math.min(caps.callMs, workspace.budget.msLeft);
  const survey = new Survey(workspace, deadline, request.gitOptions);
  await survey.addKnown(paths, kind !== "call");
  if (whole) await survey.addWorkspace();
  if (staged) await survey.addStaged(paths.map(({ path }) => path));
  const places = typeof refs === "object" ? refs : [];
  if (refs === true || survey.found.size > 0) survey.addHeadOf(workspace.root);
  for (const place of places) survey.addHeadOf(place);
  return survey;
}

async function stateOf(
  copier: Copier,
  survey: Survey,
  found: FoundRepository,
  { refs, whole }: Scope,
): Promise<RepositoryState> {
  const { repository } = found;
  const { disk } = survey.workspace;
  const head = headCommit(disk, repository);
  const allRefs = refs || whole ? await readRefs(survey.workspace, repository) : undefined;
  const stashes = allRefs?.stashes.map((stash) => ({ ...stash, message: masked(stash.message) }));
  return {
    root: repository.root,
    commonDir: repository.commonDir,
    head: isGitId(head) ? head : undefined,
    branch: currentBranch(disk, repository),
    refs: allRefs && await putObject(copier.store, seal({ ...allRefs, stashes })),
    whole: found.whole,
    staged: await copier.staged(survey, found),
  };
}

/** The paths that a call is known to write. Of a search, those are the files that it found. */
function namedBy(
  { paths = [], shelved = [] }: Scope,
  files: readonly Found[],
): Pick<SnapshotRecord, "named" | "implied"> {
  const shelvedAt = Map.groupBy(shelved, ({ path }) => path);
  const isShelved = ({ path, rank }: Found): boolean =>
    ancestry(path).flatMap((top) => shelvedAt.get(top) ?? []).some(({ takes }) =>
      rank === RANK.tracked || (rank === RANK.untracked && takes.untracked) ||
      (rank >= RANK.ignored && takes.ignored)
    );
  const pathsOf = (some: readonly KnownPath[]): string[] => {
    const searched = new Set(some.filter(({ select }) => select).map(({ path }) => path));
    const isFound = (file: Found): boolean =>
      file.named && hasContent(file) && ancestry(file.path).some((top) => searched.has(top));
    return [...some.filter(({ select }) => !select), ...files.filter(isFound)]
      .map(({ path }) => path);
  };
  const spoken = new Set([
    ...pathsOf(paths.filter(({ isImplied }) => !isImplied)),
    ...files.filter((file) => hasContent(file) && isShelved(file)).map(({ path }) => path),
  ]);
  const implied = [...new Set(pathsOf(paths.filter(({ isImplied }) => isImplied)))]
    .filter((path) => !spoken.has(path));
  return { named: [...spoken, ...implied], implied: implied.length > 0 ? implied : undefined };
}

/** Drops the oldest snapshots if what is about to be copied would not fit. */
async function makeRoom(copier: Copier, files: readonly Found[], caps: Caps): Promise<void> {
  const { store, room } = copier;
  const fitting = files.filter((file) =>
    hasContent(file) && !room.refusalToHold(file.size, file.named)
  );
  const sizeOf = (some: readonly Found[]): number =>
    Math.min(caps.callBytes, some.reduce((sum, { size }) => sum + diskBytes(size), 0));
  if (store.usage() + sizeOf(fitting) <= caps.totalBytes || store.behind) return;
  const needed = sizeOf(fitting.filter((file) => copier.knownContent(file) === undefined));
  if (store.usage() + needed <= caps.totalBytes) return;
  const { pruneIfFree } = await import("./prune.ts");
  await pruneIfFree(store, caps, needed);
}

/** Throws when the store cannot be written. */
export async function capture(
  workspace: Workspace,
  store: Store,
  request: CaptureRequest,
): Promise<Capture> {
  const { kind, caller: { host, session, agent } = {}, scope, caps } = request;
  const id = newId();
  const survey = await surveyFor(workspace, request);
  if (survey.found.size + survey.repositories.size + survey.skipped.length === 0) {
    return { skipped: [] };
  }
  const files = survey.inOrder();

  store.prepare();
  // For one small file, reading the index would cost more than reading the file.
  const wantsIndex = files.length > 1 || (files[0]?.size ?? 0) > 64 * 1024;
  const previousId = wantsIndex ? store.readJson(indexPath(workspace.root), isString) : undefined;
  const previous = previousId === undefined ? undefined : Snapshot.load(store, previousId);
  const room = new Room(store, caps, survey.deadline);
  const copier = new Copier(store, room, previous);
  await makeRoom(copier, files, caps);

  return withLock(store, USING, request.lockWaitMs, async () => {
    try {
      const repositories: RepositoryState[] = [];
      for (const found of survey.repositories.values()) {
        repositories.push(await stateOf(copier, survey, found, scope));
      }
      const entries: Entry[] = [];
      for (const file of files) {
        const entry = await copier.file(file);
        if (entry) entries.push(entry);
      }
      const skipped = [...survey.skipped, ...copier.skipped];
      const saved = entries.filter(hasContent);
      const record: SnapshotRecord = {
        kind,
        root: workspace.root,
        inGit: workspace.repository !== undefined,
        host,
        session,
        agent,
        label: maskedText(request.label.slice(0, MASKED_LENGTH)).slice(0, MAX_LABEL_LENGTH),
        undoes: request.undoes,
        whole: scope.whole ?? false,
        ...namedBy(scope, files),
        restores: scope.restores || undefined,
        takenBy: Date.now(),
        repositories,
        files: saved.length,
        bytes: saved.reduce((sum, { size }) => sum + size, 0),
        ...await storeEntries(store, entries),
        skipped: skipped.slice(0, MAX_SKIPS_RECORDED),
        skippedCount: skipped.length,
        leftOut: survey.leftOut,
      };
      if (kind === "kept") store.mark(`kept/${id}`);
      store.writeJson(partPath(id, "record"), record);
      if (scope.whole) attempt(() => store.writeJson(indexPath(workspace.root), id));
      return { snapshot: new Snapshot(store, id, record), skipped };
    } finally {
      attempt(() => store.saveUsage());
    }
  });
}
