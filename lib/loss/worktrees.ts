import { basename } from "@std/path";
import { childOf, seenFrom } from "../base/paths.ts";
import { type Drop, EVERYTHING } from "../effects/effect.ts";
import { currentBranch, type Repository, worktreeRoots } from "../workspace/repository.ts";
import type { Assessment } from "./assessment.ts";
import { indexEntries, workIn } from "./entries.ts";
import type { HistoryLoss, LostFile } from "./loss.ts";
import { commitsOnlyIn } from "./refs.ts";

/** The files that go with a worktree; nothing when git cannot say. */
async function filesIn(
  checkout: Repository,
  { forced, by }: Drop,
  main: Repository,
  { workspace, timeline, spared }: Assessment,
): Promise<LostFile[] | undefined> {
  const { disk } = workspace;
  const { root } = checkout;
  const index = await indexEntries(workspace, checkout, [root], true);
  if (!index) return undefined;
  const isCopy = ({ path, kind }: LostFile): boolean =>
    kind === "secret" && disk.text(path) === disk.text(childOf(main.root, seenFrom(root, path)));
  const reach = { aimedAt: root, takesPath: () => true, nested: EVERYTHING };
  const files: LostFile[][] = [];
  for (const current of index(root)) {
    const entry = timeline.entryBefore(by, checkout, current);
    // Without force git refuses to remove uncommitted work, but it does remove what it ignores.
    if (!entry || !(forced || entry.ignored)) continue;
    const work = await workIn(entry, checkout, reach, workspace);
    const taken = entry.ignored ? work.filter((file) => !isCopy(file)) : work;
    // Removing a worktree clears a whole tree, so only an agent's ignored files go as its own.
    files.push(
      await spared.without(taken, { by, takesStaged: true, mayBeOwn: () => entry.ignored }),
    );
  }
  return files.flat();
}

/** The files and commits that only a worktree has. */
export async function worktreeLoss(
  drop: Drop,
  repository: Repository,
  assessment: Assessment,
): Promise<HistoryLoss | undefined> {
  const { workspace, isDisposable } = assessment;
  const { name, forced } = drop;
  if (name === undefined && !forced) return undefined;
  // git also takes the last part of a worktree's path as its name.
  const roots = worktreeRoots(workspace.disk, repository).slice(repository.bare ? 0 : 1)
    .filter((root) => name === undefined || basename(root) === basename(name));
  for (const root of roots) {
    const checkout = workspace.repositoryAt(root);
    if (checkout?.root !== root) continue;
    const found = await filesIn(checkout, drop, repository, assessment);
    if (!found) return { drop, name: root, unseen: true };
    const files = found.filter(({ path }) => !isDisposable(path));
    const isDetached = currentBranch(workspace.disk, checkout) === undefined;
    const commits = isDetached ? await commitsOnlyIn(["HEAD"], [], checkout, workspace) : [];
    if (files.length > 0 || commits?.length) return { drop, name: root, files, commits };
  }
}
