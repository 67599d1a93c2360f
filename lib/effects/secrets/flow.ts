import { basename } from "@std/path";
import { childOf } from "../../base/paths.ts";
import { gitCommand } from "../../shell/git_command.ts";
import type { Input, Invocation } from "../../shell/invocation.ts";
import { Options } from "../../shell/options.ts";
import { inputNamed, pathOf, type Sources } from "../../shell/output.ts";
import { textsOf, type Word } from "../../shell/word.ts";
import type { Change, Disclose, Target } from "../effect.ts";
import { tarOptions } from "../files/archives.ts";
import { type Reading, readingOf } from "../readers.ts";
import { patternMatcher, type Search, searchOf } from "../search.ts";
import { reaches, targetsOf, type Whereabouts } from "../targets.ts";
import { hasSecretName, isSecretFile } from "./files.ts";
import { isSecretName, seeksSecrets } from "./names.ts";
import { printsCredential } from "./printers.ts";
import { hidesValues } from "./redaction.ts";

/** A secret on its way somewhere. */
export type Secret = Pick<Disclose, "what" | "path" | "variable"> & {
  readonly isEnvironment?: boolean;
};

const MAX_DEPTH = 48;
const SEARCHED_ENTRIES = 3000;
const SECRET_FOLDER = /(^|\/)\.(ssh|aws|gnupg|kube|docker)\/?$/;
const ENVIRONMENT: Secret = {
  what: "the whole environment, with any keys in it,",
  isEnvironment: true,
};

function first<Item, Result>(
  items: readonly Item[],
  find: (item: Item) => Result | undefined,
): Result | undefined {
  for (const item of items) {
    const found = find(item);
    if (found) return found;
  }
}

/** Follows secrets through the pipes, substitutions and files of one line. */
export class SecretFlow {
  /** The files that the line copies a secret to. */
  readonly #copies = new Map<string, Secret>();
  readonly #outputs = new Map<Invocation, Secret | undefined>();
  #depth = 0;

  constructor(readonly sources: Sources) {}

  noteCopy({ source, target, by }: Change): void {
    const packed = by?.program === "tar"
      ? tarOptions(by).operands
      : by?.program === "zip"
      ? by.args
      : [];
    const secret = source?.path ? this.#atPath(source.path) : by && this.#packed(packed, by);
    if (secret && target.path) this.#copies.set(target.path, secret);
  }

