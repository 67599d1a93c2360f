// The changes that keep a repository's git hooks from running.
import { absolute, childOf, isWithin } from "../../base/paths.ts";
import type { Change } from "../../effects/effect.ts";
import { reaches } from "../../effects/targets.ts";
import { gitConfig } from "../../git/config.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { GuardedFile } from "./guarded_files.ts";

/** What the folder of hooks is called, so that other changes need no look at git's settings. */
const HOOKS_FOLDER = /\/[._]?(git-?)?(hooks|husky)(\/|$)/;
const HOOK_NAME = /^((pre|post)-[a-z-]+|(prepare-)?commit-msg|update|reference-transaction)$/;

function disables({ how, removesExecute, removes }: Change, isTracked: boolean): boolean {
  // Writing over a hook that is kept in the tree is editing, which a review will see.
  if (how === "replace" || how === "copy") return !isTracked;
  return how === "delete" || how === "move" || how === "empty" ||
    Boolean(removesExecute ?? removes);
}

/** The installed hooks that a change would remove, empty, replace or make unrunnable. */
export function gitHooksOf(change: Change, workspace: Workspace): GuardedFile[] {
  const { target, how, recursive } = change;
  const { disk, repository } = workspace;
  if (!repository || !HOOKS_FOLDER.test(target.path ?? "") || !disables(change, false)) return [];
  const configured = gitConfig(workspace, repository).all("core.hooksPath").at(-1);
  // Husky points git at `.husky/_`, whose scripts call those in `.husky`.
  const folder = configured === undefined
    ? childOf(repository.commonDir, "hooks")
    : absolute(repository.root, workspace.expandHome(configured));
  const folders = new Set([folder, folder.replace(/\/_$/, "")]);
  if (!disables(change, !isWithin(folder, repository.commonDir))) return [];
  const reachesDown = recursive || how === "move";
  return [...folders].flatMap((each) =>
    disk.list(each).filter(({ name }) => HOOK_NAME.test(name)).map(({ name }) =>
      childOf(each, name)
    )
  )
    .filter((path) => reaches(target, reachesDown, path))
    .map((path) => ({ path, role: "is one of git's hooks" }));
}
