import { attempt } from "../base/errors.ts";
import type { Stamp } from "./format.ts";

export const ABSENT: Stamp = { kind: "absent", size: 0, mtime: 0, inode: 0, mode: 0 };

/** File systems stamp files from a coarser clock than `Date.now()`, and some in whole seconds. */
export function clockSlack(time: number): number {
  return time % 1000 === 0 ? 2000 : 20;
}

/** A path as it is now. */
export interface Sighting extends Stamp {
  /** The later of its mtime and, where the runtime gives one, its ctime. */
  readonly touched: number;
}

function kindOf(info: Deno.FileInfo): Stamp["kind"] {
  if (info.isSymlink) return "link";
  if (info.isFile) return "file";
  return info.isDirectory ? "folder" : "other";
}

export function sightingOf(info: Deno.FileInfo): Sighting {
  const mtime = info.mtime?.getTime() ?? 0;
  return {
    kind: kindOf(info),
    size: info.size,
    mtime,
    inode: info.ino ?? 0,
    mode: (info.mode ?? 0o644) & 0o7777,
    touched: Math.max(mtime, info.ctime?.getTime() ?? 0),
  };
}

/** Asks the disk every time, unlike the workspace's `Disk`, and follows no final link. */
export function sight(path: string): Sighting {
  const info = attempt(() => Deno.lstatSync(path));
  return info ? sightingOf(info) : { ...ABSENT, touched: 0 };
}

export function stampOf({ kind, size, mtime, inode, mode }: Stamp): Stamp {
  return { kind, size, mtime, inode, mode };
}

export function sameStamp(a: Stamp, b: Stamp): boolean {
  return a.kind === b.kind && a.size === b.size && a.mtime === b.mtime && a.inode === b.inode &&
    a.mode === b.mode;
}

export function hasContent({ kind }: Stamp): boolean {
  return kind === "file" || kind === "link";
}

export function isUntouchedSince({ touched }: Sighting, time: number): boolean {
  return touched + clockSlack(touched) < time;
}

/**
 * Whether the stamp alone proves that a file is as it was at `savedAt`. One that was written in the
 * same tick as it was saved could have been written again without its stamp changing.
 */
export function isProvablyUnchanged(saved: Stamp, now: Sighting, savedAt: number): boolean {
  return sameStamp(saved, now) && isUntouchedSince(now, savedAt);
}