  #packed(operands: readonly Word[], by: Invocation): Secret | undefined {
    return first(operands, (word) => this.inFile(word, by, SECRET_FOLDER.test(word.text)));
  }

  #atPath(path: string): Secret | undefined {
    const { workspace } = this.sources;
    return isSecretFile(workspace.disk, path)
      ? { what: `the secrets in ${workspace.shown(path)}`, path }
      : this.#copies.get(path);
  }

  #beneath(folder: string, wanted: (path: string) => boolean): Secret | undefined {
    const enters = (name: string): boolean =>
      !/^(node_modules|\.git|\.?venv|target|vendor|dist|\.cache|Library)$/.test(name);
    const { paths } = this.sources.workspace.disk.files(folder, SEARCHED_ENTRIES, enters);
    return first(
      paths.filter((path) => hasSecretName(path) && wanted(path)),
      (path) => this.#atPath(path),
    );
  }

  #inTarget(target: Target, recursive: boolean): Secret | undefined {
    const { path, select, shown } = target;
    if (path === undefined) {
      return hasSecretName(shown) ? { what: `the secrets in ${shown}` } : undefined;
    }
    // A listing is walked only when it could select a secret at all.
    const mayHoldSecret = !select || SECRET_FOLDER.test(path) ||
      [".env", ".env.local", "a/.env", "a/a.pem", "a/id_rsa", "a/id_ed25519", "a/credentials"].some(
        (name) => select(childOf(path, name), false),
      );
    const isWalked = (recursive || select) && mayHoldSecret && !target.state &&
      this.sources.workspace.disk.isFolder(path);
    return isWalked
      ? this.#beneath(path, (file) => reaches(target, recursive, file))
      : this.#atPath(path);
  }

  /** The secret in the file that `word` names; with `recursive`, in the folder too. */
  inFile(word: Word, where: Whereabouts, recursive = false): Secret | undefined {
    const path = pathOf(word, where.cwd);
    const written = path && this.sources.line.written.get(path);
    if (written && !hasSecretName(path)) {
      return this.inInput({ kind: "stream", stream: written }, where);
    }
    // Scripts keep settings of their own in files named `.env`, at paths that they work out.
    if (!word.known && where.script !== undefined) return undefined;
    // Most operands are plainly no secret, and cost no look at the disk.
    const isPlain = word.known && !word.glob && !recursive && this.#copies.size === 0;
    if (isPlain && !hasSecretName(path ?? word.text)) return undefined;
    if (path?.startsWith("/proc/")) return hasSecretName(path) ? ENVIRONMENT : undefined;
    return (path && !word.glob && where.place === "here" && this.#atPath(path)) ||
      first(
        targetsOf(word, where, this.sources, true),
        (target) => this.#inTarget(target, recursive),
      );
  }

  inWord({ origins }: Word, where: Whereabouts): Secret | undefined {
    return first(origins, (origin) => {
      if (origin.kind === "variable") return this.#variable(origin.name);
      if (origin.kind === "choice") {
        return first(
          origin.values.slice(0, 8),
          (value) => this.#nested(() => this.inWord(this.sources.line.holes.word(value), where)),
        );
      }
      return origin.kind === "output" ? this.inInput(origin.input, where) : undefined;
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

  #variable(name: string): Secret | undefined {
    return isSecretName(name) ? { what: `the value of ${name}`, variable: name } : undefined;
  }

  #nested(find: () => Secret | undefined): Secret | undefined {
    if (this.#depth > MAX_DEPTH) return undefined;
    this.#depth++;
    const secret = find();
    this.#depth--;
    return secret;
  }

  /** The secret that an invocation writes to its stdout, if any. */
  printedBy(invocation: Invocation): Secret | undefined {
    if (!this.#outputs.has(invocation)) {
      this.#outputs.set(invocation, undefined);
      if (!invocation.wraps) {
        this.#outputs.set(
          invocation,
          this.#nested(() => this.#output(invocation)),
        );
      }
    }
    return this.#outputs.get(invocation);
  }

  #searched(search: Search, reading: Reading, by: Invocation): Secret | undefined {
    const patterns = textsOf(search.patterns);
    const { workspace, line } = this.sources;
    const isNamed = (input: Input): boolean =>
      input.kind !== "file" || (input.word.known && !/^\*|\/\*/.test(input.word.glob ?? ""));
    const direct = first(reading.inputs.filter(isNamed), (input) => this.inInput(input, by));
    if (direct?.isEnvironment && !search.options.has("invert-match")) {
      const matches = patternMatcher(search);
      const isHit = (name: string): boolean =>
        isSecretName(name) && (matches?.(`${name}=`) ?? true);
      return patterns.some((pattern) => seeksSecrets(pattern, true)) ||
          Object.keys(workspace.environment()).some(isHit)
        ? direct
        : undefined;
    }
    if (direct) return direct;

    // A search through many files prints a secret only when that is what it looks for.
    const roots = search.paths.length === 0 && search.recursive
      ? [line.holes.word(".")]
      : search.paths;
    const isAfterSecrets = patterns.some((pattern) =>
      seeksSecrets(pattern, false) || /^(\.\*?|\^|=|)$/.test(pattern)
    );
    return first(roots, (root) => {
      const isStore = SECRET_FOLDER.test(root.text.replace(/\/\*$/, ""));
      if (!isAfterSecrets && !isStore) return undefined;
      return first(targetsOf(root, by, this.sources, true), (target) => {
        const select = (path: string, isFolder: boolean): boolean =>
          !isFolder && (isStore || search.covers(path));
        return this.#inTarget(
          search.recursive && !target.select ? { ...target, select } : target,
          false,
        );
      });
    });
  }

  #output(by: Invocation): Secret | undefined {
    const { program, args } = by;
    const reading = readingOf(by);
    if (reading) {
      if (!reading.echoes || reading.options.has("output")) return undefined;
      const search = searchOf(by);
      const secret = search
        ? this.#searched(search, reading, by)
        : first(reading.inputs, (input) => this.inInput(input, by));
      return secret && hidesValues(program, reading) ? undefined : secret;
    }
    switch (program) {
      case "echo":
      case "printf":
        return args[0]?.text === "-v" ? undefined : first(args, (arg) => this.inWord(arg, by));
      case "set":
        return args.length === 0 && by.place !== "throwaway" ? ENVIRONMENT : undefined;
      case "env":
      case "printenv":
      case "export":
      case "declare":
      case "typeset": {
        const options = new Options(args, "u=");
        const { operands } = options;
        if (
          by.place === "throwaway" || options.names.some((name) => !/^(p|x|0|null)$/.test(name)) ||
          options.dashes !== undefined
        ) return undefined;
        if (operands.length === 0 || program === "env") return ENVIRONMENT;
        return program === "printenv" || options.has("p")
          ? first(textsOf(operands), (name) => this.#variable(name))
          : undefined;
      }
      case "tar": {
        const options = tarOptions(by);
        const streams = options.has("create") && (options.value("file")?.text ?? "-") === "-";
        return streams ? this.#packed(options.operands, by) : undefined;
      }
      case "dd": {
        const input = args.find(({ text }) => text.startsWith("if="));
        return input && !args.some(({ text }) => /^of=(?!\/dev\/(stdout|tty))/.test(text))
          ? this.inFile(this.sources.line.holes.word(input.text.slice(3)), by)
          : undefined;
      }
      case "cp":
        return /^\/dev\/(stdout|stderr|tty|fd\/1)$/.test(args.at(-1)?.text ?? "")
          ? first(args.slice(0, -1), (word) => this.inFile(word, by))
          : undefined;
      case "openssl": {
        const options = new Options(args, "in= out=", { singleDash: true });
        const hides = options.has("out", "pubout") ||
          (options.has("noout") && !options.has("text")) ||
          !/^(rsa|ec|pkey|pkcs\d+|base64|enc)$/.test(args[0]?.text ?? "");
        const file = options.value("in");
        return hides ? undefined : this.inInput(file ? inputNamed(file, by) : by.stdin, by);
      }
      case "git": {
        const { subcommand, args: rest } = gitCommand(by);
        if (rest.some(({ text }) => text === "--no-index")) {
          return first(rest, (word) => this.inFile(word, by));
        }
        const blob = /^(show|cat-file)$/.test(subcommand)
          ? rest.find(({ text }) => text.includes(":") && hasSecretName(text.replace(/^.*:/, "")))
          : undefined;
        if (blob) return { what: `the secrets in ${basename(blob.text)}` };
      }
    }
    return printsCredential(by) ? { what: `a credential from \`${program}\`` } : undefined;
  }
}
