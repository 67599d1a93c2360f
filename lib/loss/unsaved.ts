// Removing a file by its name, or writing over it, passes because the file is saved first. This
// finds the ones that are not, and that git could not give back either.
import { basename, dirname } from "@std/path";
import { ancestry, isBeneath, isWithin } from "../base/paths.ts";
import type { Change } from "../effects/effect.ts";
import { reaches } from "../effects/targets.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Assessment } from "./assessment.ts";
import { isCache, isLog } from "./caches.ts";
import { indexEntries, workInFile } from "./entries.ts";
import type { ChangeLoss, DiscardLoss, LostFile } from "./loss.ts";
import { isOutputFolder, zoneOf } from "./zones.ts";

/** Whether a file holds something that nothing but a snapshot could give back. */
async function isIrreplaceable(path: string, workspace: Workspace): Promise<boolean> {
  const file = workspace.disk.entry(path);
  if (!file?.isFile || file.size === 0 || isLog(path) || isCache(path, workspace)) return false;
  const zone = zoneOf(path, workspace);
  const repository = zone === "workspace" ? workspace.repositoryAt(path) : undefined;
  const index = repository && await indexEntries(workspace, repository, [path], true);
  if (!index) return zone !== "temp";
  const isInOutput = ancestry(dirname(path))
    .some((folder) => isBeneath(folder, repository.root) && isOutputFolder(basename(folder)));
  return index(path).some((entry) =>
    entry.ignored ? !isInOutput : workInFile(entry, workspace).length > 0
  );
}

/** Those of `paths` that are in no snapshot. Unless `isRemoval`, only for being too large. */
async function unsavedAmong(
  paths: readonly string[],
  gaps: ReadonlyMap<string, boolean>,
  isRemoval: boolean,
  workspace: Workspace,
): Promise<LostFile[]> {
  const files: LostFile[] = [];
  for (const path of paths) {
    const isTooLarge = gaps.get(path);
    if (isTooLarge === undefined || !(isTooLarge || isRemoval)) continue;
    if (!await isIrreplaceable(path, workspace)) continue;
    files.push({ path, kind: isTooLarge ? "too large" : "unsaved" });
  }
  return files;
}

/** Adds the unsaved files to what the call's changes and discards are known to lose. */
export async function withUnsaved(
  changes: readonly Change[],
  found: { changes: readonly ChangeLoss[]; discards: readonly DiscardLoss[] },
  { workspace, spared, timeline }: Assessment,
): Promise<{ changes: ChangeLoss[]; discards: DiscardLoss[] }> {
  const stopped = new Set(found.changes.map(({ change }) => change));
  const relying = changes.filter((change) =>
    change.target.path !== undefined && change.how !== "move" && change.how !== "mode" &&
    !stopped.has(change) && !change.by?.absent.includes(change.target.path)
  );
  // What is reached through a folder has been weighed already, as someone's work or as output.
  const paths = [
    ...relying.map(({ target }) => target.path!),
    ...found.discards.flatMap(({ touched }) => touched),
  ].filter((path) => workspace.disk.entry(path)?.isFile).concat([...spared.ownWork]);
  const gapList = await spared.cover.gapsAt([...new Set(paths)]);
  const gaps = new Map(gapList.map(({ path, isTooLarge }) => [path, isTooLarge]));
  const all = { changes: [...found.changes], discards: [...found.discards] };
  if (gaps.size === 0) return all;

  const never = (): boolean => false;
  for (const change of relying) {
    const { target, recursive, how, by } = change;
    const taken = paths.filter((path) =>
      isWithin(path, target.path!) && reaches(target, recursive, path) &&
      !timeline.isCopiedAway(path, by)
    );
    const unsaved = await unsavedAmong(taken, gaps, how === "delete", workspace);
    const files = await spared.without(unsaved, { by, mayBeOwn: never });
    if (files.length > 0) all.changes.push({ change, files });
  }
  for (const [index, loss] of found.discards.entries()) {
    if (loss.files.length > 0) continue;
    const unsaved = await unsavedAmong(loss.touched, gaps, true, workspace);
    const files = await spared.without(unsaved, { by: loss.discard.by, mayBeOwn: never });
    all.discards[index] = { ...loss, files };
  }
  return all;
}
