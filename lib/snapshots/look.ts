// Works out what a call changed, by comparing its snapshot with the disk. It runs no subprocess.
//
// No host says reliably when a call ends, so there can be several looks. The first, at the caller's
// next hook event, takes every difference for the call's doing. Later ones must not take a person's
// edits for it, so they count only files that were deleted or emptied, as by a background job.

import { MIB } from "./caps.ts";
import { holdsContent } from "./contents.ts";
import type { Change, Entry, Outcome, Stamp } from "./format.ts";
import { LONGEST_CALL_MS, PARALLEL_MS } from "./id.ts";
import type { History, Snapshot } from "./snapshot.ts";
import { hasContent, isProvablyUnchanged, sameStamp, sight, stampOf } from "./stamp.ts";

/** A larger file is judged by its stamp alone. */
const MAX_COMPARED_BYTES = MIB;

/** How a path is now, if that differs from its entry. */
export function differenceFrom(snapshot: Snapshot, entry: Entry): Stamp | undefined {
  const { path, content } = entry;
  if (entry.kind === "folder" || entry.kind === "other") return undefined;
  const now = sight(path);
  if (content === undefined) return hasContent(now) ? now : undefined;
  if (isProvablyUnchanged(entry, now, snapshot.time)) return undefined;
  if (now.kind !== entry.kind || now.size !== entry.size || now.mode !== entry.mode) return now;
  const isSame = now.size > MAX_COMPARED_BYTES
    ? sameStamp(entry, now)
    : holdsContent(snapshot.store, path, now, content);
  return isSame ? undefined : now;
}

/**
 * How the call left a path that differs now. Nothing if it left it alone, which a later snapshot
 * shows by holding the same version and owning the change.
 */
function leftAs(history: History, snapshot: Snapshot, entry: Entry, now: Stamp): Stamp | undefined {
  for (const later of history.after(snapshot)) {
    const next = later.entry(entry.path);
    if (!next) continue;
    if (next.kind !== entry.kind || next.content !== entry.content || next.mode !== entry.mode) {
      return next;
    }
    const isAboutToWrite = later.record.kind !== "kept" && !later.outcome &&
      later.names(entry.path);
    const change = later.changeTo(entry.path);
    if (isAboutToWrite || (change && !change.uncertain)) return undefined;
  }
  return now;
}

export function howChanged(before: Stamp, after: Stamp): Change["how"] {
  if (before.kind === "absent") return "created";
  if (!hasContent(after)) return "deleted";
  return after.size === 0 && before.size > 0 ? "emptied" : "changed";
}

export function isLoss({ how }: Pick<Change, "how">): boolean {
  return how === "deleted" || how === "emptied";
}

/** Whether the first look may have come before the call had even begun. */
export function mayNotHaveRun({ time }: Snapshot, { endedAt, changes }: Outcome): boolean {
  return changes.length === 0 && endedAt - time < PARALLEL_MS;
}

/** The snapshot's outcome, with whatever has happened since the last look. It writes nothing. */
export function look(history: History, snapshot: Snapshot): Outcome {
  const earlier = snapshot.outcome;
  if (earlier?.closed) return earlier;
  const takesEdits = !earlier || mayNotHaveRun(snapshot, earlier);
  const isKept = snapshot.record.kind === "kept";
  const changes = [...earlier?.changes ?? []];
  for (const entry of snapshot.entries()) {
    const { path } = entry;
    const now = snapshot.changeTo(path) ? undefined : differenceFrom(snapshot, entry);
    if (!now || (!takesEdits && !isLoss({ how: howChanged(entry, now) }))) continue;
    // A kept snapshot is about no call, so all that differs from it counts.
    const after = isKept ? now : leftAs(history, snapshot, entry, now);
    if (!after) continue;
    const change: Change = { path, how: howChanged(entry, after), after: stampOf(after) };
    if (!takesEdits && !isLoss(change)) continue;
    const isLate = after.mtime > snapshot.time + LONGEST_CALL_MS ||
      (earlier !== undefined && !snapshot.names(path));
    changes.push(isLate && !isKept && !isLoss(change) ? { ...change, uncertain: true } : change);
  }
  return { endedAt: Date.now(), ...earlier, changes };
}
