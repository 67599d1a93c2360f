import { counted, firstNames } from "../../base/text.ts";
import { quote } from "../../shell/quote.ts";
import { status } from "../../workspace/status.ts";
import type { Rule } from "../rule.ts";

export const stageAll: Rule = {
  name: "stage-all",
  decision: "advise",
  summary: "Staging the whole tree at once.",
  why: "`git add -A` sweeps whatever else is lying in the tree into a commit about one thing.",
  when: { effects: ["vcs"] },
  async check(call) {
    const { workspace } = call;
    const step = call.effectsOf("vcs").find(({ step, whole }) => step === "stage" && whole);
    if (!step) return;
    const entries = step.repository && await status(workspace, step.repository);
    const paths = entries?.map(({ path }) => workspace.shown(path)) ?? [];
    if (paths.length === 0) {
      return {
        message: "This stages every change in the tree. Name the paths that belong in the commit.",
      };
    }
    return {
      message: `This stages ${counted(paths.length, "path")} (${
        firstNames(paths)
      }). Name only those that belong in the commit.`,
      next: [quote(["git", "add", "--", ...paths])],
    };
  },
  examples: {
    catches: ["git add -A", "git add .", "git add --all && git commit -m wip"],
    passes: ["git add src/app.ts", "git add -A src", "git add --dry-run -A"],
  },
};
