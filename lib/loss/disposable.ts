import { coverageMatcher, escapeGlob, type Matcher } from "../base/glob.ts";
import { absoluteGlob, childOf, isRooted } from "../base/paths.ts";
import type { Policy } from "../policy/policy.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type ChangeLoss, isLosing, type Loss, type LostFile } from "./loss.ts";
import { zoneOf } from "./zones.ts";

/** Matches the absolute paths that a policy gives up. */
export function disposableMatcher({ disposable }: Policy, { home, root }: Workspace): Matcher {
  return coverageMatcher(disposable.map((glob) => {
    if (glob.startsWith("~/")) return childOf(escapeGlob(home), glob.slice(2));
    return isRooted(glob)
      ? absoluteGlob("/", glob)
      : childOf(escapeGlob(root), glob.replace(/^\.\//, ""));
  }));
}

/** `loss`, less what one policy gives up. */
export function withoutDisposable(loss: Loss, isDisposable: Matcher, workspace: Workspace): Loss {
  const kept = (files: readonly LostFile[]): LostFile[] =>
    files.filter(({ path }) => !isDisposable(path));
  const lessened = (found: ChangeLoss): ChangeLoss => {
    const { change, critical } = found;
    const { path } = change.target;
    const isGivenUp = path !== undefined && isDisposable(path);
    // A policy may give up a system folder, but never the home folder or git's history.
    if (critical) {
      return isGivenUp && zoneOf(path, workspace) === "system" ? { change, files: [] } : found;
    }
    const files = kept(found.files);
    const isAllGivenUp = isGivenUp || (files.length === 0 && found.files.length > 0);
    return isAllGivenUp ? { change, files: [] } : { ...found, files };
  };
  return {
    ...loss,
    changes: loss.changes.map(lessened).filter(isLosing),
    discards: loss.discards.map((found) => ({ ...found, files: kept(found.files) })),
    history: loss.history
      .map((found) => found.files ? { ...found, files: kept(found.files) } : found)
      .filter(({ files, commits }) => files?.length !== 0 || commits?.length),
  };
}
