import { dirname } from "@std/path";
import { isBeneath, seenFrom } from "../../base/paths.ts";
import { type Certainty, credentialsIn } from "../../secrets/credentials.ts";
import {
  hasSecretName,
  isConfigFile,
  isEnvFile,
  isSecretFile,
  isTestFixture,
} from "../../secrets/files.ts";
import { possibleSecrets, type WalkLimits } from "../../secrets/walk.ts";
import { trackingOf } from "../../git/tracking.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Disclose, Target } from "../effect.ts";
import { reaches } from "../targets.ts";

export interface SecretLine {
  readonly text: string;
  readonly isSecret: boolean;
}

/** A secret on its way somewhere. */
export type Secret = Pick<Disclose, "what" | "path" | "variable" | "instead"> & {
  readonly isEnvironment?: boolean;
  /** It is a file that is there to hold secrets, and not settings with one among them. */
  readonly isAllSecret?: boolean;
  /** The text that it is in, for as long as that is passed on in whole lines. */
  readonly lines?: () => readonly SecretLine[] | undefined;
};

type Narrow = (secret: Secret) => Secret | undefined;

/** Sending a folder is slow anyway, so it can be looked into at length. */
const THOROUGH: WalkLimits = { entries: 20_000, folders: 2000, configs: 200, configDepth: 4 };
const QUICK: WalkLimits = { entries: 1000, folders: 64, configs: 8, configDepth: 1 };

/** A larger file is data, whatever its ending. */
export const MAX_CONFIG_BYTES = 256 * 1024;

/** A blank line, a comment in words, a section's name, or a name with no value. */
const SAYS_NOTHING = /^\s*(#[^=:]*|\[[\w .-]+\]|(export )?\w+=(""|'')?|[[\]{},]*)\s*$/;

export function first<Item, Result>(
  items: readonly Item[],
  find: (item: Item) => Result | undefined,
): Result | undefined {
  for (const item of items) {
    const found = find(item);
    if (found) return found;
  }
}

function linesOf(text: string, isSecret: (line: string) => boolean): SecretLine[] {
  return text.split(/\r?\n/).map((line) => ({ text: line, isSecret: isSecret(line) }));
}

/** The files that hold secrets: those on disk, and the copies that a line makes of them. */
export class StoredSecrets {
  readonly copies = new Map<string, () => Secret | undefined>();

  constructor(readonly workspace: Workspace) {}

  noteCopy(source: string, copy: string): void {
    // The source may itself be a copy, which the line goes on to delete.
    const earlier = this.copies.get(source);
    if (!earlier && !this.workspace.disk.exists(source)) return;
    this.copies.set(copy, () => this.at(source) ?? earlier?.());
  }

  forgetCopies(deleted: Target, recursive: boolean): void {
    const isOneFile = !recursive && !deleted.select;
    for (const copy of isOneFile ? [deleted.path!] : this.copies.keys()) {
      if (reaches(deleted, recursive, copy)) this.copies.delete(copy);
    }
  }

  /**
   * The secret in a file, or what `narrow` leaves of it. That comes first, since it usually leaves
   * nothing, and then git need not be asked about the file.
   */
  at(path: string, narrow: Narrow = (secret) => secret): Secret | undefined {
    const stored = this.#onDisk(path);
    const secret = stored ?? this.#copiedTo(path);
    const narrowed = secret && narrow(secret);
    return narrowed && stored && this.#isShared(path, stored) ? undefined : narrowed;
  }

  /** As `at`, for a file that leaves the machine. One that was named is read, whatever its kind. */
  sentFrom(path: string, wasNamed: boolean): Secret | undefined {
    return this.at(path) ?? (wasNamed ? this.#credentialIn(path, "live") : undefined);
  }

  #copiedTo(path: string): Secret | undefined {
    const find = this.copies.get(path);
    if (!find) return undefined;
    // An archive may be written into the folder that it packs, and two files may be swapped.
    this.copies.delete(path);
    const secret = find();
    this.copies.set(path, () => secret);
    return secret;
  }

  #onDisk(path: string): Secret | undefined {
    const { workspace } = this;
    if (!isSecretFile(workspace.disk, path)) {
      return isConfigFile(path) ? this.#credentialIn(path, "likely") : undefined;
    }
    const lines = (): SecretLine[] | undefined => {
      const text = workspace.disk.text(path, MAX_CONFIG_BYTES);
      return text === undefined ? undefined : linesOf(text, (line) => !SAYS_NOTHING.test(line));
    };
    return { what: `the secrets in ${workspace.shown(path)}`, path, lines, isAllSecret: true };
  }

  /** Whether it is committed on purpose: a config file, a test's key, or an env file of settings. */
  #isShared(path: string, { isAllSecret }: Secret): boolean {
    const { workspace } = this;
    if (!isAllSecret) return /^(un)?changed$/.test(trackingOf(path, workspace));
    const repository = workspace.repositoryAt(dirname(path));
    if (!repository) return false;
    const text = isEnvFile(path) ? workspace.disk.text(path, MAX_CONFIG_BYTES) : undefined;
    const isHarmless = text === undefined
      ? isTestFixture(seenFrom(repository.root, path))
      : credentialsIn(text, "possible").length === 0;
    return isHarmless && trackingOf(path, workspace) === "unchanged";
  }

  #credentialIn(path: string, certainty: Certainty): Secret | undefined {
    const text = this.workspace.disk.text(path, MAX_CONFIG_BYTES);
    const spans = text === undefined ? [] : credentialsIn(text, certainty);
    if (text === undefined || spans.length === 0) return undefined;
    const lines = (): SecretLine[] => {
      const pieces = spans.flatMap(({ start, end }) => text.slice(start, end).match(/.+/g) ?? []);
      return linesOf(text, (line) => pieces.some((piece) => line.includes(piece)));
    };
    return { what: `a credential in ${this.workspace.shown(path)}`, path, lines };
  }

  /** The files of a target that may hold secrets; with `recursive`, those in its folders too. */
  filesOf(target: Target, recursive: boolean, limits = THOROUGH): string[] {
    const { path, select, state } = target;
    if (path === undefined) return [];
    const { disk } = this.workspace;
    if (!(recursive || select) || state || disk.stat(path)?.isFile) return [path];
    const copies = [...this.copies.keys()].filter((copy) => isBeneath(copy, path));
    if (!disk.isFolder(path) && copies.length === 0) return [path];
    return [...possibleSecrets(disk, path, limits), ...copies]
      .filter((file) => reaches(target, recursive, file));
  }

  /** As `filesOf`, at a cost that an everyday command can bear. */
  nearFilesOf(target: Target, recursive: boolean): string[] {
    return this.filesOf(target, recursive, QUICK);
  }

  /** The first secret that a target stands for. */
  within(target: Target): Secret | undefined {
    const { path, shown } = target;
    if (path !== undefined) return first(this.nearFilesOf(target, false), (file) => this.at(file));
    return hasSecretName(shown) ? { what: `the secrets in ${shown}` } : undefined;
  }
}
