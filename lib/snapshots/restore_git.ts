// The steps of an undo that go through git. These are the only writes that magus makes to a
// repository, and each only adds: a blob, an index entry, or a ref that is not there.

import { seenFrom } from "../base/paths.ts";
import { onWindows } from "../base/platform.ts";
import { git, gitBytes } from "../git/git.ts";
import { LINK_MODE } from "../git/index_file.ts";
import type { Repository } from "../workspace/repository.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { savedBytes } from "./contents.ts";
import { afresh, objectSizes, PATIENT, readBlobs } from "./git_objects.ts";
import { STASH_REF } from "./refs.ts";
import type { FileWriter } from "./restore_files.ts";
import type { CommittedStep, RefStep, StagedStep } from "./steps.ts";
import type { Store } from "./store.ts";

const CONVERTING_ATTRIBUTES = ["filter", "eol", "ident", "working-tree-encoding"];

/** How a checkout changes a blob: by a filter program, by one of git's own conversions, or not. */
async function conversions(
  workspace: Workspace,
  repository: Repository,
  names: readonly string[],
): Promise<(name: string) => "filter" | "built-in" | "none"> {
  const args = ["check-attr", "-z", "--stdin", ...CONVERTING_ATTRIBUTES];
  const output = await git(workspace, repository, args, { ...PATIENT, stdin: names.join("\0") });
  // With no answer, any file could have a filter, so git is not asked to convert one.
  if (output === undefined) return () => "none";
  const [filtered, converted] = [new Set<string>(), new Set<string>()];
  for (const [, name = "", attribute, value = ""] of output.matchAll(/(.*?)\0(.*?)\0(.*?)\0/gs)) {
    if (["unspecified", "unset", "lf"].includes(value)) continue;
    (attribute === "filter" ? filtered : converted).add(name);
  }
  const query = ["config", "--get-regexp", String.raw`^core\.(autocrlf|eol)$`];
  const settings = await git(workspace, repository, query, PATIENT) ?? "";
  const convertsAll = onWindows() || / (true|yes|on|1|crlf)$/im.test(settings);
  return (name) => {
    if (filtered.has(name)) return "filter";
    return convertsAll || converted.has(name) ? "built-in" : "none";
  };
}

/** All of `steps` are of `repository`. */
export async function restoreCommitted(
  workspace: Workspace,
  repository: Repository,
  steps: readonly CommittedStep[],
  writer: FileWriter,
): Promise<void> {
  const write = (step: CommittedStep, bytes: Uint8Array): Promise<void> => {
    const { gitMode } = step.file;
    const mode = gitMode === "100755" ? 0o777 : 0o666;
    step.obstacle = undefined;
    const isLink = gitMode === LINK_MODE;
    return writer.write(step, { isLink, mode, isExactMode: false, pieces: [bytes] });
  };
  const names = steps.map(({ file }) => file.name);
  const conversionOf = await conversions(workspace, repository, names);
  const plain: CommittedStep[] = [];
  for (const step of steps) {
    const { name, blob, gitMode } = step.file;
    const conversion = gitMode === LINK_MODE ? "none" : conversionOf(name);
    step.obstacle = conversion === "filter" ? "filtered" : "not-in-git";
    if (conversion === "none") plain.push(step);
    if (conversion !== "built-in") continue;
    const args = ["cat-file", "--filters", `--path=${name}`, blob];
    const bytes = await gitBytes(afresh(workspace), repository, args, PATIENT);
    if (bytes) await write(step, bytes);
  }
  const byBlob = Map.groupBy(plain, ({ file }) => file.blob);
  const sizes = await objectSizes(workspace, repository, [...byBlob.keys()], PATIENT);
  for await (const { blob, bytes } of readBlobs(workspace, repository, sizes, PATIENT)) {
    for (const step of byBlob.get(blob) ?? []) await write(step, bytes);
  }
}

function fail(step: StagedStep | RefStep, command: string): void {
  step.obstacle = "failed";
  step.cause = `git ${command} failed`;
}

/** `scratch` is a store that can be written. */
export async function restoreStaged(
  workspace: Workspace,
  step: StagedStep,
  scratch: Store,
): Promise<void> {
  const { repository, snapshot, entry: { path, gitMode, content } } = step;
  const draft = `drafts/staged-${Deno.pid}`;
  const fresh = afresh(workspace);
  try {
    scratch.write(draft, await savedBytes(snapshot.store, content));
    const hash = ["hash-object", "-w", "--no-filters", "--", scratch.path(draft)];
    const blob = (await git(fresh, repository, hash, PATIENT))?.trim();
    if (!blob) return fail(step, "hash-object");
    const entry = `${gitMode},${blob},${seenFrom(repository.root, path)}`;
    const update = ["update-index", "--add", "--cacheinfo", entry];
    if (await git(fresh, repository, update, PATIENT) === undefined) fail(step, "update-index");
  } finally {
    scratch.remove(draft);
  }
}

export async function restoreRef(workspace: Workspace, step: RefStep): Promise<void> {
  const { repository, ref, commit, message } = step;
  // The empty old value makes git refuse to move a branch or a tag that has appeared meanwhile.
  const args = ref === STASH_REF
    ? ["update-ref", "--create-reflog", "-m", message || "magus undo", "--", ref, commit]
    : ["update-ref", "-m", "magus undo", "--", ref, commit, ""];
  if (await git(afresh(workspace), repository, args, PATIENT) === undefined) {
    fail(step, "update-ref");
  }
}
