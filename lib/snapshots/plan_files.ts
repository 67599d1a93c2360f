// Which of a snapshot's saved files an undo would write.

import { dirname } from "@std/path";
import { ancestry, isWithin } from "../base/paths.ts";
import type { Catalog } from "./catalog.ts";
import { contentOf, isSound } from "./contents.ts";
import type { Change, Entry, Stamp } from "./format.ts";
import { isLoss } from "./look.ts";
import type { Snapshot } from "./snapshot.ts";
import { hasContent, sameStamp, sight } from "./stamp.ts";
import type { Obstacle, SavedStep, Wanted } from "./steps.ts";

export function isWanted({ paths }: Wanted, path: string): boolean {
  return paths?.some((top) => isWithin(path, top)) ?? true;
}

/** Writing there would mean deleting something, or following a link to who knows where. */
export function isBlocked(path: string, present: Stamp): boolean {
  if (present.kind === "folder" || present.kind === "other") return true;
  return ancestry(dirname(path)).some((folder) => {
    const { kind } = sight(folder);
    return kind !== "folder" && kind !== "absent";
  });
}

/** An undo gives a file a new stamp, so a later snapshot's word on the content counts as well. */
async function isAsLeft(
  catalog: Catalog,
  snapshot: Snapshot,
  { path, after }: Pick<Change, "path" | "after">,
  present: Stamp,
): Promise<boolean> {
  if (sameStamp(present, after)) return true;
  if (present.kind !== after.kind || present.size !== after.size) return false;
  for (const later of catalog.after(snapshot)) {
    const entry = later.entry(path);
    if (entry && sameStamp(entry, after)) return entry.content === await contentOf(path, present);
  }
  return false;
}

/** Why the file that is at a path now may not be replaced. */
export async function obstacleAt(
  catalog: Catalog,
  snapshot: Snapshot,
  { path, present }: { path: string; present: Stamp },
  change: Pick<Change, "path" | "after" | "uncertain"> | undefined,
  { force }: Wanted,
): Promise<Obstacle | undefined> {
  if (isBlocked(path, present)) return "in-the-way";
  if (force || !change || present.kind === "absent") return undefined;
  if (!await isAsLeft(catalog, snapshot, change, present)) return "changed-again";
  return change.uncertain ? "uncertain" : undefined;
}

async function isInPlace(entry: Entry, present: Stamp): Promise<boolean> {
  return present.kind === entry.kind && present.size === entry.size &&
    (present.kind === "link" || present.mode === entry.mode) &&
    await contentOf(entry.path, present) === entry.content;
}

/** Nothing when the entry is in place already. */
export async function stepFor(
  catalog: Catalog,
  snapshot: Snapshot,
  entry: Entry,
  change: Pick<Change, "path" | "after" | "uncertain"> | undefined,
  wanted: Wanted,
): Promise<SavedStep | undefined> {
  const target = { path: entry.path, present: sight(entry.path) };
  if (entry.content === undefined || await isInPlace(entry, target.present)) return undefined;
  const obstacle = await isSound(snapshot.store, entry.content)
    ? await obstacleAt(catalog, snapshot, target, change, wanted)
    : "damaged";
  return { kind: "saved", snapshot, entry, ...target, obstacle };
}

function wasTakenLater(catalog: Catalog, snapshot: Snapshot, path: string): boolean {
  for (const later of catalog.after(snapshot)) {
    const change = later.record.kind === "call" && later.entry(path) &&
      catalog.outcomeOf(later) && later.changeTo(path);
    if (change && isLoss(change)) return true;
  }
  return false;
}

/** Files of two moments would make a broken repository, so a `.git` comes back whole or not at all. */
function isInLiveGitFolder(snapshot: Snapshot, path: string): boolean {
  const end = path.lastIndexOf("/.git/");
  if (end < 0) return false;
  const folder = path.slice(0, end + "/.git".length);
  return snapshot.entry(folder) !== undefined && sight(`${folder}/HEAD`).kind !== "absent";
}

export async function savedSteps(
  catalog: Catalog,
  snapshot: Snapshot,
  wanted: Wanted,
): Promise<SavedStep[]> {
  const { changes } = catalog.outcomeOf(snapshot);
  const paths = new Set(changes.map(({ path }) => path).filter((path) => isWanted(wanted, path)));
  // A file that is asked for by name is wanted whenever it differs.
  for (const path of wanted.paths ?? []) paths.add(path);
  const isFileWanted = wanted.paths?.every((path) => sight(path).kind === "file");
  if (wanted.missing && !isFileWanted) {
    const isRootGone = sight(snapshot.record.root).kind === "absent";
    for (const entry of snapshot.entries()) {
      const { path } = entry;
      if (paths.has(path) || !hasContent(entry) || !isWanted(wanted, path)) continue;
      if (sight(path).kind !== "absent") continue;
      if (isRootGone || !wasTakenLater(catalog, snapshot, path)) paths.add(path);
    }
  }
  const steps: SavedStep[] = [];
  for (const path of [...paths].sort()) {
    const entry = snapshot.entry(path);
    if (!entry || (isInLiveGitFolder(snapshot, path) && !wanted.paths?.includes(path))) continue;
    const step = await stepFor(catalog, snapshot, entry, snapshot.changeTo(path), wanted);
    if (step) steps.push(step);
  }
  return steps;
}
