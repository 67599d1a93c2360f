import { remember } from "../base/memo.ts";
import {
  absolute,
  ancestry,
  childOf,
  isBeneath,
  isRooted,
  isWithin,
  parentOf,
  rootOf,
  seenFrom,
  slashed,
} from "../base/paths.ts";
import { onWindows, pathSeparator } from "../base/platform.ts";
import { Disk } from "./disk.ts";
import { readEnvironment, readVariable } from "./environment.ts";
import { programFileNames, tempFoldersOf } from "./folders.ts";
import { findRepository, type Repository } from "./repository.ts";
import { TimeBudget } from "./time_budget.ts";

export interface WorkspaceOptions {
  /** In place of the process's environment. */
  env?: Readonly<Record<string, string>>;
  /** It will serve many verdicts, so one broad question beats many narrow ones. */
  lasting?: boolean;
  /** In place of `Date.now`, for the time limits. */
  clock?: () => number;
}

/** The facts about where a call happens. Each is read when first asked for, and then kept. */
export class Workspace {
  readonly disk: Disk;
  readonly cwd: string;
  readonly repository: Repository | undefined;
  readonly root: string;
  readonly lasting: boolean;
  readonly budget: TimeBudget;
  readonly #env: WorkspaceOptions["env"];
  readonly #facts = new Map<string, unknown>();

  constructor(cwd: string, { env, lasting = false, clock }: WorkspaceOptions = {}) {
    this.#env = env;
    this.lasting = lasting;
    this.budget = new TimeBudget(clock);
    this.disk = new Disk(lasting, () => this.checkDeadline());
    this.cwd = this.disk.real(cwd);
    this.repository = this.repositoryAt(this.cwd);
    this.root = this.repository?.root ?? this.#markedRoot();
    this.disk.checkout = this.root;
  }

  #markedRoot(): string {
    // State left in a shared folder above says nothing about the projects beneath it.
    const isShared = (folder: string): boolean =>
      folder === rootOf(folder) || folder === this.home || this.tempFolders.includes(folder);
    const holding = (...names: string[]): string | undefined =>
      ancestry(this.cwd).find((folder) =>
        !isShared(folder) && names.some((name) => this.disk.exists(childOf(folder, name)))
      );
    // State that magus left in a subfolder must not hide a policy above it.
    return holding("magus.jsonc", "magus.rules.js", "magusfile.buzz") ?? holding(".magus") ??
      this.cwd;
  }

  /** Starts the clocks for one verdict. */
  beginVerdict(): void {
    this.budget.restart();
  }

  /** For every loop whose length the input decides. */
  checkDeadline(): void {
    this.budget.check();
  }

  memo<T>(key: string, compute: () => T): T {
    return remember(this.#facts, key, compute) as T;
  }

  env(name: string): string | undefined {
    return this.#env ? this.#env[name] : this.memo(`$${name}`, () => readVariable(name));
  }

  environment(): Readonly<Record<string, string>> {
    return this.#env ?? this.memo("environment", readEnvironment);
  }

  /** The absolute folders in a list such as PATH. Any other entry could lead into a repository. */
  foldersIn(variable: string): string[] {
    const entries = this.env(variable)?.split(pathSeparator()) ?? [];
    return entries
      .map((entry) => onWindows() ? entry.replaceAll('"', "") : entry)
      .filter(isRooted)
      .map((entry) => absolute("/", entry));
  }

  get pathFolders(): readonly string[] {
    return this.memo("path-folders", () => this.foldersIn("PATH"));
  }

  /** The executable file of this name that comes first in `pathFolders`. */
  findProgram(name: string): string | undefined {
    const fileNames = programFileNames(this, name);
    const isExecutable = (path: string): boolean => {
      const file = this.disk.stat(path);
      return file?.isFile === true && (onWindows() || ((file.mode ?? 0) & 0o111) !== 0);
    };
    return this.pathFolders
      .flatMap((folder) => fileNames.map((fileName) => childOf(folder, fileName)))
      .find(isExecutable);
  }

  repositoryAt(path: string): Repository | undefined {
    const folder = this.disk.entry(path)?.isFile ? parentOf(path) : path;
    return this.memo(`repository:${folder}`, () => findRepository(this.disk, folder));
  }

  get home(): string {
    return this.memo(
      "home",
      () => this.disk.real(this.env("HOME") || this.env("USERPROFILE") || "/root"),
    );
  }

  /** The user's own temporary folder first. */
  get tempFolders(): string[] {
    return this.memo(
      "temp",
      () => tempFoldersOf(this).map((folder) => this.disk.real(absolute(this.cwd, folder))),
    );
  }

  get stateDir(): string {
    const chosen = this.env("MAGUS_STATE_DIR");
    if (chosen) return absolute(this.cwd, chosen);
    return this.repository ? `${this.repository.commonDir}/magus` : childOf(this.root, ".magus");
  }

  expandHome(path: string): string {
    return path === "~" || slashed(path).startsWith("~/") ? this.home + path.slice(1) : path;
  }

  /** `path` from the workspace's root, or nothing when it lies outside. */
  relative(path: string): string | undefined {
    return isWithin(path, this.root) ? seenFrom(this.root, path) : undefined;
  }

  /** `path` as the caller would type it. */
  shown(path: string): string {
    if (isWithin(path, this.cwd)) return seenFrom(this.cwd, path);
    return isBeneath(path, this.home) ? `~/${seenFrom(this.home, path)}` : path;
  }
}
