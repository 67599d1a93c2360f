import { counted, excerpt, firstNames } from "../../base/text.ts";
import type { LostFile, Unseen } from "../../loss/loss.ts";
import { masked } from "../../secrets/mask.ts";
import type { Invocation, TaskStep } from "../../shell/invocation.ts";
import { quote } from "../../shell/quote.ts";
import { elided } from "../../shell/word.ts";
import type { Repository } from "../../workspace/repository.ts";
import type { Workspace } from "../../workspace/workspace.ts";

const KINDS: Record<LostFile["kind"], (count: number) => string> = {
  edited: (count) => `uncommitted edits in ${counted(count, "file")}`,
  hidden: (count) => `edits in ${counted(count, "file")} that git is told to overlook`,
  untracked: (count) => counted(count, "untracked file"),
  secret: (count) => `${counted(count, "secrets file")} that git does not have`,
  data: (count) => `${counted(count, "data file")} that git does not have`,
  repository: (count) => `${counted(count, "repository", "repositories")} with unpushed commits`,
  unversioned: (count) => `${counted(count, "file")} that git cannot give back`,
  profile: (count) => counted(count, "shell profile or SSH file", "shell profiles or SSH files"),
  "too large": (count) => `${counted(count, "file")} too large to save, that git cannot give back`,
  unsaved: (count) => `${counted(count, "file")} that could not be saved and git cannot give back`,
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
