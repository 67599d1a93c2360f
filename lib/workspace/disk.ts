import { basename, dirname } from "@std/path";
import { decode, isLossy } from "../base/bytes.ts";
import { attempt } from "../base/errors.ts";
import { pathMatcher, unescapeGlob } from "../base/glob.ts";
import { MAX_FILE_BYTES, MAX_PATH_LENGTH } from "../base/limits.ts";
import { remember } from "../base/memo.ts";
import {
  absolute,
  anchored,
  childOf,
  globRoute,
  isBeneath,
  rootOf,
  seenFrom,
} from "../base/paths.ts";
import { onWindows } from "../base/platform.ts";
import { findLossyEntries, type LossyEntry, RUNTIME_HIDES_LOSSY_NAMES } from "./lossy_names.ts";

/** As many as Linux follows. */
const MAX_LINK_HOPS = 40;
/** Beneath this many characters of a path that is absent, the rest is not looked up. */
const ABSENT_PREFIX = 256;
const MAX_GLOB_FOLDERS = 5000;
const MANY_MISSES = 1000;
/** These lead to the streams of whichever process looks, and magus's are not the call's. */
const OWN_STREAM = /^\/(dev\/std(in|out|err)|(dev|proc\/self|proc\/thread-self)\/fd\/\d+)$/;

type List = (folder: string) => Deno.DirEntry[];

/**
 * A read-only view of the file system that asks each question once. It throws only when it is
 * asked to read a folder after the deadline.
 */
export class Disk {
  /** The checkout in which names are spelled as on the disk, if its file system ignores case. */
  checkout: string | undefined;
  readonly #entries = new Map<string, Deno.FileInfo | undefined>();
  readonly #listings = new Map<string, Deno.DirEntry[]>();
  readonly #texts = new Map<string, string | undefined>();
  readonly #realPaths = new Map<string, string>();
  readonly #lowerCaseNames = new Map<string, Set<string>>();
  readonly #plainNames = new WeakMap<Deno.DirEntry[], Set<string>>();
  /** By folder, the entries whose paths are not UTF-8. */
  readonly #lossyEntries = new Map<string, LossyEntry[]>();
  readonly #checkDeadline: () => void;
  #misses = 0;

  constructor(readonly lasting = false, checkDeadline: () => void = () => {}) {
    this.#checkDeadline = checkDeadline;
  }

