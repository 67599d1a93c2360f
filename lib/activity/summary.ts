// What agents did, added up for each day and session.
import { remember } from "../base/memo.ts";
import { absolute } from "../base/paths.ts";
import { belongsTo, Catalog } from "../snapshots/catalog.ts";
import { storeToRead } from "../snapshots/inbox.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Activity, isStop } from "./events.ts";

/** One session's part of one day. The field names are those of `-o json`. */
export interface SessionSummary {
  /** In local time, as `2027-01-31`. */
  readonly day: string;
  readonly workspace: string;
  readonly host?: string;
  readonly session?: string;
  readonly calls: number;
  readonly stops: number;
  readonly files_changed: number;
  readonly undos: number;
  readonly rules: readonly RuleCount[];
}

export interface RuleCount {
  readonly rule: string;
  readonly count: number;
}

interface Tally {
  readonly day: string;
  readonly host?: string;
  readonly session?: string;
  readonly calls: Activity[];
  readonly files: Set<string>;
  undos: number;
}

/** These are on the trail, and are no call of a tool. */
const LIFECYCLE: readonly Activity["kind"][] = ["start", "checkpoint", "allow"];

/** `2027-01-31 09:30:00`, in local time. */
export function localTime(time: string | number): string {
  const moment = new Date(time);
  const local = new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000);
  return (local.toJSON() ?? "").slice(0, 19).replace("T", " ");
}

/** Most frequent first. */
export function ruleCounts(events: readonly Activity[]): RuleCount[] {
  const counts = new Map<string, number>();
  for (const { rule, kind } of events) {
    if (rule && !LIFECYCLE.includes(kind)) counts.set(rule, (counts.get(rule) ?? 0) + 1);
  }
  return [...counts].map(([rule, count]) => ({ rule, count })).sort((a, b) => b.count - a.count);
}

/** Adds up a workspace's `events`, which are oldest first, with the snapshots of the same time. */
export function summaryOf(
  workspace: Workspace,
  events: readonly Activity[],
  { since, until }: { since: number; until: number },
): SessionSummary[] {
  const tallies = new Map<string, Tally>();
  const keyOf = (
    time: string | number,
    { host, session }: Pick<Tally, "host" | "session">,
  ): string => [localTime(time).slice(0, 10), host, session].join("\0");

  for (const event of events.filter(({ kind }) => !LIFECYCLE.includes(kind))) {
    const { time, host, session, writes = [], cwd } = event;
    const day = localTime(time).slice(0, 10);
    const tally = remember(tallies, keyOf(time, event), (): Tally => (
      { day, host, session, calls: [], files: new Set(), undos: 0 }
    ));
    tally.calls.push(event);
    // The trail knows what an edit tool wrote, even where snapshots are off or have expired.
    if (isStop(event) && !event.ran) continue;
    for (const { path } of writes) tally.files.add(absolute(cwd, path));
  }

  const catalog = new Catalog(storeToRead(workspace));
  const oldest = Math.max(since, Date.parse(events[0]?.time ?? "") - 60_000);
  for (const snapshot of tallies.size > 0 ? catalog.newestFirst() : []) {
    const { time, record } = snapshot;
    if (time < oldest) break;
    if (time > until || !belongsTo(workspace, snapshot)) continue;
    // An undo counts for the session whose call it took back, whoever ran it.
    const call = record.kind === "undo" ? catalog.get(record.undoes?.[0] ?? "") : snapshot;
    const tally = call && tallies.get(keyOf(call.time, call.record));
    if (!tally || record.kind === "kept") continue;
    if (record.kind === "undo") tally.undos++;
    else for (const { path } of catalog.outcomeOf(snapshot).changes) tally.files.add(path);
  }

  return [...tallies.values()].map(({ day, host, session, calls, files, undos }) => ({
    day,
    workspace: workspace.root,
    host,
    session,
    calls: calls.length,
    stops: calls.filter(isStop).length,
    files_changed: files.size,
    undos,
    rules: ruleCounts(calls),
  }));
}
