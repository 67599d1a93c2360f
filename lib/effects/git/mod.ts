import { basename } from "@std/path";
import { isWithin } from "../../base/paths.ts";
import { tableOf } from "../../base/text.ts";
import { type GitCommand, gitCommand } from "../../shell/git_command.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { pathOf, type Sources } from "../../shell/output.ts";
import { literal, textsOf } from "../../shell/word.ts";
import type { Effect } from "../effect.ts";
import { changes } from "../files/change.ts";
import { moveChanges } from "../files/transfer.ts";
import { apply } from "./apply.ts";
import { clean } from "./clean.ts";
import { filter, gc, prune, reflog, worktree } from "./history.ts";
import { merge, rebase } from "./merging.ts";
import { branch, refs, tag, updateRef } from "./refs.ts";
import { push } from "./push.ts";
import { add, commit, stash } from "./saving.ts";
import { type GitAnalyser, GitAnalysis } from "./analysis.ts";
import {
  checkout,
  checkoutIndex,
  readTree,
  remove,
  reset,
  restore,
  submodule,
  switchBranch,
} from "./work_tree.ts";

const CLONE_OPTIONS =
  `b|branch= o|origin= c|config= depth= reference= template= separate-git-dir= j|jobs= filter=
  u|upload-pack= shallow-since= shallow-exclude= initial-branch= reference-if-able= revision= bundle-uri=
  server-option= ref-format= object-format=`;

/** The repositories that each line starts, which hold no earlier work. */
const started = new WeakMap<Sources["line"], string[]>();

const start: GitAnalyser = (git) => {
  const { subcommand, cwd } = git.command;
  const { operands } = git.options(CLONE_OPTIONS);
  const folder = subcommand === "init"
    ? operands[0] ?? literal(".")
    : operands[1] ?? (operands[0] && literal(basename(operands[0].text, ".git")));
  const path = folder && pathOf(folder, cwd);
  if (!folder || !path || git.sources.workspace.disk.exists(path)) return [];
  started.set(git.sources.line, [...started.get(git.sources.line)?.slice(-64) ?? [], path]);
  return changes("create", [literal(path)], git.by, git.sources);
};

const analyserOf = tableOf<GitAnalyser>(() => ({
  "add stage": add,
  apply,
  branch,
  checkout,
  "checkout-index": checkoutIndex,
  clean,
  "clone init": start,
  commit,
  "filter-branch filter-repo": filter,
  gc,
  "merge pull cherry-pick revert am": merge,
  mv: (git) =>
    git.options("n|dry-run").has("dry-run")
      ? []
      : moveChanges({ ...git.by, cwd: git.command.cwd }, git.sources, git.command.args),
  prune,
  push,
  "read-tree": readTree,
  rebase,
  reflog,
  refs,
  reset,
  restore,
  rm: remove,
  stash,
  submodule,
  switch: switchBranch,
  tag,
  "update-ref": updateRef,
  worktree,
}));

/** Whether git runs where no work can be yet: a folder that is absent, or a repository just begun. */
function isUntouched(
  { command: { cwd }, repository, by, sources: { line, workspace } }: GitAnalysis,
): boolean {
  if (by.place === "throwaway") return true;
  if (cwd === undefined || workspace.disk.exists(cwd)) return false;
  return !repository || (started.get(line) ?? []).some((root) => isWithin(cwd, root));
}

/** Git prints its usage for `-h` at any place, unless that is the value of the option before it. */
function asksForUsage({ args }: GitCommand): boolean {
  const texts = textsOf(args);
  const at = texts.findIndex((text) => /^(-h|--help|--)$/.test(text));
  return at > 0 && texts[at] !== "--" &&
    /^([^-]|-[fdxD]+$|--(hard|force|all)$)/.test(texts[at - 1]!);
}

export function gitEffects(invocation: Invocation, sources: Sources): Effect[] {
  const command = gitCommand(invocation);
  const analyse = analyserOf(command.subcommand);
  if (!analyse || asksForUsage(command)) return [];
  const git = new GitAnalysis(invocation, command, sources);
  const effects = analyse(git);
  if (!isUntouched(git)) return effects;
  // A fresh clone can still overwrite its remote; a folder that never comes to be has no branch.
  const isReal = started.has(sources.line);
  return effects.filter((effect) =>
    effect.kind === "change" ||
    (effect.kind === "push" && (isReal || effect.how !== "lease" || effect.branch))
  );
}
