import type { Drop } from "../effects/effect.ts";
import { certainlyPrecedes } from "../shell/invocation.ts";
import { git } from "../git/git.ts";
import type { Repository } from "../workspace/repository.ts";
import { status } from "../git/status.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Assessment } from "./assessment.ts";
import type { HistoryLoss, Stash } from "./loss.ts";

async function listStashes(
  repository: Repository,
  workspace: Workspace,
): Promise<Stash[] | undefined> {
  const log = await git(workspace, repository, ["stash", "list", "--format=%gd%x00%h%x00%gs"]);
  return log?.split("\n").filter(Boolean).map((line) => {
    const [name = "", commit = "", message = ""] = line.split("\0");
    return { name, commit, message };
  });
}

/** The stashes that a drop or a clear removes, unless their work is somewhere else by then. */
export async function stashLoss(
  drop: Drop,
  repository: Repository,
  { workspace, timeline }: Assessment,
): Promise<HistoryLoss | undefined> {
  const { what, name, by } = drop;
  const steps = timeline.stepsBefore(by, repository);
  const certain = steps.filter((earlier) => certainlyPrecedes(earlier.by, by));
  if (certain.some(({ step, names }) => step === "apply" && (names[0] ?? "stash@{0}") === name)) {
    return undefined;
  }
  const pushes = steps.filter(({ step }) => step === "stash");
  if (pushes.length > steps.filter(({ step }) => step === "pop").length) {
    const ignored = pushes.some(({ takes }) => takes.ignored);
    const isClean = (await status(workspace, repository, { ignored }))?.length === 0;
    if (!isClean) return { drop, stashes: [] };
  }

  const all = await listStashes(repository, workspace);
  if (!all) return { drop, unseen: true };
  const ref = name?.replace(/^\d+$/, "stash@{$&}") ?? "";
  const couldBeAny = what === "stashes" || !/^stash@\{\d+\}$/.test(ref);
  const stashes = all.filter((stash) => couldBeAny || stash.name === ref);
  const [first] = stashes;
  if (!first) return undefined;
  if (stashes.length > 1) return { drop, stashes };
  // A tag or a branch on the stash's commit keeps it just as well.
  const pointers = ["for-each-ref", "--points-at", first.commit, "refs/tags", "refs/heads"];
  const isKept = certain.some(({ step, names }) => step === "keep" && names.includes(first.name)) ||
    await git(workspace, repository, pointers);
  return isKept ? undefined : { drop, stashes };
}
