import { counted, excerpt, firstNames } from "../base/text.ts";
import { certainlyPrecedes } from "../shell/invocation.ts";
import { quote } from "../shell/quote.ts";
import { git } from "../workspace/git.ts";
import { currentBranch, readRef, type Repository, usesReftable } from "../workspace/repository.ts";
import { type Assessor, UNSEEN } from "./history_loss.ts";
import type { Setting } from "./setting.ts";

/** The commits that only `tip` reaches, once the branches in `gone` are deleted. */
export async function onlyOn(
  tip: string,
  gone: readonly string[],
  repository: Repository,
  { workspace }: Setting,
): Promise<string[] | undefined> {
  const others = [
    ...gone.map((branch) => `--exclude=${branch}`),
    "--branches",
    "--remotes",
    "--tags",
  ];
  const log = await git(workspace, repository, [
    "log",
    "--format=%s",
    tip,
    "--not",
    ...others,
    "--",
  ]);
  return log?.split("\n").slice(0, -1);
}

export const branchLoss: Assessor = async (forget, repository, setting) => {
  const { workspace: { disk }, timeline } = setting;
  const current = currentBranch(disk, repository);
  const name = forget.name === "HEAD" ? current : forget.name;
  if (name === undefined) return { what: `delete a branch by force${UNSEEN}` };
  const ref = `refs/heads/${name}`;
  // Renaming the current branch to the name it has deletes nothing.
  if (
    (forget.forced === false && name === current) ||
    (!usesReftable(disk, repository) && !readRef(disk, repository, ref))
  ) return undefined;
  const isKept = timeline.stepsBefore(forget.by, repository).some(({ step, names, by }) =>
    (step === "keep" || step === "merge") && names.includes(name) &&
    certainlyPrecedes(by, forget.by) && !by.args.some(({ text }) => text === "--squash")
  );
  if (isKept) return undefined;
  const commits = await onlyOn(
    ref,
    setting.deletedBranches.slice(0, 500).concat(name),
    repository,
    setting,
  );
  if (commits?.length === 0) return undefined;
  const keep = quote(["tag", `kept/${name}`, name]);
  const holds = commits
    ? `, the only copy of ${counted(commits.length, "commit")} (${firstNames(commits)})`
    : UNSEEN;
  return { what: `delete the branch ${excerpt(name)}${holds}`, keep, thenSafe: true };
};
