import { LimitError } from "../base/errors.ts";
import { VERDICT_BUDGET_MS } from "../base/limits.ts";
import { remember } from "../base/memo.ts";
import {
  absolute,
  ancestry,
  childOf,
  isBeneath,
  isWithin,
  seenFrom,
  slashed,
} from "../base/paths.ts";
import { Disk } from "./disk.ts";
import { findRepository, type Repository } from "./repository.ts";

export interface WorkspaceOptions {
  /** In place of the process's environment. */
  env?: Readonly<Record<string, string>>;
  /** It will serve many verdicts, so one broad question beats many narrow ones. */
  lasting?: boolean;
}

/** The facts about where a call happens. Each is read when first asked for, and then kept. */
export class Workspace {
  readonly disk: Disk;
  readonly cwd: string;
  readonly repository: Repository | undefined;
  readonly root: string;
  readonly lasting: boolean;
  /** How long this verdict has waited for git. */
  gitWaitMs = 0;
  #deadline = Infinity;
  readonly #env: WorkspaceOptions["env"];
  readonly #facts = new Map<string, unknown>();

  constructor(cwd: string, { env, lasting = false }: WorkspaceOptions = {}) {
    this.#env = env;
    this.lasting = lasting;
    this.disk = new Disk(lasting);
    this.cwd = this.disk.real(slashed(cwd));
    this.repository = this.repositoryAt(this.cwd);
    this.root = this.repository?.root ?? this.#markedRoot();
    this.disk.caselessRoot = () =>
      this.disk.exists(childOf(this.root, ".GIT")) ? this.root : undefined;
  }

  #markedRoot(): string {
    // State left in a shared folder above says nothing about the projects beneath it.
    const isShared = (folder: string): boolean =>
      folder === "/" || folder === this.home || this.tempFolders.includes(folder);
    const holding = (...names: string[]): string | undefined =>
      ancestry(this.cwd).find((folder) =>
        !isShared(folder) && names.some((name) => this.disk.exists(childOf(folder, name)))
      );
    // State that magus left in a subfolder must not hide a policy above it.
    return holding("magus.jsonc", "magusfile.buzz") ?? holding(".magus") ?? this.cwd;
  }

  /** Starts the clocks for one verdict. */
  beginVerdict(): void {
    this.gitWaitMs = 0;
    this.#deadline = Date.now() + VERDICT_BUDGET_MS;
  }

  /** For every loop whose length the input decides. */
  checkDeadline(): void {
    if (Date.now() > this.#deadline) {
      throw new LimitError(
        `The command takes longer to judge than the limit of ${VERDICT_BUDGET_MS / 1000} s`,
      );
    }
  }

  memo<T>(key: string, compute: () => T): T {
    return remember(this.#facts, key, compute) as T;
  }

  env(name: string): string | undefined {
    return this.#env ? this.#env[name] : this.memo(`$${name}`, () => Deno.env.get(name));
  }

  environment(): Readonly<Record<string, string>> {
    return this.#env ?? this.memo("environment", () => Deno.env.toObject());
  }

  repositoryAt(path: string): Repository | undefined {
    return this.memo(`repository:${path}`, () => findRepository(this.disk, path));
  }

  get home(): string {
    return this.memo(
      "home",
      () => this.disk.real(slashed(this.env("HOME") || this.env("USERPROFILE") || "/root")),
    );
  }

  /** The user's own temporary folder first. */
  get tempFolders(): string[] {
    return this.memo(
      "temp",
      () =>
        [
          this.env("TMPDIR") || this.env("TEMP") || "/tmp",
          "/tmp",
          "/var/tmp",
          "/dev/shm",
          "/var/folders",
        ]
          .map((folder) => this.disk.real(absolute(this.cwd, folder))),
    );
  }

  get stateDir(): string {
    const chosen = this.env("MAGUS_STATE_DIR");
    if (chosen) return absolute(this.cwd, chosen);
    return this.repository ? `${this.repository.commonDir}/magus` : childOf(this.root, ".magus");
  }

  expandHome(path: string): string {
    return path === "~" || path.startsWith("~/") ? this.home + path.slice(1) : path;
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
