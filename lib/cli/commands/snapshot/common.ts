// What `magus undo` and the `magus snapshot` commands share.

import { basename, dirname } from "@std/path";
import { attempt } from "../../../base/errors.ts";
import { absolute, childOf } from "../../../base/paths.ts";
import { excerpt } from "../../../base/text.ts";
import { type Skip, SKIP_REASONS } from "../../../snapshots/skips.ts";
import type { Snapshot } from "../../../snapshots/snapshot.ts";
import { Workspace } from "../../../workspace/workspace.ts";
import { type Arguments, type Flag, outputFlag } from "../../command.ts";

export const OUTPUT_FLAG = outputFlag("text", "json");

/** The exit code of a command that ran, and did not do all that was asked. */
export const INCOMPLETE = 1;

const LINES_SHOWN = 40;

export function pathFlag(help: string): Flag {
  return { name: "path", value: "path", repeats: true, help };
}

export function wantsJson(args: Arguments): boolean {
  return args.value("output") === "json";
}

/** A shell whose folder has been deleted still says where it was. */
export function currentWorkspace(): Workspace {
  return new Workspace(attempt(() => Deno.cwd()) ?? Deno.env.get("PWD") ?? "/");
}

/** A typed path as snapshots spell it. A final link stands for itself, unless a slash follows. */
export function locate(workspace: Workspace, typed: string): string {
  const path = absolute(workspace.cwd, workspace.expandHome(typed));
  if (typed.endsWith("/") || dirname(path) === path) return workspace.disk.real(path);
  return childOf(workspace.disk.real(dirname(path)), basename(path));
}

export function pathsFrom(args: Arguments, workspace: Workspace): string[] | undefined {
  return args.has("path") ? args.values("path").map((path) => locate(workspace, path)) : undefined;
}

export function shownPath(workspace: Workspace, path: string): string {
  return excerpt(workspace.shown(path), 1024);
}

/** Indented, and cut short where a terminal would scroll. */
export function listed(lines: readonly string[]): string[] {
  const shown = lines.slice(0, LINES_SHOWN).map((line) => `  ${line}`);
  const more = lines.length - shown.length;
  return more > 0 ? [...shown, `  and ${more} more, which -o json lists`] : shown;
}

export function skipLine(workspace: Workspace, { path, reason }: Skip): string {
  return `${shownPath(workspace, path)}: ${SKIP_REASONS[reason]}`;
}

/** The fields that describe a snapshot in `-o json`. */
export function snapshotJson({ id, time, record, undone }: Snapshot): object {
  const { kind, root, host, session, agent, label, whole, files, bytes, skippedCount } = record;
  return {
    schema_version: 1,
    id,
    time: new Date(time).toISOString(),
    kind,
    workspace: root,
    host,
    session,
    agent,
    label,
    whole,
    file_count: files,
    bytes,
    skipped_count: skippedCount,
    undone: undone !== "no",
  };
}

export function refName({ ref, message }: { ref: string; message?: string }): string {
  if (message !== undefined) return `stash "${excerpt(message, 60)}"`;
  return excerpt(ref.replace("refs/heads/", "branch ").replace("refs/tags/", "tag "), 200);
}
