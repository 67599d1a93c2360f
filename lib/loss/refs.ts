import type { Drop } from "../effects/effect.ts";
import { certainlyPrecedes } from "../shell/invocation.ts";
import { git } from "../git/git.ts";
import { currentBranch, type Repository } from "../workspace/repository.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Assessment } from "./assessment.ts";
import type { HistoryLoss } from "./loss.ts";

/** How many of the refs that a line drops are named to git. */
const MAX_EXCLUDED = 500;

/** `feature` for `refs/heads/feature`. */
function shortName(ref: string): string {
  return ref.replace(/^refs\/(heads|tags)\//, "");
}

/**
 * The subjects of the commits among `revisions` that no branch, tag or remote reaches once the
 * refs in `gone` are no more. A revision that does not exist is passed over.
 */
export async function commitsOnlyIn(
  revisions: readonly string[],
  gone: readonly string[],
  repository: Repository,
  workspace: Workspace,
): Promise<string[] | undefined> {
  const excluded = gone.map((ref) => `--exclude=${ref}`);
  const others = ["heads", "tags", "remotes"].flatMap((
    kind,
  ) => [...excluded, `--glob=refs/${kind}/*`]);
  const args = ["log", "--ignore-missing", "--format=%s", ...revisions, "--not", ...others, "--"];
  return (await git(workspace, repository, args))?.split("\n").slice(0, -1);
}

/** The commits whose only ref is deleted or moved. */
export async function refLoss(
  drop: Drop,
  repository: Repository,
  { workspace, timeline, droppedRefs }: Assessment,
): Promise<HistoryLoss | undefined> {
  const steps = timeline.stepsBefore(drop.by, repository);
  const switchedTo = steps.findLast(({ step }) => step === "switch")?.names[0];
  const branch = switchedTo ?? currentBranch(workspace.disk, repository);
  const name = drop.name === "HEAD" ? branch && `refs/heads/${branch}` : drop.name;
  if (name === undefined) return drop.movesTo === undefined ? { drop, unseen: true } : undefined;
  const isKept = steps.some(({ step, names, by }) =>
    (step === "keep" || step === "merge") && certainlyPrecedes(by, drop.by) &&
    (names.includes(name) || names.includes(shortName(name)))
  );
  if (isKept) return undefined;

  const revisions = [name.includes("*") ? `--glob=${name}` : name];
  if (drop.movesTo !== undefined) {
    revisions.push(`^${drop.movesTo.replace(/^HEAD\b/, () => switchedTo ?? "HEAD")}`);
  }
  const gone = [...droppedRefs.slice(0, MAX_EXCLUDED), name];
  const commits = await commitsOnlyIn(revisions, gone, repository, workspace);
  return commits?.length === 0 ? undefined : { drop, name, commits, unseen: !commits };
}
