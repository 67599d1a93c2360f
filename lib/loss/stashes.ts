import { counted, firstNames } from "../base/text.ts";
import { certainlyPrecedes } from "../shell/invocation.ts";
import { quote } from "../shell/quote.ts";
import { git } from "../workspace/git.ts";
import { status } from "../workspace/status.ts";
import { type Assessor, UNSEEN } from "./history_loss.ts";

function subjects(log: string): string[] {
  return log.split("\n").filter(Boolean);
}

export const stashLoss: Assessor = async (
  { what, name, by },
  repository,
  { workspace, timeline },
) => {
  const steps = timeline.stepsBefore(by, repository);
  const ref = name?.replace(/^\d+$/, "stash@{$&}");
  const pushed = steps.filter(({ step }) => step === "stash").length -
    steps.filter(({ step }) => step === "pop").length;
  const isApplied = steps.some((earlier) =>
    earlier.step === "apply" && certainlyPrecedes(earlier.by, by) &&
    (earlier.names[0] ?? "stash@{0}") === (name ?? "")
  );
  if (isApplied) return undefined;
  if (pushed > 0) {
    const isClean = (await status(workspace, repository))?.length === 0;
    if (!isClean) return { what: "drop the edits that this same line stashes" };
  }
  const log = await git(workspace, repository, ["stash", "list", "--format=%gd: %gs"]);
  if (log === undefined) return { what: `drop stashed work${UNSEEN}` };
  const dropped = subjects(log).filter((entry) =>
    what === "stashes" || !/^stash@\{\d+\}$/.test(ref ?? "") || entry.startsWith(`${ref}:`)
  );
  if (dropped.length === 0) return undefined;
  const only = dropped.length === 1 ? dropped[0]!.slice(0, dropped[0]!.indexOf(":")) : undefined;
  const isKept = only &&
    steps.some((earlier) =>
      earlier.step === "keep" && earlier.names.includes(only) && certainlyPrecedes(earlier.by, by)
    );
  if (isKept) return undefined;
  const [commit] = only
    ? subjects(await git(workspace, repository, ["rev-parse", "--short", only]) ?? "")
    : [];
  // A tag or a branch on the stash's commit keeps it just as well.
  if (
    commit &&
    await git(workspace, repository, [
      "for-each-ref",
      "--points-at",
      commit,
      "refs/tags",
      "refs/heads",
    ])
  ) return undefined;
  return {
    what: `drop ${counted(dropped.length, "stash", "stashes")} (${firstNames(dropped)})`,
    keep: only && commit && quote(["tag", `kept/stash-${commit}`, only]),
    thenSafe: true,
  };
};
