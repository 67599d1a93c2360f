import type { Forget } from "../effects/effect.ts";
import { branchLoss } from "./branches.ts";
import { type HistoryLoss, UNSEEN } from "./history_loss.ts";
import type { Setting } from "./setting.ts";
import { stashLoss } from "./stashes.ts";
import { worktreeLoss } from "./worktrees.ts";

const FINAL: Partial<Record<Forget["what"], string>> = {
  reflog:
    "expire the reflog, which is how stashes and commits lost to a reset or a rebase are found again",
  unreachable: "prune every unreachable commit now, dropped stashes and deleted branches included",
  history: "rewrite every commit in the repository",
};

export async function historyLoss(
  forget: Forget,
  setting: Setting,
): Promise<HistoryLoss | undefined> {
  const { what, repository, forced } = forget;
  const final = FINAL[what];
  if (final) {
    return {
      what: final,
      keep: what === "history" ? "bundle create ../before-rewrite.bundle --all" : undefined,
    };
  }
  if (!repository) {
    if (what === "worktree" && !forced) return undefined;
    return { what: `remove ${what === "stashes" ? "every stash" : `a ${what}`}${UNSEEN}` };
  }
  return await (what === "branch" ? branchLoss : what === "worktree" ? worktreeLoss : stashLoss)(
    forget,
    repository,
    setting,
  );
}
