import { fnmatchMatcher, type Matcher } from "../../base/glob.ts";
import { seenFrom } from "../../base/paths.ts";
import type { Input, Invocation } from "../../shell/invocation.ts";
import { pathOf, type Sources, textOf } from "../../shell/output.ts";
import { runOf } from "../../shell/run.ts";
import type { Word } from "../../shell/word.ts";
import type { Change } from "../effect.ts";
import { factsOf } from "../facts.ts";
import { targetsOf, type Whereabouts } from "../targets.ts";
import { hasSecretName } from "../../secrets/files.ts";
import { ENVIRONMENT, secretOutput, variableSecret } from "./outputs.ts";
import { first, type Secret, StoredSecrets } from "./stored.ts";

export type { Secret };

/** Files and folders that are packed into an archive, or sent somewhere. */
export interface Parcel {
  readonly paths: readonly Word[];
  /** Globs of what is left out. */
  readonly excludes?: readonly string[];
  /** Files that list more such globs. */
  readonly excludeFiles?: readonly Word[];
  /** Where the paths are from, when that is not the current folder. */
  readonly folder?: Word;
}

/** Archivers and sync tools differ in where a glob is anchored, so here it may match any run of names. */
function exclusionMatcher(globs: readonly string[]): Matcher {
  const matchers = globs.map((glob) => fnmatchMatcher(glob.replace(/^(\.|\*\*)?\/|\/$/g, "")));
  return (path) => {
    const names = path.split("/").filter((name) => name !== "" && name !== ".");
    const runs = names.flatMap((_, start) =>
      names.slice(start).map((_, length) => names.slice(start, start + length + 1).join("/"))
    );
    return [path, ...runs].some((run) => matchers.some((matches) => matches(run)));
  };
}

const MAX_DEPTH = 48;
const MAX_CHOICES_FOLLOWED = 8;

/** Follows secrets through the pipes, substitutions and files of one line. */
export class SecretFlow {
  readonly stored: StoredSecrets;
  readonly #outputs = new Map<Invocation, Secret | undefined>();
  readonly #choices = new Map<unknown, Secret | undefined>();
  #depth = 0;

  constructor(readonly sources: Sources) {
    this.stored = new StoredSecrets(sources.workspace);
  }

  /** Keeps up with the copies of secrets that a change makes or deletes. */
  noteChange({ how, source, target, recursive, by }: Change): void {
    const { stored } = this;
    const { path } = target;
    if (!path) return;
    if (how === "delete") return stored.forgetCopies(target, recursive);
    const packed = by && factsOf(by).packs?.(runOf(by));
    if (source?.path) {
      const isExcluded = packed && this.#exclusionsOf(packed, by);
      for (const file of stored.nearFilesOf(source, true)) {
        const inner = file.slice(source.path.length);
        if (!isExcluded?.(`${source.shown}${inner}`)) stored.noteCopy(file, path + inner);
      }
    } else if (packed) {
      // Most archives are never read again, so they are looked into only when one is.
      stored.copies.set(path, () => this.inParcel(packed, by));
    }
  }

  #exclusionsOf({ excludes = [], excludeFiles = [] }: Parcel, by: Invocation): Matcher {
    const listed = excludeFiles.flatMap((word) =>
      textOf({ kind: "file", word, cwd: by.cwd }, this.sources)?.split(/\r?\n/) ?? []
    );
    return exclusionMatcher([...excludes, ...listed]);
  }

  /** The secret in files and folders that are packed or sent whole. */
  inParcel(parcel: Parcel, by: Invocation): Secret | undefined {
    const { paths, folder } = parcel;
    const where = folder ? { ...by, cwd: pathOf(folder, by.cwd) } : by;
    const isExcluded = this.#exclusionsOf(parcel, by);
    return first(paths, (word) =>
      first(targetsOf(word, where, this.sources, true), (target) => {
        if (target.path === undefined) return undefined;
        const isKept = (path: string): boolean =>
          !isExcluded(`${word.text}/${seenFrom(target.path!, path)}`.replace(/\/\.$/, ""));
        const files = this.stored.filesOf(target, true).filter(isKept);
        return first(files, (path) => this.stored.sentFrom(path, path === target.path));
      }) ?? (isExcluded(word.text) || word.glob ? undefined : this.inFile(word, where)));
  }

  /** The secret in the file that `word` names. */
  inFile(word: Word, where: Whereabouts): Secret | undefined {
    const { line, workspace } = this.sources;
    const path = pathOf(word, where.cwd);
    const written = path && line.written.get(path);
    if (written && !hasSecretName(path)) {
      return this.inInput({ kind: "stream", stream: written }, where);
    }
    if (path?.startsWith("/proc/")) return hasSecretName(path) ? ENVIRONMENT : undefined;
    // Scripts keep settings of their own in files named `.env`, at paths that they work out.
    if (!word.known && where.script !== undefined) return undefined;
    if (path && !word.glob && where.place === "here") {
      const named = this.stored.at(path);
      if (named || workspace.disk.real(path) === path) return named;
    }
    return first(
      targetsOf(word, where, this.sources, true),
      (target) => this.stored.within(target),
    );
  }

  /** The secret in a file or a folder that is sent away. */
  inUpload(word: Word, by: Invocation): Secret | undefined {
    return this.inParcel({ paths: [word] }, by);
  }

  inWord({ origins }: Word, where: Whereabouts): Secret | undefined {
    return first(origins, (origin) => {
      if (origin.kind === "variable") return variableSecret(origin.name);
      if (origin.kind === "output") return this.inInput(origin.input, where);
      if (origin.kind !== "choice") return undefined;
      const inValue = (value: string): Secret | undefined =>
        this.inWord(this.sources.line.holes.word(value), where);
      return this.#once(
        this.#choices,
        origin,
        () => first(origin.values.slice(0, MAX_CHOICES_FOLLOWED), inValue),
      );
    });
  }

  inInput(input: Input, where: Whereabouts): Secret | undefined {
    if (input.kind === "file") {
      return this.inFile(input.word, { cwd: input.cwd, place: where.place, script: where.script });
    }
    if (input.kind === "text") return this.inWord(input.word, where);
    return input.kind === "stream"
      ? first(input.stream.writers, (writer) => this.printedBy(writer))
      : undefined;
  }

  /** The secret that an invocation writes to its stdout, if any. */
  printedBy(invocation: Invocation): Secret | undefined {
    return invocation.wraps
      ? undefined
      : this.#once(this.#outputs, invocation, () => secretOutput(invocation, this));
  }

  /** An answer that is still being worked out counts as none, which ends a cycle. */
  #once<Key>(
    answers: Map<Key, Secret | undefined>,
    key: Key,
    find: () => Secret | undefined,
  ): Secret | undefined {
    if (answers.has(key) || this.#depth > MAX_DEPTH) return answers.get(key);
    answers.set(key, undefined);
    this.#depth++;
    const secret = find();
    this.#depth--;
    answers.set(key, secret);
    return secret;
  }
}
