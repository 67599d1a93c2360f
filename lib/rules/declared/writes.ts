import { coverageMatcher } from "../../base/glob.ts";
import { absolute, isWithin } from "../../base/paths.ts";
import type { Change } from "../../effects/effect.ts";
import { reaches } from "../../effects/targets.ts";
import type { WriteRule } from "../../policy/policy.ts";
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

/** The files that exist where a change to a folder overlaps what `glob` could match. */
function filesBeneath(workspace: Workspace, { target }: Change, glob: string): string[] {
  const { disk, root } = workspace;
  const fixed = absolute(root, glob.replace(/[^/]*[*?[{][^]*/, ""));
  const [outer, inner] = [fixed, target.path!].sort((a, b) => a.length - b.length);
  if (!isWithin(inner!, outer!)) return [];
  if (!disk.isFolder(inner!)) return disk.exists(inner!) ? [inner!] : [];
  return disk.files(inner!, MAX_ENTRIES_SEEN, (name) => name !== ".git").paths;
}

/** A formatter or git that goes over the whole tree changes little of it, and is let through. */
function reachesBeneath({ how, target, recursive }: Change, root: string): boolean {
  if (!recursive && !target.select) return false;
  return target.path !== root || (how !== "git" && how !== "edit");
}

export function matchesWrite({ paths, except = [] }: WriteRule, call: Call): boolean {
  const { workspace } = call;
  const [isCovered, isExcepted] = [coverage(workspace, paths), coverage(workspace, except)];
  const isGuarded = (path: string): boolean => isCovered(path) && !isExcepted(path);
  return call.effectsOf("change").some((change) => {
    const { how, target, recursive } = change;
    if (target.path === undefined) return false;
    if (how === "create" && workspace.disk.exists(target.path)) return false;
    if (!target.select && isGuarded(target.path)) return true;
    return reachesBeneath(change, workspace.root) &&
      paths.flatMap((glob) => readings(workspace, glob))
        .flatMap((glob) => filesBeneath(workspace, change, glob))
        .some((path) => isGuarded(path) && reaches(target, recursive, path));
  });
}
