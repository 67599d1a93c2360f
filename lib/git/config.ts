// Git's settings, as git itself lists them.

import { decode } from "../base/bytes.ts";
import { Deferred } from "../base/deferred.ts";
import { remember } from "../base/memo.ts";
import { ConfigCache, isInCachedSection, type ListedSetting } from "./config_cache.ts";
import { type GitOptions, runGit } from "./process.ts";
import type { Repository } from "../workspace/repository.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** A value as git reads a boolean: `yes`, `on` and any number but 0 are true as well. */
export function gitBoolean(value: string): boolean {
  return /^(true|yes|on)$/i.test(value) || Math.abs(parseInt(value)) > 0;
}

/** Git ignores case in a key's section and name, but not in the subsection between them. */
export function canonicalKey(key: string): string {
  return key.replace(/^[^.]*|[^.]*$/g, (part) => part.toLowerCase());
}

/** Each key's values in git's order, or `null` where they are not at hand. */
type Values = ReadonlyMap<string, readonly string[] | null>;

/** The settings of one repository, by dotted key. */
export class GitConfig {
  readonly #values: Values;
  readonly #complete: Deferred<GitConfig> | undefined;

  /** `complete` is given when `values` is only the part that was cached. */
  constructor(values: Values, complete?: Deferred<GitConfig>) {
    this.#values = values;
    this.#complete = complete;
  }

  /** Every value of a key that may be set many times. */
  all(key: string): readonly string[] {
    const canonical = canonicalKey(key);
    const values = this.#values.get(canonical);
    const isAtHand = values !== null && isInCachedSection(canonical);
    return this.#complete && !isAtHand ? this.#complete.get().all(key) : values ?? [];
  }

  /** The value that wins. A key that is written without one is "true". */
  get(key: string): string | undefined {
    return this.all(key).at(-1);
  }

  /** Nothing when the key is not set. */
  boolean(key: string): boolean | undefined {
    const value = this.get(key);
    return value === undefined ? undefined : gitBoolean(value);
  }

  /** The names within a section: `origin`, of `remote.origin.url`, for "remote". */
  subsections(section: string): string[] {
    const prefix = `${section}.`;
    if (this.#complete && !isInCachedSection(prefix)) {
      return this.#complete.get().subsections(section);
    }
    const names = [...this.#values.keys()]
      .filter((key) => key.startsWith(prefix) && key.lastIndexOf(".") >= prefix.length)
      .map((key) => key.slice(prefix.length, key.lastIndexOf(".")));
    return [...new Set(names)];
  }
}

async function listSettings(
  workspace: Workspace,
  repository: Repository | undefined,
  options: GitOptions,
): Promise<ListedSetting[] | undefined> {
  const args = ["config", "--list", "--show-origin", "-z"];
  const result = await runGit(workspace, repository, args, options);
  if (!result?.success) return undefined;
  const records = decode(result.stdout).matchAll(/([^\0]*)\0([^\0\n]*)(?:\n([^\0]*))?\0/g);
  return Array.from(records, ([, origin = "", key = "", value = "true"]) => ({
    file: origin.startsWith("file:") ? origin.slice("file:".length) : undefined,
    key,
    value,
  }));
}

function configOf(settings: readonly ListedSetting[]): GitConfig {
  const values = new Map<string, string[]>();
  for (const { key, value } of settings) remember(values, key, () => []).push(value);
  return new GitConfig(values);
}

/** The settings that git reads now, past the cache. Nothing when git cannot say. */
export async function askForConfig(
  workspace: Workspace,
  repository: Repository | undefined,
  options: GitOptions = {},
): Promise<GitConfig | undefined> {
  const settings = await listSettings(workspace, repository, options);
  return settings && configOf(settings);
}

/** The cached settings if they are still good, and git's own answer for when they are not. */
function sourcesOf(
  workspace: Workspace,
  repository: Repository | undefined,
  timeoutMs?: number,
): { cached: GitConfig | undefined; listed: Deferred<GitConfig | undefined> } {
  return workspace.memo(`git-config:${repository?.gitDir}`, () => {
    const cache = new ConfigCache(workspace, repository);
    const values = cache.read();
    const listed = new Deferred(async () => {
      const askedAt = Date.now();
      const settings = await listSettings(workspace, repository, { timeoutMs });
      if (settings && !values) cache.write(settings, askedAt);
      return settings && configOf(settings);
    });
    const complete = new Deferred(async () => await listed.load() ?? configOf([]));
    return { cached: values && new GitConfig(values, complete), listed };
  });
}

/**
 * The settings in force in a repository, or outside any; none when git cannot say.
 * This and the methods of its result may wait for git, so they are for code under `whenReady`.
 */
export function gitConfig(workspace: Workspace, repository: Repository | undefined): GitConfig {
  const { cached, listed } = sourcesOf(workspace, repository);
  return cached ?? listed.get() ?? configOf([]);
}

/**
 * As `gitConfig`, for asynchronous code, and nothing when git cannot say. Booleans, single words
 * and the subsections of the cached sections can then be read without waiting.
 */
export async function loadGitConfig(
  workspace: Workspace,
  repository: Repository | undefined,
  timeoutMs?: number,
): Promise<GitConfig | undefined> {
  const { cached, listed } = sourcesOf(workspace, repository, timeoutMs);
  return cached ?? await listed.load();
}
