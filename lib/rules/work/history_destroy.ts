import type { Rule } from "../rule.ts";
import { historyFinding } from "./history_finding.ts";

export const historyDestroy: Rule = {
  name: "history-destroy",
  decision: "ask",
  summary:
    "Removing what git could have given back: stashes, reflogs, history, or a branch, tag or worktree that holds the only copy.",
  why:
    "These are what makes every other git mistake recoverable. A branch or a tag whose commits are on another branch, a tag or a remote can be deleted or moved.",
  when: { effects: ["drop"] },
  check: historyFinding,
  examples: {
    setup:
      "git branch merged main && git worktree add -q ../review merged && echo draft > ../review/draft.md",
    catches: [
      "git stash drop",
      "git stash clear",
      "git branch -D feature",
      "git checkout -B feature main",
      "git worktree remove --force ../review",
      "git reflog expire --expire=now --all",
      "git gc --prune=now",
      "git filter-repo --path src",
    ],
    passes: [
      "git stash apply && git stash drop",
      "git branch -D merged",
      "git branch -f merged feature",
      "git branch -d feature",
      "git worktree remove ../review",
      "git gc",
    ],
  },
};