  /** What is at `path`, a symbolic link counting as itself. */
  entry(path: string): Deno.FileInfo | undefined {
    return remember(this.#entries, path, () => {
      if (OWN_STREAM.test(path)) return undefined;
      if (isLossy(path)) return attempt(() => Deno.lstatSync(path)) ?? this.#lossyEntry(path);
      const entry = this.#isRuledOut(path) ? undefined : attempt(() => Deno.lstatSync(path));
      if (!entry) this.#misses++;
      return entry;
    });
  }

  #lossyEntry(path: string): Deno.FileInfo | undefined {
    if (path.length > MAX_PATH_LENGTH) return undefined;
    const [folder, name] = [dirname(path), basename(path)];
    this.#findLossyEntries([folder]);
    return this.#lossyEntries.get(folder)?.find((entry) => entry.name === name)?.info;
  }

  /** Whether that added to any listing. */
  #findLossyEntries(folders: Iterable<string>): boolean {
    const unasked = [...folders].filter((folder) =>
      !this.#lossyEntries.has(folder) && this.isFolder(folder)
    );
    if (unasked.length === 0) return false;
    this.#checkDeadline();
    for (const folder of unasked) this.#lossyEntries.set(folder, []);
    const found = findLossyEntries(unasked);
    for (const entry of found) {
      this.#lossyEntries.get(entry.folder)?.push(entry);
      this.#listings.delete(entry.folder);
    }
    return found.length > 0;
  }

  /** A failed look-up costs ten good ones, so where there are many it pays to ask the folder first. */
  #isRuledOut(path: string): boolean {
    const isWorthIt = this.lasting || this.#misses > MANY_MISSES;
    const cut = isWorthIt && path.length < ABSENT_PREFIX ? path.lastIndexOf("/") : -1;
    // Windows also knows a file by a short name, which no listing shows.
    if (cut <= 0 || onWindows()) return false;
    const [folder, name] = [path.slice(0, cut), path.slice(cut + 1)];
    if (!this.exists(folder)) return true;
    if (!/^[\w-][ -~]*$/.test(name)) return false;
    const names = remember(
      this.#lowerCaseNames,
      folder,
      () => new Set(this.list(folder).map((entry) => entry.name.toLowerCase())),
    );
    // A folder may be entered and yet not be listed.
    return names.size > 0 && !names.has(name.toLowerCase());
  }

  /** Whether its folder has been listed, and has it under this very name as no link. */
  #isListedPlainly(path: string): boolean {
    const cut = path.lastIndexOf("/");
    const listing = this.#listings.get(path.slice(0, cut));
    if (!listing) return false;
    const plainNames = (): Set<string> =>
      new Set(listing.filter(({ isSymlink }) => !isSymlink).map(({ name }) => name));
    return remember(this.#plainNames, listing, plainNames).has(path.slice(cut + 1));
  }

  /** What `path` leads to. */
  stat(path: string): Deno.FileInfo | undefined {
    const entry = this.entry(path);
    return entry?.isSymlink ? this.entry(this.real(path)) : entry;
  }

  exists(path: string): boolean {
    return this.entry(path) !== undefined;
  }

  isFolder(path: string): boolean {
    return this.stat(path)?.isDirectory === true;
  }

  /** A folder's entries. Where a name that is not UTF-8 must not be missed, use `walk`. */
  list(folder: string): Deno.DirEntry[] {
    return remember(this.#listings, folder, () => {
      this.#checkDeadline();
      if (isLossy(folder)) this.#findLossyEntries([folder]);
      const listed = attempt(() => [...Deno.readDirSync(folder)]) ?? [];
      const lossy = this.#lossyEntries.get(folder) ?? [];
      if (lossy.length === 0) return listed;
      const found = lossy.map(({ name, info: { isFile, isDirectory, isSymlink } }) => ({
        name,
        isFile,
        isDirectory,
        isSymlink,
      }));
      return [...new Map([...listed, ...found].map((entry) => [entry.name, entry])).values()];
    });
  }

  /** Runs `step`, which lists folders and must be safe to repeat, so that it sees every name. */
  walk<T>(step: (list: List) => T): T {
    while (true) {
      const folders = new Set<string>();
      const result = step((folder) => {
        folders.add(folder);
        return this.list(folder);
      });
      if (!RUNTIME_HIDES_LOSSY_NAMES || !this.#findLossyEntries(folders)) return result;
    }
  }

  /** A regular file's text. Opening a pipe or a device could block, so those have none. */
  text(path: string, maxBytes = MAX_FILE_BYTES): string | undefined {
    const file = this.stat(path);
    if (!file?.isFile || file.size > maxBytes) return undefined;
    return remember(this.#texts, path, () => attempt(() => decode(Deno.readFileSync(path))));
  }

  /** The first bytes of a regular file, as text. */
  head(path: string, length: number): string | undefined {
    if (!this.stat(path)?.isFile) return undefined;
    return attempt(() => {
      const file = Deno.openSync(path);
      try {
        const bytes = new Uint8Array(length);
        return decode(bytes.subarray(0, file.readSync(bytes) ?? 0));
      } finally {
        file.close();
      }
    });
  }

  /** Resolves links and `..` as the kernel would, as far as the path exists. */
  real(spelled: string, hops = 0): string {
    const path = onWindows() ? absolute(".", spelled) : spelled;
    if (path.length > MAX_PATH_LENGTH) return absolute("/", path);
    const cut = path.indexOf("/", ABSENT_PREFIX);
    if (cut > 0 && !this.exists(path.slice(0, cut))) {
      return absolute(this.real(path.slice(0, cut), hops), `.${path.slice(cut)}`);
    }
    return remember(this.#realPaths, path, () => {
      if (OWN_STREAM.test(path)) return path;
      if (this.#isListedPlainly(path)) {
        return childOf(this.real(dirname(path), hops), basename(path));
      }
      const entry = this.entry(path);
      // A final link is followed a step at a time, since it may lead to a stream.
      const resolved = entry && !entry.isSymlink && attempt(() => Deno.realPathSync(path));
      if (resolved) return this.#asSpelledOnDisk(absolute("/", resolved));
      // Git Bash's /dev/null has nothing to do with a folder named C:/dev.
      const isOnNoDrive = onWindows() && rootOf(path) === "/";
      if (isOnNoDrive || path === rootOf(path) || dirname(path) === path) return path;
      const parent = this.real(dirname(path), hops);
      const link = entry?.isSymlink && hops < MAX_LINK_HOPS &&
        attempt(() => Deno.readLinkSync(path));
      return link ? this.real(anchored(parent, link), hops + 1) : absolute(parent, basename(path));
    });
  }

  /**
   * On a file system that ignores case, `SRC` is `src`, and git knows it only as the latter.
   * Linux's `realpath` keeps the caller's spelling, so each name is looked up in its folder.
   */
  #asSpelledOnDisk(path: string): string {
    const root = this.checkout;
    if (root === undefined || !isBeneath(path.toLowerCase(), root.toLowerCase())) return path;
    if (!this.exists(childOf(root, ".GIT"))) return path;
    return seenFrom(root, root + path.slice(root.length)).split("/").reduce((folder, name) => {
      const names = this.list(folder).map((entry) => entry.name);
      const match = names.includes(name)
        ? name
        : names.find((other) => other.toLowerCase() === name.toLowerCase());
      return childOf(folder, match ?? name);
    }, root);
  }

  /** Where `name` is from `cwd`. Unless told to follow, a final link stands for itself. */
  locate(cwd: string, name: string, follow: boolean): string {
    const path = anchored(cwd, name);
    const isLink = !follow && !path.endsWith("/") && !this.#isListedPlainly(path) &&
      this.entry(path)?.isSymlink;
    return isLink ? childOf(this.real(dirname(path)), basename(path)) : this.real(path);
  }

  /** The paths that a shell glob matches, or nothing when that is too many folders to read. */
  glob(cwd: string, glob: string, matchesDotFiles = false): string[] | undefined {
    return this.walk((list) => this.#glob(list, cwd, glob, matchesDotFiles));
  }

  #glob(list: List, cwd: string, typed: string, matchesDotFiles: boolean): string[] | undefined {
    const [start, glob] = globRoute(cwd, typed);
    let paths = [start];
    for (const segment of glob.split("/").filter(Boolean)) {
      if (paths.length > MAX_GLOB_FOLDERS) return undefined;
      // zsh, and bash with globstar, go to any depth, so that is what is assumed.
      if (segment === "**" && !glob.endsWith("**")) {
        for (const folder of paths) {
          if (paths.length > MAX_GLOB_FOLDERS) return undefined;
          const inner = list(folder).filter(({ name, isDirectory }) =>
            isDirectory && !/^\.|^node_modules$/.test(name)
          );
          for (const { name } of inner) paths.push(childOf(folder, name));
        }
        continue;
      }
      if (!/[*?[]/.test(segment.replace(/\\./gs, ""))) {
        paths = paths.map((path) => childOf(path, unescapeGlob(segment)));
        continue;
      }
      const matches = pathMatcher(segment.replace(/\*+/g, "*"), onWindows());
      const seesDotFiles = matchesDotFiles || segment.startsWith(".");
      paths = paths.flatMap((folder) =>
        list(folder)
          .filter(({ name }) => (seesDotFiles || !name.startsWith(".")) && matches(name))
          .map(({ name }) => childOf(folder, name))
      );
    }
    if (glob.endsWith("/")) {
      return paths.filter((path) => this.isFolder(path)).map((path) => `${path}/`);
    }
    return (/[*?\]]$/.test(glob) ? paths : paths.filter((path) => this.exists(path))).sort();
  }

  /** Everything beneath `folder` but folders, nearest first, within a budget of entries. */
  files(
    folder: string,
    budget: number,
    enters: (name: string) => boolean = () => true,
  ): { paths: string[]; complete: boolean } {
    return this.walk((list) => {
      const paths: string[] = [];
      const queue = [folder];
      for (const current of queue) {
        if (paths.length + queue.length > budget) return { paths, complete: false };
        for (const { name, isDirectory } of list(current)) {
          if (!isDirectory) paths.push(childOf(current, name));
          else if (enters(name)) queue.push(childOf(current, name));
        }
      }
      return { paths, complete: true };
    });
  }
}
