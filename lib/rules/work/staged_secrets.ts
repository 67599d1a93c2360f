// Which of the files that a line stages or commits hold a secret that history does not have yet.

import { basename, dirname } from "@std/path";
import { whenReady } from "../../base/deferred.ts";
import { childOf, seenFrom } from "../../base/paths.ts";
import { positionOf } from "../../base/text.ts";
import type { VcsStep } from "../../effects/effect.ts";
import { SecretFlow } from "../../effects/secrets/flow.ts";
import { credentialsIn } from "../../secrets/credentials.ts";
import {
  hasSecretName,
  isEnvFile,
  isMarkedHarmless,
  isSecretFile,
  isTestFixture,
} from "../../secrets/files.ts";
import { isSecretName } from "../../secrets/names.ts";
import { textOf } from "../../shell/output.ts";
import { literal } from "../../shell/word.ts";
import { git } from "../../git/git.ts";
import type { Repository } from "../../workspace/repository.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Call } from "../call.ts";
import { type StagedFile, stagedFiles } from "./staging.ts";

export interface StagedSecret {
  readonly file: StagedFile;
  /** Completes "This would commit ...", and never quotes the secret. */
  readonly what: string;
}

const MAX_FILE_BYTES = 1024 * 1024;
/** Past this much text, or this many files, files are judged by name alone. */
const MAX_SCANNED_BYTES = 4 * 1024 * 1024;
const MAX_OPENED_FILES = 500;

