// Finds the files that a snapshot should hold. It reads no file's bytes, and follows no link.

import { basename, dirname } from "@std/path";
import { attempt } from "../base/errors.ts";
import { absolute, childOf, isBeneath, isWithin, seenFrom } from "../base/paths.ts";
import { git, type GitOptions } from "../git/git.ts";
import type { Repository } from "../workspace/repository.ts";
import { status, type StatusEntry, statusWithin } from "../git/status.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { MAX_ENTRIES } from "./caps.ts";
import {
  hasOutputName,
  isCacheItself,
  isInCache,
  isTemp,
  isTooBroad,
  ownFolders,
} from "./places.ts";
import type { KnownPath } from "./scope.ts";
import type { Skip, SkipReason } from "./skips.ts";
import { sight, type Sighting } from "./stamp.ts";

/** What is saved first when not everything fits. */
export const RANK = { named: 0, tracked: 1, untracked: 2, ignored: 3, doubtful: 4 } as const;

export interface Found extends Sighting {
  readonly path: string;
  readonly rank: number;
  /** The call is known to write it, so the cap for one file does not apply. */
  readonly named: boolean;
}

export interface FoundRepository {
  readonly repository: Repository;
  readonly whole: boolean;
  /** The paths whose staged version differs from both HEAD and the work tree. */
  readonly stagedOnly: readonly string[];
}

/** A folder that is waiting to be listed. */
interface Walk extends KnownPath {
  readonly rank: number;
  readonly named: boolean;
  /** The folder that the walk began in. */
  readonly top: string;
}

/** This many are found however slow the machine is. */
const MIN_ENTRIES = 2000;
const MAX_REPOSITORIES = 64;

function isStagedOnly({ staged, unstaged, conflicted, folder }: StatusEntry): boolean {
  return staged && unstaged && !conflicted && !folder;
}

export class Survey {
  readonly found = new Map<string, Found>();
  readonly repositories = new Map<string, FoundRepository>();
  readonly skipped: Skip[] = [];
  readonly leftOut: string[] = [];
  readonly #walks: Walk[] = [];
  readonly #own: string[];

  /** `deadline` is moved on by the wait for the workspace's own status, which has its own limit. */
  constructor(
    readonly workspace: Workspace,
    public deadline: number,
    readonly gitOptions: GitOptions = {},
  ) {
    this.#own = ownFolders(workspace);
  }

  /** In the order to save them. Small files go first, so that most fit. */
  inOrder(): Found[] {
    return [...this.found.values()].sort((a, b) => a.rank - b.rank || a.size - b.size);
  }

