import { firstNames } from "../../base/text.ts";
import type { VcsStep } from "../../effects/effect.ts";
import { isMidMerge } from "../../programs/git/merging.ts";
import { runOf } from "../../shell/run.ts";
import type { Disk } from "../../workspace/disk.ts";
import { readRef, usesReftable } from "../../workspace/repository.ts";
import type { Call } from "../call.ts";
import type { Finding, Rule } from "../rule.ts";

/** Whether a step makes a commit where a merge, or a stash that was popped, may have left markers. */
function commitsAfterMerge({ step, by, repository }: VcsStep, disk: Disk): boolean {
  const commits = step === "commit" ||
    ((step === "merge" || step === "rebase") && runOf(by).options.has("continue"));
  if (!commits || !repository) return false;
  if (isMidMerge(disk, repository)) return true;
  return usesReftable(disk, repository)
    ? readRef(disk, repository, "AUTO_MERGE") !== undefined
    : disk.exists(`${repository.gitDir}/AUTO_MERGE`);
}

async function findingOn(commit: VcsStep, call: Call): Promise<Finding | undefined> {
  const { committedMarkers } = await import("./conflict_markers.ts");
  const paths = await committedMarkers(commit, call);
  if (paths.length === 0) return undefined;
  const names = firstNames(paths.map((path) => call.workspace.shown(path)));
  return {
    message:
      `This would commit the conflict markers that a merge left in ${names}. Resolve each conflict, stage the result, and then commit.`,
  };
}

export const conflictCommit: Rule = {
  name: "conflict-commit",
  decision: "deny",
  summary: "Committing the conflict markers that a merge left.",
  why:
    "Git takes a staged file as resolved, whatever it holds. Markers that either side had already committed, as a test's fixture may, pass.",
  when: { effects: ["vcs"] },
  check(call) {
    const { disk } = call.workspace;
    const commit = call.effectsOf("vcs").find((step) => commitsAfterMerge(step, disk));
    return commit && findingOn(commit, call);
  },
  examples: {
    setup:
      "git commit -qam Mine && git switch -q main && echo theirs >> README.md && git commit -qam Theirs && git switch -q feature && ! git merge -q main",
    catches: [
      "git add README.md && git commit --no-edit",
      "git commit -am Merge",
      "git add README.md && GIT_EDITOR=true git merge --continue",
    ],
    passes: [
      "git add README.md",
      "echo both > README.md && git add README.md && git commit --no-edit",
    ],
  },
};
