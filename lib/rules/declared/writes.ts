import { Deferred } from "../../base/deferred.ts";
import { coverageMatcher } from "../../base/glob.ts";
import { absolute, isWithin } from "../../base/paths.ts";
import type { Change, VcsStep } from "../../effects/effect.ts";
import { reaches } from "../../effects/targets.ts";
import type { DiscardLoss } from "../../loss/loss.ts";
import { covers, isTaken } from "../../loss/timeline.ts";
import type { WriteRule } from "../../policy/policy.ts";
import { statusWithin } from "../../workspace/status.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Call } from "../call.ts";

const MAX_ENTRIES_SEEN = 20_000;

/** A glob from the workspace's root; one that starts with `/` may also be a path on the machine. */
function readings(workspace: Workspace, glob: string): string[] {
  const expanded = workspace.expandHome(glob);
  return glob.startsWith("/") ? [expanded, glob.slice(1)] : [expanded];
}

function coverage(workspace: Workspace, globs: readonly string[]): (path: string) => boolean {
  const all = globs.flatMap((glob) => readings(workspace, glob));
  const coversInside = coverageMatcher(all.filter((glob) => !glob.startsWith("/")));
  const coversAnywhere = coverageMatcher(all.filter((glob) => glob.startsWith("/")));
  return (path) => {
    const relative = workspace.relative(path);
    return relative !== undefined && coversInside(relative) || coversAnywhere(path);
  };
}

/** The files that exist where a folder overlaps what `glob` could match. */
function filesBeneath(workspace: Workspace, folder: string, glob: string): string[] {
  const { disk, root } = workspace;
  const fixed = absolute(root, glob.replace(/[^/]*[*?[{][^]*/, ""));
  const [outer, inner] = [fixed, folder].sort((a, b) => a.length - b.length);
  if (!isWithin(inner!, outer!)) return [];
  if (!disk.isFolder(inner!)) return disk.exists(inner!) ? [inner!] : [];
  return disk.files(inner!, MAX_ENTRIES_SEEN, (name) => name !== ".git").paths;
}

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
    .filter((entry) =>
      isTaken(entry, takes) && targets.some((target) => covers(target, true, entry))
    )
    .map(({ path }) => path);
}

export function matchesWrite({ paths, except = [] }: WriteRule, call: Call): boolean {
  const { workspace } = call;
  const [isCovered, isExcepted] = [coverage(workspace, paths), coverage(workspace, except)];
  const isGuarded = (path: string): boolean => isCovered(path) && !isExcepted(path);
  const guardedWithin = (folder: string): string[] =>
    paths.flatMap((glob) => readings(workspace, glob))
      .flatMap((glob) => filesBeneath(workspace, folder, glob)).filter(isGuarded);
  const guardedAt = (path: string): string[] =>
    workspace.disk.isFolder(path) ? guardedWithin(path) : [path].filter(isGuarded);

  const writesGuarded = (change: Change): boolean => {
    workspace.checkDeadline();
    const { how, target, recursive } = change;
    if (target.path === undefined) return false;
    if (how === "create" && workspace.disk.exists(target.path)) return false;
    if (!target.select && isGuarded(target.path)) return true;
    if (!recursive && !target.select) return false;
    // A formatter that goes over the whole tree changes little of it, and is let through.
    if (how === "edit" && target.path === workspace.root) return false;
    const loss = discardBehind(change, call);
    return loss
      ? loss.touched.flatMap(guardedAt).some((path) => !loss.discard.spares?.(path))
      : guardedWithin(target.path).some((path) => reaches(target, recursive, path));
  };
  return call.effectsOf("change").some(writesGuarded) ||
    call.effectsOf("vcs").some((step) => stashedBy(step, workspace).flatMap(guardedAt).length > 0);
}
