import { decode, writeAll } from "../base/bytes.ts";
import { attempt } from "../base/errors.ts";
import type { Action, FileWrite } from "../request.ts";
import type { Decision } from "../verdict.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { dropOldMarkers } from "./markers.ts";
import { openState, statePath } from "./store.ts";

/** One line of the trail. */
export interface TrailEvent {
  readonly schema_version: 1;
  /** ISO 8601, in UTC. */
  readonly time: string;
  readonly kind: Exclude<Action["kind"], "none"> | "start" | "checkpoint" | "allow";
  readonly decision: Decision | "observed";
  readonly rule?: string;
  /** The command, the first path, the subagent's type or the skill's name. */
  readonly input: string;
  /** The input was too long to keep whole. */
  readonly truncated?: boolean;
  readonly writes?: readonly FileWrite[];
  readonly cwd: string;
  readonly host?: string;
  readonly transport?: string;
  readonly session?: string;
  readonly transcript?: string;
  readonly event?: string;
  readonly agent?: string;
  readonly lease?: string;
  /** What `magus allow` takes to clear this call. */
  readonly ref?: string;
  /** Paths that were absent, and that this allowed call was about to make. */
  readonly created?: readonly string[];
  readonly checkpoint?: unknown;
}

export const KEPT_EVENTS = 10_000;

const CURRENT = "trail/current.jsonl";
const SEGMENT_BYTES = 256 * 1024;

/** The trail's files, newest first. A closed one is named for when it was closed. */
function segments(workspace: Workspace): string[] {
  const folder = statePath(workspace, "trail");
  const names = attempt(() => [...Deno.readDirSync(folder)].map(({ name }) => name)) ?? [];
  return names.filter((name) => name.endsWith(".jsonl")).sort().reverse().map((name) =>
    `${folder}/${name}`
  );
}

function linesOf(segment: string): string[] {
  return attempt(() => decode(Deno.readFileSync(segment)))?.split("\n").filter(Boolean) ?? [];
}

/**
 * Closes the current file by renaming it. A writer that still has it open appends to the renamed
 * file, and two processes that rotate at once pick different names, so no lock is needed.
 */
function rotate(workspace: Workspace): void {
  Deno.renameSync(
    statePath(workspace, CURRENT),
    statePath(workspace, `trail/${Date.now()}-${Deno.pid}.jsonl`),
  );
  let newer = 0;
  for (const segment of segments(workspace)) {
    if (newer >= KEPT_EVENTS) attempt(() => Deno.removeSync(segment));
    else newer += linesOf(segment).length;
  }
  dropOldMarkers(workspace);
}

/** Adds an event in one append. Failing to record is never the caller's problem. */
export function appendEvent(workspace: Workspace, event: TrailEvent): void {
  attempt(() => {
    const file = openState(workspace, CURRENT, { append: true });
    let end: number;
    try {
      // The leading newline keeps this event whole after one that a full disk cut short.
      writeAll(file, `\n${JSON.stringify(event)}`);
      end = file.seekSync(0, Deno.SeekMode.Current);
    } finally {
      file.close();
    }
    if (end >= SEGMENT_BYTES) rotate(workspace);
  });
}

/** The trail's events, newest first. With `mentioning`, only lines that hold that text are read. */
export function* eventsBackwards(workspace: Workspace, mentioning = ""): Generator<TrailEvent> {
  let count = 0;
  for (const segment of segments(workspace)) {
    for (const line of linesOf(segment).reverse()) {
      if (++count > KEPT_EVENTS) return;
      const event = line.includes(mentioning)
        ? attempt(() => JSON.parse(line) as TrailEvent | null)
        : undefined;
      if (typeof event?.time === "string" && typeof event.input === "string") yield event;
    }
  }
}
