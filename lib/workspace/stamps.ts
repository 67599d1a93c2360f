// Short descriptions of a file, by which a cache knows that it is still the same.

import type { Disk } from "./disk.ts";

/** Differs for each file or folder that is ever made at `path`, and for each owner. */
export function identityStamp(disk: Disk, path: string): string {
  const file = disk.stat(path);
  return file ? [file.dev, file.ino, file.uid, file.birthtime?.getTime()].join(":") : "absent";
}

/** Also differs after each write to the file, and each change of its permissions. */
export function contentStamp(disk: Disk, path: string): string {
  const file = disk.stat(path);
  return [identityStamp(disk, path), file?.mode, file?.size, file?.mtime?.getTime()].join(":");
}
