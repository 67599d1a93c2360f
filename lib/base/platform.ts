// The operating system that magus judges for. Only this module asks the runtime which it is.

export type Os = typeof Deno.build.os;

let os: Os = Deno.build.os;

export function currentOs(): Os {
  return os;
}

export function onWindows(): boolean {
  return os === "windows";
}

/** Whether two paths that differ only in case are taken for one, as they are by default there. */
export function namesIgnoreCase(): boolean {
  return os === "windows" || os === "darwin";
}

/** A name or a path in the form by which the file system tells it from others. */
export function comparable(path: string): string {
  return namesIgnoreCase() ? path.toLowerCase() : path;
}

/** What stands between the folders of PATH. */
export function pathSeparator(): string {
  return os === "windows" ? ";" : ":";
}

/** For tests: judges as on another system, and gives the one that it replaces. */
export function setOs(other: Os): Os {
  const replaced = os;
  os = other;
  return replaced;
}
