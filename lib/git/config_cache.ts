// Keeps the harmless part of git's settings between calls, so that `git push` starts no process.

import { dirname } from "@std/path";
import { BUILD } from "../base/build.ts";
import { isLossy } from "../base/bytes.ts";
import { digest } from "../base/digest.ts";
import { remember } from "../base/memo.ts";
import { anchored } from "../base/paths.ts";
import { isBoolean, isString, listOf, objectWith, recordOf } from "../base/shape.ts";
import { readCached, writeCache } from "../state/cache.ts";
import { configVariables } from "./process.ts";
import { currentBranch, type Repository } from "../workspace/repository.ts";
import { contentStamp, identityStamp } from "../workspace/stamps.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** One line of `git config --list`. */
export interface ListedSetting {
  /** As git spells it; absent when the setting comes from the environment. */
  readonly file: string | undefined;
  readonly key: string;
  readonly value: string;
}

interface CachedConfig {
  /** The files that the settings came from or could have come from. */
  readonly files: readonly string[];
  /** Whether an include depends on which branch is checked out. */
  readonly dependsOnBranch: boolean;
  /** Of those files and that branch. */
  readonly stamp: string;
  /** `null` stands for values that were left out. */
  readonly values: Record<string, string[] | null>;
}

/** Those that verdicts depend on. `credential`, `http`, `url` and the rest are never stored. */
const CACHED_SECTIONS = `alias branch checkout clean commit core fetch filter hook index init merge
  pull push rebase remote sequence sparse stash status submodule tag`.split(/\s+/);

export function isInCachedSection(key: string): boolean {
  return CACHED_SECTIONS.includes(key.slice(0, key.indexOf(".")));
}

/** The keys whose values are stored even when they have several words. */
const COMMAND_KEY = /^alias\.|\.editor$/;
/** Leaves out the `!` of a shell alias, and the `=`, `@` and quotes that go with credentials. */
const PLAIN_WORD = /^[\w.:/*+~^-]*$/;
const URL_OR_TOKEN = /\/\/|\w{20}/;

/** Whether a value is too plain to hold a credential. Git is asked for any other when it is needed. */
function isStorable(key: string, value: string): boolean {
  const words = COMMAND_KEY.test(key) ? value.split(" ") : [value];
  return words.every((word) => PLAIN_WORD.test(word) && !URL_OR_TOKEN.test(word));
}

const isStrings = listOf(isString);
const isCachedConfig = objectWith<CachedConfig>({
  files: isStrings,
  dependsOnBranch: isBoolean,
  stamp: isString,
  values: recordOf((values) => values === null || isStrings(values)),
});

export class ConfigCache {
  readonly #workspace: Workspace;
  readonly #repository: Repository | undefined;
  readonly #name: string;
  readonly #key: string;

  constructor(workspace: Workspace, repository: Repository | undefined) {
    this.#workspace = workspace;
    this.#repository = repository;
    this.#name = `git-config-${digest(repository?.gitDir ?? "")}`;
    const { disk } = workspace;
    const program = workspace.findProgram("git");
    // Nobody can foresee the identity that a folder gets when it is unpacked, so a cache that came
    // in an archive is never believed. Its owner counts too: git ignores a stranger's repository.
    const folders = repository ? [repository.root, repository.gitDir, repository.commonDir] : [];
    this.#key = digest(
      BUILD.id,
      JSON.stringify([program, configVariables(workspace), folders]),
      program ? contentStamp(disk, program) : "",
      ...[workspace.root, ...folders].map((folder) => identityStamp(disk, folder)),
    );
  }

  read(): Map<string, readonly string[] | null> | undefined {
    const cached = readCached(this.#workspace, this.#name, this.#key, isCachedConfig);
    if (!cached) return undefined;
    const isCurrent = cached.stamp === this.#stamp(cached.files, cached.dependsOnBranch);
    return isCurrent ? new Map(Object.entries(cached.values)) : undefined;
  }

  /** Stores what git listed at `askedAt`, if a later change to it is sure to be noticed. */
  write(settings: readonly ListedSetting[], askedAt: number): void {
    const kept = settings.filter(({ key }) => isInCachedSection(key));
    const files = this.#filesBehind(settings);
    const changedMeanwhile = (file: string): boolean => {
      const written = this.#workspace.disk.stat(file)?.mtime?.getTime() ?? 0;
      return written >= askedAt && written <= Date.now();
    };
    // A colon marks a key that holds a URL, and so perhaps a password.
    if (!files || files.some(changedMeanwhile) || kept.some(({ key }) => key.includes(":"))) return;

    const byKey = new Map<string, string[]>();
    for (const { key, value } of kept) remember(byKey, key, () => []).push(value);
    const dependsOnBranch = settings.some(({ key }) => key.startsWith("includeif.onbranch:"));
    const cached: CachedConfig = {
      files,
      dependsOnBranch,
      stamp: this.#stamp(files, dependsOnBranch),
      values: Object.fromEntries(Array.from(
        byKey,
        ([key, values]) => [key, values.every((value) => isStorable(key, value)) ? values : null],
      )),
    };
    writeCache(this.#workspace, this.#name, this.#key, cached);
  }

  #stamp(files: readonly string[], dependsOnBranch: boolean): string {
    const { disk } = this.#workspace;
    const branch = dependsOnBranch && this.#repository && currentBranch(disk, this.#repository);
    return digest(branch || "", ...files.map((file) => contentStamp(disk, file)));
  }

  /** Where git looks for settings, whether or not a file is there. */
  #usualFiles(): string[] {
    const [workspace, repository] = [this.#workspace, this.#repository];
    const program = workspace.findProgram("git") ?? "/";
    const prefixes = [program, workspace.disk.real(program)].map((path) => dirname(dirname(path)));
    const configHome = workspace.env("XDG_CONFIG_HOME") || `${workspace.home}/.config`;
    return [
      ...["", ...prefixes].map((prefix) => `${prefix}/etc/gitconfig`),
      workspace.env("GIT_CONFIG_SYSTEM"),
      workspace.env("GIT_CONFIG_GLOBAL"),
      `${configHome}/git/config`,
      `${workspace.env("HOME") || workspace.home}/.gitconfig`,
      repository && `${repository.commonDir}/config`,
      repository && `${repository.gitDir}/config.worktree`,
      repository && `${repository.gitDir}/commondir`,
    ].flatMap((file) => file || []);
  }

  /** Nothing when one of them cannot be named. */
  #filesBehind(settings: readonly ListedSetting[]): string[] | undefined {
    // `..` is left for the system to resolve, since it may follow a link.
    const root = this.#repository?.root ?? "/";
    const files = new Set(this.#usualFiles().map((file) => anchored(root, file)));
    for (const { file, key, value } of settings) {
      const origin = file && anchored(root, file);
      if (origin) files.add(origin);
      if (!/^include(if\..*)?\.path$/.test(key)) continue;
      // Only git knows where `~name/` and `%(prefix)/` lead.
      if (/^(~[^/]|%\(|:\()/.test(value)) return undefined;
      files.add(anchored(dirname(origin ?? root), this.#workspace.expandHome(value)));
    }
    return [...files].some(isLossy) ? undefined : [...files];
  }
}
