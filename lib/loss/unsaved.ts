// Removing a file by its name, or writing over it, passes because the file is saved first. This
// finds the ones that are not, and that git could not give back either.
import { basename, dirname } from "@std/path";
import { ancestry, isBeneath } from "../base/paths.ts";
import type { Change } from "../effects/effect.ts";
import { reaches } from "../effects/targets.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Assessment } from "./assessment.ts";
import { isCache, isLog } from "./caches.ts";
import type { Gap } from "./cover.ts";
import { indexEntries, workInFile } from "./entries.ts";
import type { ChangeLoss, DiscardLoss, LostFile } from "./loss.ts";
import { isOutputFolder, zoneOf } from "./zones.ts";

/** The files among `gaps` that hold something which git could not give back. */
async function irreplaceable(gaps: readonly Gap[], workspace: Workspace): Promise<LostFile[]> {
  const filled = gaps.filter(({ path }) => {
    const file = workspace.disk.entry(path);
    return file?.isFile && file.size > 0 && !isLog(path) && !isCache(path, workspace) &&
      zoneOf(path, workspace) !== "temp";
  });
  const rootOf = ({ path }: Gap): string | undefined =>
    zoneOf(path, workspace) === "workspace" ? workspace.repositoryAt(path)?.root : undefined;
  const files: LostFile[] = [];
  for (const [root, group] of Map.groupBy(filled, rootOf)) {
    const repository = root === undefined ? undefined : workspace.repositoryAt(root);
    const paths = group.map(({ path }) => path);
    const index = repository && await indexEntries(workspace, repository, paths, true);
    const isInOutput = (path: string): boolean =>
      ancestry(dirname(path)).some((up) => isBeneath(up, root!) && isOutputFolder(basename(up)));
    for (const { path, isTooLarge } of group) {
      const holdsWork = index?.(path).some((entry) =>
        entry.ignored ? !isInOutput(path) : workInFile(entry, workspace).length > 0
      );
      if (holdsWork ?? true) files.push({ path, kind: isTooLarge ? "too large" : "unsaved" });
    }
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
  const all = { changes: [...found.changes], discards: [...found.discards] };
  if (relying.length + found.discards.length === 0) return all;
  const files = await irreplaceable(await spared.cover.gapsAt([...new Set(paths)]), workspace);
  if (files.length === 0) return all;

  const byPath = new Map(files.map((file) => [file.path, file]));
  const mayBeOwn = (): boolean => false;
  for (const change of relying) {
    const { target, recursive, how, by } = change;
    const isFolder = workspace.disk.entry(target.path!)?.isDirectory;
    const candidates = isFolder ? files : [target.path!].flatMap((path) => byPath.get(path) ?? []);
    // A failed store stops no editing, or it would stop all work.
    const taken = candidates.filter(({ path, kind }) =>
      (how === "delete" || kind === "too large") && reaches(target, recursive, path) &&
      !timeline.isCopiedAway(path, by)
    );
    const lost = await spared.without(taken, { by, mayBeOwn });
    if (lost.length > 0) all.changes.push({ change, files: lost });
  }
  for (const [index, loss] of found.discards.entries()) {
    if (loss.files.length > 0) continue;
    const taken = loss.touched.flatMap((path) => byPath.get(path) ?? []);
    const lost = await spared.without(taken, { by: loss.discard.by, mayBeOwn });
    all.discards[index] = { ...loss, files: lost };
  }
  return all;
}
