import { attempt } from "../base/errors.ts";
import {
  among,
  isBoolean,
  isObject,
  isString,
  listOf,
  objectWith,
  optional,
} from "../base/shape.ts";
import type { FileWrite } from "../request.ts";
import { type Decision, DECISIONS } from "../verdict.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { dropOldMarkers } from "./markers.ts";
import { appendState, listState, readState, removeState, renameState } from "./store.ts";

export const EVENT_KINDS = [
  "command",
  "write",
  "read",
  "search",
  "tool",
  "spawn",
  "skill",
  "start",
  "checkpoint",
  "allow",
  /** The host has run a call that it asked about. */
  "ran",
] as const;

/** One line of the trail. */
export interface TrailEvent {
  readonly schema_version: 1;
  /** ISO 8601, in UTC. */
  readonly time: string;
  readonly kind: typeof EVENT_KINDS[number];
  readonly decision: Decision | "observed";
  readonly rule?: string;
  /** Why the call was stopped, unless it was to an MCP tool. */
  readonly reason?: string;
  /** The command, the first path, the subagent's type, or the tool's or the skill's name. */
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
  /** Ties an ask to the `ran` event that may follow it. */
  readonly call?: string;
  readonly checkpoint?: unknown;
}

const isLabel = optional(isString);

export const isTrailEvent = objectWith<TrailEvent>({
  schema_version: among([1]),
  time: isString,
  kind: among(EVENT_KINDS),
  decision: among([...DECISIONS, "observed"]),
  rule: isLabel,
  reason: isLabel,
  input: isString,
  truncated: optional(isBoolean),
  writes: optional(listOf(objectWith<FileWrite>({
    path: isString,
    how: among(["edit", "replace", "empty", "delete", "move"]),
  }))),
  cwd: isString,
  host: isLabel,
  transport: isLabel,
  session: isLabel,
  transcript: isLabel,
  event: isLabel,
  agent: isLabel,
  lease: isLabel,
  ref: isLabel,
  call: isLabel,
  checkpoint: optional(isObject),
});

export const KEPT_EVENTS = 10_000;

const CURRENT = "trail/current.jsonl";
const SEGMENT_BYTES = 256 * 1024;

/** The trail's files, newest first. A closed one is named for when it was closed. */
function segments(workspace: Workspace): string[] {
  const names = listState(workspace, "trail").filter((name) => name.endsWith(".jsonl"));
  return names.sort().reverse().map((name) => `trail/${name}`);
}

function linesOf(workspace: Workspace, segment: string): string[] {
  return attempt(() => readState(workspace, segment))?.split("\n").filter(Boolean) ?? [];
}

/**
 * Closes the current file by renaming it. A writer that still has it open appends to the renamed
 * file, and two processes that rotate at once pick different names, so no lock is needed.
 */
function rotate(workspace: Workspace): void {
  if (!renameState(workspace, CURRENT, `trail/${Date.now()}-${Deno.pid}.jsonl`)) return;
  let newer = 0;
  for (const segment of segments(workspace)) {
    if (newer >= KEPT_EVENTS) removeState(workspace, segment);
    else newer += linesOf(workspace, segment).length;
  }
  dropOldMarkers(workspace);
}

/** Adds an event in one append. Failing to record is never the caller's problem. */
export function appendEvent(workspace: Workspace, event: TrailEvent): void {
  attempt(() => {
    if (appendState(workspace, CURRENT, event) >= SEGMENT_BYTES) rotate(workspace);
  });
}

/** The trail's events, newest first. With `mentioning`, only lines that hold that text are read. */
export function* eventsBackwards(workspace: Workspace, mentioning = ""): Generator<TrailEvent> {
  let count = 0;
  for (const segment of segments(workspace)) {
    for (const line of linesOf(workspace, segment).reverse()) {
      if (++count > KEPT_EVENTS) return;
      const event: unknown = line.includes(mentioning) && attempt(() => JSON.parse(line));
      if (isTrailEvent(event)) yield event;
    }
  }
}
