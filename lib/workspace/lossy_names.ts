// On Linux a name may hold bytes that are not UTF-8, as a Latin-1 one does. It is known here, and in
// git's output, with U+FFFD in their place. Deno cannot open such a path, so `find` looks instead.

import { basename, dirname } from "@std/path";
import { decode, isLossy, REPLACEMENT_CHARACTER } from "../base/bytes.ts";
import { attempt } from "../base/errors.ts";
import { ancestry, childOf, isRooted } from "../base/paths.ts";
import { currentOs } from "../base/platform.ts";

const ON_LINUX = currentOs() === "linux";

/** Deno 1 leaves such a name out of a folder's listing. Deno 2 lists it, with U+FFFD. */
export const RUNTIME_HIDES_LOSSY_NAMES = ON_LINUX && Deno.version.deno.startsWith("1.");

export interface LossyEntry {
  readonly folder: string;
  readonly name: string;
  readonly info: Deno.FileInfo;
}

const FIND_PROGRAMS = ["/usr/bin/find", "/bin/find", "/run/current-system/sw/bin/find"];
const NOT_ASCII = "*[!\x01-\x7f]*";
const RECORD_FORMAT = "%y %s %m %T@ %p\\0";
const RECORD = /(\w) (\d+) (\d+) (\S+) ([^\0]+)\0/g;
/** Keeps one command within the system's limit on arguments. */
const FOLDERS_AT_ONCE = 1000;

/** The entries `depth` levels beneath `folders` that pass `test`, and whose paths are lossy. */
function find(folders: readonly string[], depth: number, test: readonly string[]): LossyEntry[] {
  const levels = ["-mindepth", `${depth}`, "-maxdepth", `${depth}`];
  const args = ["-H", ...folders, ...levels, ...test, "-printf", RECORD_FORMAT];
  const options = { args, clearEnv: true, env: { LC_ALL: "C" }, stderr: "null" } as const;
  const program = FIND_PROGRAMS.find((path) => attempt(() => Deno.statSync(path)));
  const output = program && attempt(() => new Deno.Command(program, options).outputSync().stdout);
  const records = output ? [...decode(output).matchAll(RECORD)] : [];
  return records.flatMap(([, type, size, mode = "", seconds, path = ""]) => {
    if (!isLossy(path)) return [];
    const info: Deno.FileInfo = {
      // What `find` was not asked is filled in from a folder that is sure to be there.
      ...Deno.statSync("/"),
      isFile: type === "f",
      isDirectory: type === "d",
      isSymlink: type === "l",
      size: Number(size),
      mode: parseInt(mode, 8),
      mtime: new Date(Number(seconds) * 1000),
    };
    return [{ folder: dirname(path), name: basename(path), info }];
  });
}

/** All that is in a folder whose own path is lossy, reached from the nearest one that is not. */
function findInLossyFolder(folder: string): LossyEntry[] {
  const above = ancestry(folder);
  const steps = above.findIndex((path) => !isLossy(path));
  const pattern = folder.replace(/[\\*?[]/g, "\\$&").replaceAll(REPLACEMENT_CHARACTER, "*");
  return find(above.slice(steps, steps + 1), steps + 1, ["-path", childOf(pattern, "*")]);
}

/** The entries of these absolute folders whose paths are not UTF-8. */
export function findLossyEntries(folders: readonly string[]): LossyEntry[] {
  // Anything else could be read by `find` as an option.
  const absolute = ON_LINUX ? folders.filter(isRooted) : [];
  const plain = absolute.filter((folder) => !isLossy(folder));
  let found = absolute.filter(isLossy).flatMap(findInLossyFolder);
  while (plain.length > 0) {
    found = found.concat(find(plain.splice(0, FOLDERS_AT_ONCE), 1, ["-name", NOT_ASCII]));
  }
  return found;
}
