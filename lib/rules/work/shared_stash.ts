import { gitCommand } from "../../programs/git/command.ts";
import { standalone } from "../../shell/quote.ts";
import { literal } from "../../shell/word.ts";
import { currentBranch } from "../../workspace/repository.ts";
import type { Rule } from "../rule.ts";

export const sharedStash: Rule = {
  name: "shared-stash",
  decision: "advise",
  summary: "A stash with no name, or a pop of whatever is on top. Said once per session.",
  why:
    "All of a repository's worktrees share one stash stack, so the top entry may be another agent's.",
  when: { effects: ["vcs"] },
  check(call) {
    const { disk, cwd } = call.workspace;
    const bare = call.effectsOf("vcs").find(({ step, names, by }) =>
      (step === "stash" || step === "pop") && names.length === 0 && !by.script
    );
    if (!bare) return;
    const shared = "Every worktree of this repository shares one stash stack";
    if (bare.step === "pop") {
      return {
        message:
          `${shared}, so the top entry may not be yours. Find yours, and pop it by its number.`,
        next: ["git stash list"],
        once: "",
      };
    }
    const { globals, args } = gitCommand(bare.by);
    const name = `wip on ${bare.repository && currentBranch(disk, bare.repository) || "HEAD"}`;
    const rest = args.filter(({ text }, index) => index > 0 || !/^(push|save)$/.test(text));
    const named = standalone({
      ...bare.by,
      args: [...globals, ...["stash", "push", "-m", name].map(literal), ...rest],
    }, cwd);
    return {
      message: `${shared}. Name your entry, so that you can tell it from the others.`,
      next: named ? [named] : undefined,
      once: "",
    };
  },
  examples: {
    catches: ["git stash", "git stash -u", "git stash pop"],
    passes: ["git stash push -m 'try the parser'", "git stash pop 'stash@{0}'", "git stash list"],
  },
};
