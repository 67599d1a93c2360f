// Whether a file's uncommitted content is all the work of hooked calls.
//
// A write belongs to a call when its mtime lies in the short time in which nobody else is likely to
// have written. The call's snapshot then says what was there before: nothing, a committed version,
// or an earlier write, which is traced in the same way. Whatever cannot be traced is someone else's.

import type { Workspace } from "../workspace/workspace.ts";
import { savedBytes } from "./contents.ts";
import type { Entry, Stamp } from "./format.ts";
import { blobId, committedFiles, MAX_HASHED_BYTES } from "./git_objects.ts";
import { LONGEST_CALL_MS, timeOf } from "./id.ts";
import { storeToRead } from "./inbox.ts";
import { isInCache } from "./places.ts";
import { History, type Snapshot, snapshotIds } from "./snapshot.ts";
import { clockSlack, hasContent, sameStamp, sight } from "./stamp.ts";

/**
 * A person may edit while a call runs, or after it and before the next hook event. So a call is
 * credited only with what is written at once, unless it names the file and its end is known.
 */
const PROMPT_WRITE_MS = 2000;

/** Known paths are saved without asking git, so whether one was clean is found out only now. */
async function wasClean(workspace: Workspace, snapshot: Snapshot, entry: Entry): Promise<boolean> {
  const { path, content, size } = entry;
  const repository = workspace.repositoryAt(path);
  if (!repository || content === undefined || size > MAX_HASHED_BYTES) return false;
  const state = snapshot.record.repositories.find(({ root }) => root === repository.root);
  if (state?.staged.some((staged) => staged.path === path)) return false;
  const commit = state?.head ?? "HEAD";
  const files = await committedFiles(workspace, repository, commit, { paths: [path] }, {});
  const blob = files?.get(path)?.blob;
  const bytes = blob && await savedBytes(snapshot.store, content).catch(() => undefined);
  return blob !== undefined && bytes instanceof Uint8Array && await blobId(bytes, blob) === blob;
}

function wasWrittenDuring(snapshot: Snapshot, path: string, version: Stamp): boolean {
  const { time, outcome, record: { takenBy = time } } = snapshot;
  const longest = outcome?.isEndKnown && snapshot.names(path) ? LONGEST_CALL_MS : PROMPT_WRITE_MS;
  const end = Math.min(outcome?.endedAt ?? Infinity, takenBy + longest);
  if (version.mtime + clockSlack(version.mtime) < time || version.mtime > end) return false;
  // The clocks are too coarse to be trusted when the look saw the file for itself.
  const seen = outcome && snapshot.entry(path) &&
    (snapshot.changeTo(path)?.after ?? snapshot.entry(path));
  return !seen || sameStamp(seen, version);
}

/** Whether the file is another one of the snapshot's, moved. It is still that one's author's. */
function wasMovedHere(snapshot: Snapshot, path: string, { inode }: Stamp): boolean {
  return inode !== 0 &&
    (snapshot.outcome?.changes ?? []).some((change) =>
      change.how === "deleted" && change.path !== path &&
      snapshot.entry(change.path)?.inode === inode
    );
}

/** The place of the first of `ids`, which are newest first, that is no later than `time`. */
function firstUpTo(ids: readonly string[], time: number): number {
  let [low, high] = [0, ids.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (timeOf(ids[middle]!) > time) low = middle + 1;
    else high = middle;
  }
  return low;
}

export async function isMadeByCalls(workspace: Workspace, path: string): Promise<boolean> {
  const { history, ids } = workspace.memo("snapshot history", () => {
    const store = storeToRead(workspace);
    return { history: new History(store), ids: [...snapshotIds(store)] };
  });
  if (ids.length === 0) return false;
  let version: Stamp = sight(path);
  if (!hasContent(version)) return false;
  for (let index = 0;; index++) {
    // Only the calls that may have been running at that time are read.
    index = Math.max(index, firstUpTo(ids, version.mtime + clockSlack(version.mtime)));
    const id = ids[index];
    if (id === undefined || timeOf(id) + LONGEST_CALL_MS < version.mtime) return false;
    const snapshot = history.get(id);
    if (snapshot?.record.kind !== "call") continue;
    if (!wasWrittenDuring(snapshot, path, version)) continue;
    if (snapshot.record.restores || wasMovedHere(snapshot, path, version)) return false;
    const before = snapshot.entry(path);
    if (!before) {
      const isInNewFolder = snapshot.record.named.some((top) =>
        path.startsWith(`${top}/`) && snapshot.entry(top)?.kind === "absent"
      );
      const wasLookedFor = snapshot.foundNoWorkAt(path) && !isInCache(path, false, workspace);
      if (isInNewFolder || wasLookedFor) return true;
    } else if (!sameStamp(before, version)) {
      if (before.kind === "absent" || await wasClean(workspace, snapshot, before)) return true;
      version = before;
    }
  }
}
