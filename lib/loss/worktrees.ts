import { basename } from "@std/path";
import { counted, excerpt, firstNames } from "../base/text.ts";
import { quote } from "../shell/quote.ts";
import { currentBranch, worktreeRoots } from "../workspace/repository.ts";
import { status } from "../workspace/status.ts";
import { onlyOn } from "./branches.ts";
import { ignoredSecrets, workIn, worthKeeping } from "./entries.ts";
import { type Assessor, UNSEEN } from "./history_loss.ts";

export const worktreeLoss: Assessor = async ({ name, forced, by }, repository, setting) => {
  const { workspace, timeline } = setting;
  const roots = worktreeRoots(workspace.disk, repository).slice(repository.bare ? 0 : 1);
  if (name === undefined && !forced) return undefined;
  // git also takes the last part of a worktree's path as its name.
  for (
    const root of roots.filter((root) =>
      name === undefined || root === name || basename(root) === basename(name)
    )
  ) {
    const checkout = workspace.repositoryAt(root);
    if (checkout?.root !== root) continue;
    const entries = await status(workspace, checkout, { ignored: true });
    const shown = excerpt(workspace.shown(root));
    if (!entries) return { what: `remove the worktree ${shown}${UNSEEN}` };
    const whole = { path: root, shown, named: false };
    const lost = entries.flatMap((current) => {
      const entry = timeline.entryBefore(by, checkout, current);
      if (!entry?.ignored) return entry && forced ? workIn(entry, setting) ?? [] : [];
      // A secret that the main checkout has too is only a copy.
      return ignoredSecrets(entry, whole, true, setting).filter(({ path }) =>
        workspace.disk.text(path) !== workspace.disk.text(repository.root + path.slice(root.length))
      );
    });
    // The worktree itself may be an agent's scratch folder, but the work done in it is not.
    const files = [
      ...worthKeeping(lost.filter(({ as }) => as === "secret"), setting),
      ...lost.filter(({ as, path }) => as !== "secret" && !setting.isDisposable(path)),
    ];
    if (files.length > 0) {
      const names = firstNames(files.map(({ path }) => path.slice(root.length + 1)));
      const keep = files.some(({ as }) => as === "secret") ? undefined : quote([
        "-C",
        root,
        "stash",
        "push",
        "--include-untracked",
        "-m",
        `kept from ${basename(root)}`,
      ]);
      return {
        what: `remove the worktree ${shown} with ${
          counted(files.length, "uncommitted file")
        } (${names})`,
        keep,
        thenSafe: true,
      };
    }
    const commits = currentBranch(workspace.disk, checkout)
      ? []
      : await onlyOn("HEAD", [], checkout, setting);
    if (commits?.length) {
      const keep = quote(["-C", root, "branch", `kept/${basename(root)}`]);
      return {
        what: `remove the worktree ${shown}, the only copy of ${
          counted(commits.length, "commit")
        } (${firstNames(commits)})`,
        keep,
      };
    }
  }
};