  #skip(path: string, reason: SkipReason): void {
    this.skipped.push({ path, reason });
  }

  #isOwn(path: string): boolean {
    return this.#own.some((folder) => isWithin(path, folder));
  }

  #reasonToStop(): SkipReason | undefined {
    if (this.found.size >= MAX_ENTRIES) return "count";
    return this.found.size >= MIN_ENTRIES && Date.now() > this.deadline ? "time" : undefined;
  }

  #add(path: string, rank: number, named: boolean, sighting = sight(path)): Found {
    const found = this.found.get(path) ?? { ...sighting, path, rank, named };
    this.found.set(path, found);
    return found;
  }

  /** So that a private folder which has to be made again is private again. */
  #addFoldersAbove(path: string, top: string): void {
    for (let up = dirname(path); isWithin(up, top) && !this.found.has(up); up = dirname(up)) {
      this.#add(up, RANK.named, false);
    }
  }

  /** With `always`, a cache or a temp file is saved too. */
  async addKnown(paths: readonly KnownPath[], always: boolean): Promise<void> {
    const { workspace } = this;
    for (const { path, select } of paths) {
      const sighting = sight(path);
      const isFolder = sighting.kind === "folder";
      if (!always && (isTemp(path, workspace) || isInCache(path, isFolder, workspace))) continue;
      if (this.#isOwn(path)) continue;
      const stop = this.#reasonToStop();
      if (stop) {
        this.#skip(path, stop);
      } else if (!isFolder) {
        if (select?.(path, false) ?? true) this.#add(path, RANK.named, true, sighting);
      } else if (isTooBroad(path, workspace)) {
        this.#skip(path, "too-broad");
      } else if (!always && await this.#isBuildOutput(path)) {
        this.leftOut.push(path);
      } else {
        const within = select?.(path, true) ? undefined : select;
        this.#walks.push({ path, select: within, rank: RANK.named, named: true, top: path });
      }
    }
    await this.#finishWalks();
  }

  /** The one case in which a known path costs a subprocess. It saves copying a whole build. */
  async #isBuildOutput(folder: string): Promise<boolean> {
    const repository = hasOutputName(folder) && this.workspace.repositoryAt(dirname(folder));
    if (!repository) return false;
    const args = ["check-ignore", "-q", "--", `./${seenFrom(repository.root, folder)}`];
    return await git(this.workspace, repository, args, this.gitOptions) !== undefined;
  }

  /** The versions at or beneath `paths` that are only in an index. */
  async addStaged(paths: readonly string[]): Promise<void> {
    const { workspace } = this;
    const groups = Map.groupBy(paths, (path) => workspace.repositoryAt(path)?.root);
    for (const [root, group] of groups) {
      const repository = root === undefined ? undefined : workspace.repositoryAt(root);
      if (!repository || repository.bare || this.repositories.get(repository.root)?.whole) continue;
      const entries = await statusWithin(workspace, repository, group);
      if (!entries) this.#skip(repository.root, "git");
      const stagedOnly = entries?.filter(isStagedOnly).map(({ path }) => path) ?? [];
      this.repositories.set(repository.root, { repository, whole: false, stagedOnly });
    }
  }

  /** The repository that holds `path`, for its commit ids alone. */
  addHeadOf(path: string): void {
    const repository = this.workspace.repositoryAt(path);
    if (!repository || this.repositories.has(repository.root)) return;
    this.repositories.set(repository.root, { repository, whole: false, stagedOnly: [] });
  }

  /** All that git could not give back in the workspace. */
  async addWorkspace(): Promise<void> {
    const { root, repository } = this.workspace;
    if (isTooBroad(root, this.workspace)) return this.#skip(root, "too-broad");
    if (repository?.bare || sight(root).kind !== "folder") return;
    if (repository) await this.#addRepository(repository);
    else this.#walks.push({ path: root, rank: RANK.untracked, named: false, top: root });
    await this.#finishWalks();
  }

  async #statusOf(repository: Repository): Promise<StatusEntry[] | undefined> {
    const started = Date.now();
    const entries = await status(this.workspace, repository, { ...this.gitOptions, ignored: true });
    if (repository.root === this.workspace.root) this.deadline += Date.now() - started;
    return entries;
  }

  async #addRepository(repository: Repository): Promise<void> {
    const { root } = repository;
    if (this.repositories.has(root)) return;
    if (this.repositories.size >= MAX_REPOSITORIES) return this.#skip(root, "count");
    if (this.repositories.size > 0 && Date.now() > this.deadline) return this.#skip(root, "time");
    const entries = await this.#statusOf(repository);
    const stagedOnly = entries?.filter(isStagedOnly).map(({ path }) => path) ?? [];
    this.repositories.set(root, { repository, whole: entries !== undefined, stagedOnly });
    if (!entries) {
      // With no word from git on which files it has, all are saved.
      this.#skip(root, "git");
      this.#walks.push({ path: root, rank: RANK.untracked, named: false, top: root });
      return;
    }
    // Git lists tracked files first and ignored ones last, which is the order that they matter in.
    for (const entry of entries) {
      const stop = this.#reasonToStop();
      if (stop) return this.#skip(root, stop);
      this.#addStatusEntry(root, entry);
    }
    // A submodule that git calls clean may still hold ignored files.
    for (const path of this.#submodulePaths(root)) {
      if (!this.workspace.disk.exists(`${path}/.git`)) continue;
      this.#walks.push({ path, rank: RANK.tracked, named: false, top: root });
    }
  }

  #submodulePaths(root: string): string[] {
    const { disk } = this.workspace;
    const lines = disk.text(`${root}/.gitmodules`)?.matchAll(/^\s*path\s*=\s*"?(.+?)"?\s*$/gm);
    return [...lines ?? []].map(([, name]) => absolute(root, name!))
      .filter((path) => isBeneath(path, root) && disk.real(path) === path);
  }

  #addStatusEntry(root: string, { path, untracked, ignored, folder }: StatusEntry): void {
    const isTracked = !untracked && !ignored;
    if (this.#isOwn(path) || (!isTracked && isInCache(path, folder, this.workspace))) return;
    let rank: number = RANK.tracked;
    if (!isTracked) rank = ignored ? RANK.ignored : RANK.untracked;
    // Git calls a file deleted when a link has taken its folder's place, and `lstat` would follow it.
    if (isTracked && this.workspace.disk.real(dirname(path)) !== dirname(path)) return;
    const sighting = sight(path);
    if (sighting.kind === "absent" && !isTracked) return this.#skip(path, "unreadable");
    if (!folder || sighting.kind !== "folder") this.#add(path, rank, false, sighting);
    else if (ignored && hasOutputName(path)) this.leftOut.push(path);
    else this.#walks.push({ path, rank, named: false, top: root });
    this.#addFoldersAbove(path, root);
  }

  /** Nearest folders first, so that one deep tree cannot use up the time of all the others. */
  async #finishWalks(): Promise<void> {
    for (const walk of this.#walks) {
      const stop = this.#reasonToStop();
      if (stop) this.#skip(walk.path, stop);
      else await this.#enter(walk);
    }
    this.#walks.length = 0;
  }

  async #enter(walk: Walk): Promise<void> {
    const { path, named, top } = walk;
    const children = attempt(() => [...Deno.readDirSync(path)]);
    if (!children) return this.#skip(path, "unreadable");
    // A folder that the call names is saved whole, since its `.git` may go with it.
    const mayBeNested = !named && path !== top && children.some(({ name }) => name === ".git");
    const nested = mayBeNested ? this.workspace.repositoryAt(path) : undefined;
    if (nested?.root === path) {
      // Another worktree is another agent's workspace, with snapshots of its own.
      if (nested.commonDir === this.workspace.repository?.commonDir) this.leftOut.push(path);
      else await this.#addRepository(nested);
      return;
    }
    this.#add(path, walk.rank, named);
    for (const { name, isDirectory } of children) {
      const stop = this.#reasonToStop();
      if (stop) return this.#skip(path, stop);
      this.#addChild(walk, childOf(path, name), isDirectory);
    }
  }

  #addChild(walk: Walk, path: string, isFolder: boolean): void {
    const isGit = basename(path) === ".git";
    if (this.#isOwn(path) || (isGit && !walk.named)) return;
    if (isCacheItself(path, isFolder, this.workspace)) return;
    const isChosen = walk.select?.(path, isFolder) ?? true;
    if (!isFolder) {
      if (!isChosen) return;
      const sighting = sight(path);
      if (sighting.kind === "absent") this.#skip(path, "unreadable");
      else this.#add(path, walk.rank, walk.named, sighting);
    } else if (walk.rank === RANK.ignored && hasOutputName(path)) {
      this.leftOut.push(path);
    } else {
      const rank = isGit || hasOutputName(path) ? RANK.doubtful : walk.rank;
      this.#walks.push({ ...walk, path, rank, select: isChosen ? undefined : walk.select });
    }
  }
}
