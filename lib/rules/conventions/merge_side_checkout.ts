import { firstNames } from "../../base/text.ts";
import { pathspecTargets, repositoryOf } from "../../programs/git/pathspecs.ts";
import { checkout, restore } from "../../programs/git/work_tree.ts";
import { anyReaches } from "../../effects/targets.ts";
import { generatedFile } from "../../project/generated.ts";
import { optionsIfRuns } from "../../programs/git/subcommand.ts";
import type { Invocation } from "../../shell/invocation.ts";
import type { Options } from "../../shell/options.ts";
import { quote } from "../../shell/quote.ts";
import { status } from "../../git/status.ts";
import type { Call } from "../call.ts";
import type { Finding, Rule } from "../rule.ts";
import { gitOn } from "./git_paths.ts";
import { typedInvocations } from "./typed.ts";

async function sideTaken(call: Call, git: Invocation): Promise<Finding | undefined> {
  const { workspace, policy } = call;
  const options: Options<"ours" | "theirs"> | undefined = optionsIfRuns(checkout, git) ??
    optionsIfRuns(restore, git);
  if (!options) return undefined;
  const side = (["ours", "theirs"] as const).find((name) => options.has(name));
  const repository = side && repositoryOf(git, call);
  if (!repository) return undefined;
  const targets = pathspecTargets(options.operands, git, call);
  // For a generated file, taking a side and regenerating it is the right way.
  const paths = (await status(workspace, repository) ?? []).filter(({ conflicted, path }) =>
    conflicted && anyReaches(targets, path) &&
    !generatedFile(workspace, policy, path)
  ).map(({ path }) => path);
  if (paths.length === 0) return undefined;
  const swapped = ["rebase-merge", "rebase-apply"]
    .some((name) => workspace.disk.exists(`${repository.gitDir}/${name}`));
  return {
    message: `\`--${side}\` drops every change that the other side made to ${
      firstNames(paths.map((path) => workspace.shown(path)))
    }, even those that merged cleanly.${
      swapped ? " In a rebase, `--theirs` is your own commit." : ""
    } Read the conflicts, and resolve each one.`,
    next: [quote(gitOn(workspace, repository, ["diff"], paths))],
    once: paths.join("\0"),
  };
}

export const mergeSideCheckout: Rule = {
  name: "merge-side-checkout",
  decision: "advise",
  summary: "Taking one whole side over a conflicted file.",
  why:
    "`--ours` and `--theirs` replace the file, and not just its conflicts, so the other side's clean changes vanish from the merge. Generated files are exempt.",
  when: { effects: ["discard"] },
  async check(call) {
    for (const git of typedInvocations(call)) {
      const finding = await sideTaken(call, git);
      if (finding) return finding;
    }
  },
  examples: {
    setup: `git commit -qam Mine && git switch -q main
echo theirs >> README.md && git commit -qam Theirs
git switch -q feature && ! git merge -q main`,
    catches: ["git checkout --theirs README.md", "git restore --ours -- README.md"],
    passes: ["git checkout --theirs src/app.ts", "git checkout --conflict=diff3 README.md"],
  },
};
