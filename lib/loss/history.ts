import type { Drop } from "../effects/effect.ts";
import type { Assessment } from "./assessment.ts";
import type { HistoryLoss } from "./loss.ts";
import { refLoss } from "./refs.ts";
import { stashLoss } from "./stashes.ts";
import { worktreeLoss } from "./worktrees.ts";

const LOOKS = { ref: refLoss, worktree: worktreeLoss, stash: stashLoss, stashes: stashLoss };

/** What removing a part of git's own records would lose, if anything. */
export async function historyLoss(
  drop: Drop,
  assessment: Assessment,
): Promise<HistoryLoss | undefined> {
  const { what, repository, name, forced, by } = drop;
  if (what === "reflog" || what === "unreachable" || what === "history") return { drop };
  if (name === undefined && what !== "stashes" && await assessment.isInTrustedScript(by)) {
    return undefined;
  }
  if (repository) return LOOKS[what](drop, repository, assessment);
  // git keeps an unforced worktree's work, and a tag or a branch that is set is mostly new or kept.
  const isRoutine = what === "worktree"
    ? !forced
    : drop.movesTo !== undefined || name?.startsWith("refs/tags/");
  return isRoutine ? undefined : { drop, name, unseen: true };
}
