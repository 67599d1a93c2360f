import { ancestry } from "../base/paths.ts";
import { eventsBackwards } from "../state/trail.ts";
import type { Workspace } from "../workspace/workspace.ts";

const SCRATCH_LIFE_MS = 6 * 60 * 60 * 1000;

/** File systems stamp files from a coarser clock than the trail's. */
const CLOCK_SLACK_MS = 20;

function recentCreations(workspace: Workspace): Map<string, number> {
  const created = new Map<string, number>();
  for (const event of eventsBackwards(workspace, '"created":')) {
    const time = Date.parse(event.time);
    if (!(Date.now() - time < SCRATCH_LIFE_MS)) break;
    for (const path of Array.isArray(event.created) ? event.created : []) created.set(path, time);
  }
  return created;
}

/** Whether a hooked call made this path, or a folder above it, in the last few hours. */
export function isScratch(path: string, workspace: Workspace): boolean {
  const created = workspace.memo("scratch", () => recentCreations(workspace));
  if (created.size === 0) return false;
  // A file that is older than its scratch folder was moved there, and is still someone's work.
  const born = (): number => workspace.disk.entry(path)?.birthtime?.getTime() || Infinity;
  return ancestry(path).some((folder) =>
    created.has(folder) && born() >= created.get(folder)! - CLOCK_SLACK_MS
  );
}