/** Full of random text, and written by a tool. */
const GENERATED = /[.-]lock(\.\w+)?$|\.(min\.\w+|map|svg|sum|snap)$|(^|\/)(vendor|node_modules)\//;
/** A template's variable, or a value that sops, Ansible or a cluster's operator has encrypted. */
const HOLDS_NO_PLAIN_SECRET = /\{\{|ENC\[|\$ANSIBLE_VAULT|kind: (Sealed|External)Secret/;
/** By convention these are one machine's, where `.env.development` holds a project's defaults. */
const PRIVATE_ENV_FILE = /^\.env$|local|prod|backup|bak/;

function isExempt(name: string): boolean {
  return isTestFixture(name) || GENERATED.test(name);
}

/** Whether a new file with a secret's name is what its name says. */
export function isNewSecretsFile(name: string, text: string): boolean {
  if (!isEnvFile(name)) {
    return basename(name) !== "debug.keystore" && !HOLDS_NO_PLAIN_SECRET.test(text);
  }
  const assigned = [...text.matchAll(/^(?:export )?(\w+)=["']?[^\s"'$]/gm)];
  return credentialsIn(text, "possible").length > 0 ||
    (PRIVATE_ENV_FILE.test(basename(name)) && assigned.some(([, name]) => isSecretName(name!)));
}

/** The lines of `text` that hold a credential, each with a piece by which history may know it. */
export function credentialLines(name: string, text: string): { start: number; piece: string }[] {
  if (isExempt(name) || text.includes("\0")) return [];
  return credentialsIn(text, hasSecretName(name) ? "likely" : "live").map(({ start, end }) => {
    // Private keys of one kind all start alike.
    const pieces = text.slice(start, end).match(/\S{16,}/g) ?? [text.slice(start, end)];
    return { start, piece: pieces[Math.floor(pieces.length / 2)]! };
  });
}

/** Those of `pieces` that no file in HEAD, or in what is being merged, holds. */
async function newPieces(
  pieces: readonly string[],
  name: string,
  repository: Repository,
  workspace: Workspace,
): Promise<readonly string[]> {
  const isMerging = workspace.disk.exists(`${repository.gitDir}/MERGE_HEAD`);
  const revisions = isMerging ? ["HEAD", "MERGE_HEAD"] : ["HEAD"];
  let unknown = pieces;
  // The file's own past nearly always answers, and is far quicker to search.
  for (const pathspecs of [[`:(literal)${name}`], []]) {
    if (unknown.length === 0) break;
    // On stdin, since any user can read a process's arguments.
    const args = ["grep", "-IFh", "--no-color", "-f", "-", ...revisions, "--", ...pathspecs];
    const found = await git(workspace, repository, args, { stdin: unknown.join("\n") }) ?? "";
    unknown = unknown.filter((piece) => !found.includes(piece));
  }
  return unknown;
}

class Inspection {
  #scannedBytes = 0;

  constructor(readonly call: Call, readonly step: VcsStep) {}

  /** From the root of its repository. */
  #nameOf({ path }: StagedFile): string {
    return seenFrom(this.step.repository?.root ?? this.call.workspace.root, path);
  }

  async #contentOf(file: StagedFile): Promise<string> {
    const { call, call: { workspace, line }, step: { repository } } = this;
    const { path, takenBy, unstaged } = file;
    if (this.#scannedBytes > MAX_SCANNED_BYTES && !hasSecretName(path)) return "";
    let text: string | undefined;
    if (!takenBy && unstaged && repository) {
      text = await git(workspace, repository, ["cat-file", "blob", `:0:${this.#nameOf(file)}`]);
    } else if (line.written.has(path)) {
      text = await whenReady(() => textOf({ kind: "file", word: literal(path), cwd: "/" }, call));
    }
    // Git stores a link, and not what it leads to.
    if (!workspace.disk.entry(path)?.isSymlink) text ??= workspace.disk.text(path, MAX_FILE_BYTES);
    this.#scannedBytes += text?.length ?? 0;
    return text ?? "";
  }

  /** The secrets file that the line copies to `path`, or that lies near it with the same text. */
  #originalOf(path: string, text: string): string | undefined {
    const { call, call: { workspace, workspace: { disk } } } = this;
    const flow = new SecretFlow(call);
    const changes = call.effectsOf("change");
    if (changes.some(({ target }) => target.path === path)) {
      for (const change of changes) flow.noteChange(change);
      const secret = flow.inFile(literal(path), { cwd: "/", place: "here" });
      if (secret?.isAllSecret) return secret.path;
    }
    // An env file often starts as a copy of its template.
    if (text === "" || isMarkedHarmless(basename(path))) return undefined;
    const secretsIn = (folder: string): string[] =>
      workspace.memo(
        `secrets-in:${folder}`,
        () => disk.list(folder).map(({ name }) => childOf(folder, name)).filter(hasSecretName),
      );
    return [workspace.root, dirname(path)].flatMap(secretsIn).find((other) =>
      other !== path && disk.text(other) === text && flow.stored.at(other)
    );
  }

  /** What a new file is, when all of it is secret. */
  #asWhole(file: StagedFile, text: string): string | undefined {
    const { workspace, workspace: { disk } } = this.call;
    const { path } = file;
    const name = this.#nameOf(file);
    if (!(file.untracked || file.added) || disk.entry(path)?.isSymlink) return undefined;
    const isNamed = disk.exists(path)
      ? isSecretFile(disk, path)
      : text !== "" && hasSecretName(path);
    if (isNamed && isNewSecretsFile(name, text)) {
      return `the secrets in ${workspace.shown(path)}`;
    }
    const original = isNamed ? undefined : this.#originalOf(path, text);
    return original && `${workspace.shown(path)}, a copy of ${workspace.shown(original)}`;
  }

  /** Whether HEAD has this very text under some name, as after a move. */
  async #isInHistory(file: StagedFile, text: string): Promise<boolean> {
    const { repository } = this.step;
    const lines = text.split(/\r?\n/).filter((line) => line.trim() !== "");
    if (!repository || lines.length === 0 || text.includes("\0")) return false;
    const unknown = await newPieces(lines, this.#nameOf(file), repository, this.call.workspace);
    return unknown.length === 0;
  }

  async secretIn(file: StagedFile): Promise<string | undefined> {
    const { call: { workspace }, step: { repository } } = this;
    const name = this.#nameOf(file);
    const text = await this.#contentOf(file);
    const whole = await whenReady(() => this.#asWhole(file, text));
    if (whole) return await this.#isInHistory(file, text) ? undefined : whole;
    const found = await whenReady(() => credentialLines(name, text));
    const pieces = found.map(({ piece }) => piece);
    const added = new Set(
      repository ? await newPieces(pieces, name, repository, workspace) : pieces,
    );
    const credential = found.find(({ piece }) => added.has(piece));
    if (!credential) return undefined;
    const { line } = positionOf(text, credential.start);
    return `a credential in ${workspace.shown(file.path)}:${line}`;
  }
}

/** The secrets that `last`, and the steps before it, would stage or commit. */
export async function stagedSecrets(last: VcsStep, call: Call): Promise<StagedSecret[]> {
  const inspection = new Inspection(call, last);
  const secrets: StagedSecret[] = [];
  const files = await stagedFiles(last, call);
  const root = last.repository?.root ?? call.workspace.root;
  const worthOpening = files.filter(({ path }) => !isExempt(seenFrom(root, path)));
  const opened = worthOpening.filter(({ path }, at) =>
    at < MAX_OPENED_FILES || hasSecretName(path)
  );
  for (const file of opened) {
    call.workspace.checkDeadline();
    if (call.isExcepted((file.takenBy ?? last).by, file.path)) continue;
    const what = await inspection.secretIn(file);
    if (what) secrets.push({ file, what });
  }
  return secrets;
}
