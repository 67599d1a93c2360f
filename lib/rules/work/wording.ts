import { relative } from "@std/path";
import { slashed } from "../../base/paths.ts";
import { counted, excerpt, firstNames } from "../../base/text.ts";
import type { ChangeLoss } from "../../loss/changes.ts";
import type { DiscardLoss } from "../../loss/discards.ts";
import type { LostFile } from "../../loss/setting.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { pathspec, quote, standalone } from "../../shell/quote.ts";
import { headCommit, type Repository } from "../../workspace/repository.ts";
import type { Workspace } from "../../workspace/workspace.ts";

const MAX_STASHED_BY_NAME = 30;

const KINDS: Record<LostFile["as"], (count: number) => string> = {
  edited: (count) => `uncommitted edits in ${counted(count, "file")}`,
  untracked: (count) => counted(count, "untracked file"),
  secret: (count) => `${counted(count, "secrets file")} that git does not have`,
  unversioned: (count) => `${counted(count, "file")} that git cannot give back`,
};

const BLINDNESS: Record<NonNullable<ChangeLoss["blind"] | DiscardLoss["blind"]>, string> = {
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
      ...new Set(files.filter(({ as }) => as === kind).map(({ path }) => workspace.shown(path))),
    ];
    return paths.length > 0 ? [`${name(paths.length)} (${firstNames(paths)})`] : [];
  }).join(" and ");
}

export function blindText(why: keyof typeof BLINDNESS): string {
  return BLINDNESS[why];
}

/** Where a command stands, when that is not the line itself. */
export function whereText(by: Invocation | undefined, workspace: Workspace): string {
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
  const untracked = listed.some(({ as }) => as === "untracked");
  const isStashable = ({ as, path }: LostFile): boolean =>
    (as === "edited" || as === "untracked") && !disk.isFolder(path);
  if (!repository || !headCommit(disk, repository) || !listed.every(isStashable)) return undefined;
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

/** `first`, and then the stopped command if it can stand alone. */
export function andThen(
  first: string | undefined,
  by: Invocation | undefined,
  workspace: Workspace,
): string[] | undefined {
  const command = by && !by.translated && !by.script ? standalone(by, workspace.cwd) : undefined;
  return first === undefined ? undefined : [command ? `${first} && ${command}` : first];
}
