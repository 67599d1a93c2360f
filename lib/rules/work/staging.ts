// What a line would really stage or commit, for the price of one `git status`.

import { dirname } from "@std/path";
import { whenReady } from "../../base/deferred.ts";
import { ignoreRules } from "../../base/ignore.ts";
import { childOf, isBeneath, seenFrom } from "../../base/paths.ts";
import type { Change, Target, VcsStep } from "../../effects/effect.ts";
import { StoredSecrets } from "../../effects/secrets/stored.ts";
import { hasUnknownTarget, reaches } from "../../effects/targets.ts";
import { anyCovers } from "../../loss/timeline.ts";
import { gitCommand } from "../../programs/git/command.ts";
import { textOf } from "../../shell/output.ts";
import { literal } from "../../shell/word.ts";
import { git } from "../../git/git.ts";
import { isGitIgnored } from "../../workspace/ignore_files.ts";
import type { Repository } from "../../workspace/repository.ts";
import type { StatusEntry } from "../../git/status.ts";
import type { Call } from "../call.ts";

/** A file that differs from HEAD, or that the line is about to write. */
interface ChangedFile extends StatusEntry {
  /** Git has not listed it, so it may be ignored. */
  readonly unlisted?: boolean;
}

export interface StagedFile extends ChangedFile {
  /** The step that takes it from the disk. With none, it is in the index already. */
  readonly takenBy: VcsStep | undefined;
  /** The commit that records it, unless the line only stages it. */
  readonly commit: VcsStep | undefined;
}

/** A record of `git status --porcelain -z`. */
const RECORD = /([^\0])([^\0]) ([^\0]+)\0/g;

function untrackedFile(path: string): ChangedFile {
  const inIndex = {
    staged: false,
    unstaged: false,
    conflicted: false,
    added: false,
    deleted: false,
  };
  return { ...inIndex, path, untracked: true, ignored: false, folder: false };
}

async function listedByGit(
  { workspace }: Call,
  repository: Repository,
  withUntracked: boolean,
): Promise<ChangedFile[]> {
  const untracked = `--untracked-files=${withUntracked ? "all" : "no"}`;
  const args = ["status", "--porcelain", "-z", "--no-renames", untracked];
  const output = await git(workspace, repository, args) ?? "";
  return [...output.matchAll(RECORD)].map(([, index = "", disk = "", name = ""]) => ({
    ...untrackedFile(childOf(repository.root, name)),
    added: (index + disk).includes("A"),
    deleted: (index + disk).includes("D"),
    untracked: index === "?",
    staged: !/[ ?D]/.test(index),
    unstaged: !/[ ?]/.test(disk),
    conflicted: /U|AA|DD/.test(index + disk),
  }));
}

/** Before `git init` has run, the whole tree is the folder that git runs in. */
function targetsOfStep({ targets, repository, whole, by }: VcsStep): readonly Target[] {
  return whole && !repository ? [{ path: gitCommand(by).cwd, shown: ".", named: false }] : targets;
}

/** What git's list lacks: files yet to be written, ignored ones, and those of a repository to come. */
function unlistedPaths(call: Call, steps: readonly VcsStep[]): string[] {
  const stored = new StoredSecrets(call.workspace);
  const forced = steps.filter(({ takes, repository }) => takes.ignored || !repository)
    .flatMap(targetsOfStep).flatMap((target) => stored.filesOf(target, true));
  return [...call.effectsOf("change").flatMap(({ target }) => target.path ?? []), ...forced];
}

/** Whether a `.gitignore` keeps a file out, with the lines that the line adds to one. */
function isIgnored({ path, unlisted }: ChangedFile, call: Call): boolean {
  const added = [...call.line.written.keys()].filter((file) =>
    file.endsWith("/.gitignore") && isBeneath(path, dirname(file))
  );
  return (unlisted && isGitIgnored(path, call.workspace)) || added.some((file) => {
    const text = textOf({ kind: "file", word: literal(file), cwd: "/" }, call) ?? "";
    return ignoreRules(text).ignores(seenFrom(dirname(file), path));
  });
}

function covers(step: VcsStep, file: ChangedFile): boolean {
  return anyCovers(targetsOfStep(step), file);
}

function takesFromDisk(step: VcsStep, file: ChangedFile, call: Call): boolean {
  const { takes, targets } = step;
  // A list that magus cannot work out is nearly always one of tracked files.
  const mayBeListed = !file.untracked && hasUnknownTarget(targets);
  if (!takes.unstaged || !(mayBeListed || covers(step, file))) return false;
  if (!file.untracked || takes.ignored) return true;
  return takes.untracked === true && !isIgnored(file, call);
}

function removes({ how, target, recursive }: Change, path: string): boolean {
  return (how === "delete" || how === "move") && reaches(target, recursive, path);
}

/** Follows one file through the line. Nothing when the line leaves it out. */
function follow(file: ChangedFile, steps: readonly VcsStep[], call: Call): StagedFile | undefined {
  // Git itself refuses to commit while a file is unmerged.
  let isInIndex = file.staged && !file.conflicted;
  let takenBy: VcsStep | undefined;
  for (const step of steps) {
    if (step.step === "unstage" || step.step === "stash") {
      if (covers(step, file)) {
        [isInIndex, takenBy] = [false, undefined];
      }
      continue;
    }
    if (takesFromDisk(step, file, call)) {
      const isGone = call.effectsOf("change").some((change) =>
        change.by && change.by.index < step.by.index && removes(change, file.path)
      );
      [isInIndex, takenBy] = [!isGone, isGone ? undefined : step];
    }
    if (step.step !== "stage" && isInIndex && covers(step, file)) {
      return { ...file, takenBy, commit: step };
    }
  }
  return takenBy && { ...file, takenBy, commit: undefined };
}

/** The files that `last` and the steps before it in its repository put into the index or a commit. */
export async function stagedFiles(last: VcsStep, call: Call): Promise<StagedFile[]> {
  const { repository } = last;
  const steps = call.effectsOf("vcs").filter((step) =>
    step === last ||
    (step.repository?.root === repository?.root && step.by.index < last.by.index &&
      /^(stage|unstage|commit|stash)$/.test(step.step))
  );
  const withUntracked = steps.some(({ takes }) => takes.untracked);
  const listed = repository ? await listedByGit(call, repository, withUntracked) : [];
  return whenReady(() => {
    const files = new Map(listed.map((file) => [file.path, file]));
    for (const path of unlistedPaths(call, steps)) {
      if (!files.has(path)) files.set(path, { ...untrackedFile(path), unlisted: true });
    }
    return [...files.values()].flatMap((file) => {
      call.workspace.checkDeadline();
      return follow(file, steps, call) ?? [];
    });
  });
}
