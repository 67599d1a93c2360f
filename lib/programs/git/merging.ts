// The commands that combine commits, and that can be given up halfway.
import type { Options } from "../../shell/options.ts";
import { textsOf } from "../../shell/word.ts";
import { childOf } from "../../base/paths.ts";
import type { Disk } from "../../workspace/disk.ts";
import type { Repository } from "../../workspace/repository.ts";
import type { Effect, Takes } from "../../effects/effect.ts";
import { type GitAnalysis, TRACKED } from "./analysis.ts";
import { gitSubcommand } from "./subcommand.ts";
import { mergeWait, rebaseWait } from "./waits.ts";

/** What git leaves in its folder while it waits. These are files under every ref format. */
const WAITING_MARKS = ["MERGE_HEAD", "MERGE_MSG", "sequencer", "rebase-merge", "rebase-apply"];

/** Whether a merge, rebase, cherry-pick, revert or `am` has stopped halfway. */
export function isMidMerge(disk: Disk, { gitDir }: Repository): boolean {
  return WAITING_MARKS.some((name) => disk.exists(childOf(gitDir, name)));
}

/** What `--abort` and `--skip` throw away. With nothing to give up, git only reports an error. */
function givenUp(git: GitAnalysis, options: Options<"abort" | "skip">, takes: Takes): Effect[] {
  const { repository, sources: { workspace } } = git;
  const givesUp = options.has("abort", "skip");
  if (!givesUp || !repository || !isMidMerge(workspace.disk, repository)) return [];
  // All but these two end in `git reset --merge`, and so follow its settings.
  const recurses = !["rebase", "am"].includes(git.command.subcommand);
  const inSubmodules = recurses ? git.recursiveTakes() : undefined;
  return git.discard(git.tree, takes, { whole: false, inSubmodules });
}

/** Giving one of these up spares the edits in files that it never touched, unless they are staged. */
export const merge = gitSubcommand({
  names: "merge pull cherry-pick revert am",
  options:
    `m|message= F|file= strategy= X|strategy-option= squash abort skip continue e|edit no-verify
    r|rebase=? autostash`,
  waits: mergeWait,
  analyse(git, options) {
    // A squash copies the changes, and none of the commits.
    const merged = options.has("squash") ? [] : textsOf(options.operands);
    return [...givenUp(git, options, { staged: true }), git.step("merge", git.tree, {}, merged)];
  },
});

export const rebase = gitSubcommand({
  names: "rebase",
  options: `x|exec= s|strategy= X|strategy-option= onto= abort skip continue i|interactive edit-todo
    autosquash no-verify`,
  launches: ({ options }) =>
    options.values("exec").map(({ text }) => ({ script: text, aside: true })),
  waits: rebaseWait,
  analyse: (git, options) => [...givenUp(git, options, TRACKED), git.step("rebase")],
});
