import { Deferred } from "../../base/deferred.ts";
import type { Change, VcsStep } from "../../effects/effect.ts";
import { reaches } from "../../effects/targets.ts";
import type { DiscardLoss } from "../../loss/loss.ts";
import { anyCovers, isTaken } from "../../loss/timeline.ts";
import type { WriteRule } from "../../policy/policy.ts";
import { statusWithin } from "../../git/status.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Call } from "../call.ts";
import { pathSet } from "./paths.ts";

/**
 * The discard behind a git change, when the uncommitted paths that it touches are all that it
 * writes, apart from moving to another commit.
 */
function discardBehind({ by, how, removes }: Change, call: Call): DiscardLoss | undefined {
  if (how !== "git" || removes) return undefined;
  const loss = call.loss.discards.find(({ discard }) => discard.by === by);
  return loss?.unseen || loss?.discard.copiesPaths ? undefined : loss;
}

/** The paths that a stash takes out of the work tree. */
function stashedBy({ step, repository, targets, takes }: VcsStep, workspace: Workspace): string[] {
  if (step !== "stash" || !repository) return [];
  const entries = workspace.memo(
    `stashable:${takes.ignored}:${repository.root}`,
    () => new Deferred(() => statusWithin(workspace, repository, [repository.root], takes.ignored)),
  ).get() ?? [];
  return entries
    .filter((entry) => isTaken(entry, takes) && anyCovers(targets, entry))
    .map(({ path }) => path);
}

export function matchesWrite({ paths, except }: WriteRule, call: Call): boolean {
  const { workspace } = call;
  const guarded = pathSet(workspace, paths, except);
  const guardedAt = (path: string): string[] =>
    workspace.disk.isFolder(path) ? guarded.within(path) : [path].filter(guarded.has);

  const writesGuarded = (change: Change): boolean => {
    workspace.checkDeadline();
    const { how, target, recursive } = change;
    if (target.path === undefined) return false;
    if (how === "create" && workspace.disk.exists(target.path)) return false;
    if (!target.select && guarded.has(target.path)) return true;
    if (!recursive && !target.select) return false;
    // A formatter that goes over the whole tree changes little of it, and is let through.
    if (how === "edit" && target.path === workspace.root) return false;
    const loss = discardBehind(change, call);
    return loss
      ? loss.touched.flatMap(guardedAt).some((path) => !loss.discard.spares?.(path))
      : guarded.within(target.path).some((path) =>
        reaches(target, recursive, path) && !call.isExcepted(change.by, path)
      );
  };
  return call.effectsOf("change").some(writesGuarded) ||
    call.effectsOf("vcs").some((step) =>
      stashedBy(step, workspace).flatMap(guardedAt).some((path) => !call.isExcepted(step.by, path))
    );
}
