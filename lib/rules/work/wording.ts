import { basename, relative } from "@std/path";
import { seenFrom, slashed } from "../../base/paths.ts";
import { counted, excerpt, firstNames } from "../../base/text.ts";
import { isMidMerge } from "../../programs/git/merging.ts";
import type { LostFile, Unseen } from "../../loss/loss.ts";
import { masked } from "../../secrets/mask.ts";
import type { Invocation, TaskStep } from "../../shell/invocation.ts";
import { pathspec, quote, standalone } from "../../shell/quote.ts";
import { elided } from "../../shell/word.ts";
import { headCommit, type Repository } from "../../workspace/repository.ts";
import type { Workspace } from "../../workspace/workspace.ts";

const MAX_STASHED_BY_NAME = 30;
const MAX_BACKED_UP = 4;

const KINDS: Record<LostFile["kind"], (count: number) => string> = {
  edited: (count) => `uncommitted edits in ${counted(count, "file")}`,
  hidden: (count) => `edits in ${counted(count, "file")} that git is told to overlook`,
  untracked: (count) => counted(count, "untracked file"),
  secret: (count) => `${counted(count, "secrets file")} that git does not have`,
  data: (count) => `${counted(count, "data file")} that git does not have`,
  repository: (count) => `${counted(count, "repository", "repositories")} with unpushed commits`,
  unversioned: (count) => `${counted(count, "file")} that git cannot give back`,
};

const UNSEEN: Record<Unseen, string> = {
  unknown: "magus cannot tell what is there",
  remote: "magus cannot look at another machine",
  "no git": "git could not say what is saved",
  "too large": "there is too much there to look through",
  "popped stash": "that includes a stash which this line pops",
};

/** "uncommitted edits in 2 files (a, b) and 1 untracked file (c)" */
export function lostFilesText(files: readonly LostFile[], workspace: Workspace): string {
  return Object.entries(KINDS).flatMap(([kind, name]) => {
    const paths = [
      ...new Set(
        files.filter((file) => file.kind === kind).map(({ path }) => workspace.shown(path)),
      ),
    ];
    return paths.length > 0 ? [`${name(paths.length)} (${firstNames(paths)})`] : [];
  }).join(" and ");
}

export function unseenText(why: Unseen): string {
  return UNSEEN[why];
}

/** "`rm -r src` of the task `clean` (Makefile)". Of a long step, it shows the line with `by`. */
export function stepText(task: TaskStep, by: Invocation, workspace: Workspace): string {
  const { name, file, command } = task;
  const line = command.split("\n").find((line) => line.includes(by.name.text)) ?? command;
  const step = excerpt(masked(elided(line.trim())));
  return `\`${step}\` of the task \`${excerpt(name)}\` (${excerpt(workspace.shown(file))})`;
}

/** Where a command stands, when that is not the line itself. */
export function whereText(by: Invocation | undefined, workspace: Workspace): string {
  if (by?.task && by.script === by.task.file) return "This";
  return by?.script ? `The script ${excerpt(workspace.shown(by.script))}` : "This";
}

/** `git`, aimed at `repository` from where the caller is. */
export function gitIn(repository: Repository, workspace: Workspace): string {
  return repository.root === workspace.repository?.root
    ? "git"
    : quote(["git", "-C", repository.root]);
}

/** A named stash that keeps `files`, or the whole tree; nothing when a stash cannot hold them. */
export function stashOf(
  files: readonly LostFile[] | "tree",
  repository: Repository | undefined,
  label: string,
  workspace: Workspace,
): string | undefined {
  const { disk } = workspace;
  const listed = files === "tree" ? [] : files;
  const untracked = listed.some(({ kind }) => kind === "untracked");
  const isStashable = ({ kind, path }: LostFile): boolean =>
    (kind === "edited" || kind === "untracked") &&
    workspace.repositoryAt(path)?.root === repository?.root;
  if (!repository || !headCommit(disk, repository) || !listed.every(isStashable)) return undefined;
  // git will not stash a conflict, and a stash would end the merge.
  if (isMidMerge(disk, repository)) return undefined;
  const from = repository.root === workspace.repository?.root ? workspace.cwd : repository.root;
  const paths = listed.length > MAX_STASHED_BY_NAME
    ? []
    : listed.map(({ path }) => slashed(relative(from, path)));
  const pathspecs = paths.map(pathspec);
  const args = [
    "stash",
    "push",
    ...untracked ? ["--include-untracked"] : [],
    "-m",
    `before ${label}`,
  ];
  return `${gitIn(repository, workspace)} ${
    quote(pathspecs.length > 0 ? [...args, "--", ...pathspecs] : args)
  }`;
}

/** A copy of `files` in git's own folder, where it cannot be committed by accident. */
export function backupOf(files: readonly LostFile[], workspace: Workspace): string | undefined {
  const { cwd, disk, repository } = workspace;
  const paths = [...new Set(files.map(({ path }) => path))];
  const areNamesDistinct = new Set(paths.map((path) => basename(path))).size === paths.length;
  const areFiles = paths.every((path) => disk.entry(path)?.isFile);
  if (!repository || paths.length > MAX_BACKED_UP || !areNamesDistinct || !areFiles) {
    return undefined;
  }
  const copies = paths.map((path) => {
    const backup = `${repository.gitDir}/${basename(path)}.bak`;
    // An earlier backup may be the only copy of what it holds.
    let free = backup;
    for (let number = 2; disk.exists(free); number++) free = `${backup}${number}`;
    return quote(["cp", "--", seenFrom(cwd, path), seenFrom(cwd, free)]);
  });
  return copies.join(" && ");
}

/** `first`, and then the stopped command if it can stand alone. */
export function andThen(
  first: string | undefined,
  by: Invocation | undefined,
  workspace: Workspace,
): string[] | undefined {
  const command = by && !by.translated && !by.script ? standalone(by, workspace.cwd) : undefined;
  return first === undefined ? undefined : [command ? `${first} && ${command}` : first];
}
