import type { Input, Invocation } from "../../shell/invocation.ts";
import { pathOf, type Sources } from "../../shell/output.ts";
import { runOf } from "../../shell/run.ts";
import type { Word } from "../../shell/word.ts";
import type { Change } from "../effect.ts";
import { factsOf } from "../facts.ts";
import { targetsOf, type Whereabouts } from "../targets.ts";
import { hasSecretName } from "../../secrets/files.ts";
import { ENVIRONMENT, secretOutput, variableSecret } from "./outputs.ts";
import { first, type Secret, SECRET_FOLDER, StoredSecrets } from "./stored.ts";

export type { Secret };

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

  noteCopy({ source, target, by }: Change): void {
    const packed = by && factsOf(by).packs?.(runOf(by));
    const secret = source?.path
      ? this.stored.at(source.path)
      : packed && this.inArchive(packed, by);
    if (secret && target.path) this.stored.copies.set(target.path, secret);
  }

  /** The secret among the things being archived. A project's folder may be packed; `~/.ssh` may not. */
  inArchive(operands: readonly Word[], by: Invocation): Secret | undefined {
    return first(operands, (word) => this.inFile(word, by, SECRET_FOLDER.test(word.text)));
  }

  /** The secret in the file that `word` names; with `recursive`, in the folder too. */
  inFile(word: Word, where: Whereabouts, recursive = false): Secret | undefined {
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
      if (named || !(recursive || workspace.disk.entry(path)?.isSymlink)) return named;
    }
    return first(
      targetsOf(word, where, this.sources, true),
      (target) => this.stored.within(target, recursive),
    );
  }

  /** The secret in what an operand names. A project's folder may be sent whole; a dot-folder may not. */
  inUpload(word: Word, where: Whereabouts): Secret | undefined {
    return this.inFile(word, where, /(^|\/)\.\w+\/?$/.test(word.text));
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
