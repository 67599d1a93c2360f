import { basename, dirname, isAbsolute } from "@std/path";
import { decode } from "../base/bytes.ts";
import { attempt } from "../base/errors.ts";
import { pathMatcher, unescapeGlob } from "../base/glob.ts";
import { MAX_FILE_BYTES, MAX_PATH_LENGTH } from "../base/limits.ts";
import { remember } from "../base/memo.ts";
import { absolute, childOf, isBeneath, slashed } from "../base/paths.ts";

const MAX_LINK_HOPS = 8;
/** Beneath this many characters of a path that is absent, the rest is not looked up. */
const ABSENT_PREFIX = 256;
const MAX_GLOB_FOLDERS = 5000;

/** A read-only view of the file system that asks each question once and never throws. */
export class Disk {
  /** The folder beneath which names ignore case, if there is one that matters. */
  caselessRoot: () => string | undefined = () => undefined;
  readonly #entries = new Map<string, Deno.FileInfo | undefined>();
  readonly #listings = new Map<string, Deno.DirEntry[]>();
  readonly #texts = new Map<string, string | undefined>();
  readonly #realPaths = new Map<string, string>();
  readonly #lowerCaseNames = new Map<string, Set<string>>();

  constructor(readonly lasting = false) {}

  /** What is at `path`, a symbolic link counting as itself. */
  entry(path: string): Deno.FileInfo | undefined {
    return remember(
      this.#entries,
      path,
      () => this.#isRuledOut(path) ? undefined : attempt(() => Deno.lstatSync(path)),
    );
  }

  /** A failed look-up costs ten good ones, so over many verdicts it pays to ask the folder first. */
  #isRuledOut(path: string): boolean {
    const cut = this.lasting && path.length < ABSENT_PREFIX ? path.lastIndexOf("/") : -1;
    if (cut <= 0) return false;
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

  list(folder: string): Deno.DirEntry[] {
    return remember(
      this.#listings,
      folder,
      () => attempt(() => [...Deno.readDirSync(folder)]) ?? [],
    );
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
  real(path: string, hops = 0): string {
    if (path.length > MAX_PATH_LENGTH) return absolute("/", path);
    const cut = path.indexOf("/", ABSENT_PREFIX);
    if (cut > 0 && !this.exists(path.slice(0, cut))) {
      return absolute(this.real(path.slice(0, cut), hops), `.${path.slice(cut)}`);
    }
    return remember(this.#realPaths, path, () => {
      const entry = this.entry(path);
      const resolved = entry && attempt(() => slashed(Deno.realPathSync(path)));
      if (resolved) return this.#asSpelledOnDisk(resolved);
      if (dirname(path) === path) return path;
      const parent = this.real(dirname(path), hops);
      const link = entry?.isSymlink && hops < MAX_LINK_HOPS &&
        attempt(() => Deno.readLinkSync(path));
      return link ? this.real(absolute(parent, link), hops + 1) : absolute(parent, basename(path));
    });
  }

  /**
   * On a file system that ignores case, `SRC` is `src`, and git knows it only as the latter.
   * Linux's `realpath` keeps the caller's spelling, so each name is looked up in its folder.
   */
  #asSpelledOnDisk(path: string): string {
    const root = this.caselessRoot();
    if (root === undefined || !isBeneath(path.toLowerCase(), root.toLowerCase())) return path;
    return path.slice(root.length + 1).split("/").reduce((folder, name) => {
      const names = this.list(folder).map((entry) => entry.name);
      const match = names.includes(name)
        ? name
        : names.find((other) => other.toLowerCase() === name.toLowerCase());
      return childOf(folder, match ?? name);
    }, root);
  }

  /** Where `name` is from `cwd`. Unless told to follow, a final link stands for itself. */
  locate(cwd: string, name: string, follow: boolean): string {
    const path = isAbsolute(name) ? slashed(name) : childOf(cwd, slashed(name));
    const isLink = !follow && !path.endsWith("/") && this.entry(path)?.isSymlink;
    return isLink ? childOf(this.real(dirname(path)), basename(path)) : this.real(path);
  }

  /** The paths that a shell glob matches, or nothing when that is too many folders to read. */
  glob(cwd: string, glob: string, matchesDotFiles = false): string[] | undefined {
    let paths = [glob.startsWith("/") ? "/" : cwd];
    for (const segment of glob.split("/").filter(Boolean)) {
      if (paths.length > MAX_GLOB_FOLDERS) return undefined;
      // zsh, and bash with globstar, go to any depth, so that is what is assumed.
      if (segment === "**" && !glob.endsWith("**")) {
        for (const folder of paths) {
          if (paths.length > MAX_GLOB_FOLDERS) return undefined;
          const inner = this.list(folder).filter(({ name, isDirectory }) =>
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
      const matches = pathMatcher(segment.replace(/\*+/g, "*"));
      const seesDotFiles = matchesDotFiles || segment.startsWith(".");
      paths = paths.flatMap((folder) =>
        this.list(folder)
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
    const paths: string[] = [];
    const queue = [folder];
    for (const current of queue) {
      if (paths.length + queue.length > budget) return { paths, complete: false };
      for (const { name, isDirectory } of this.list(current)) {
        if (!isDirectory) paths.push(childOf(current, name));
        else if (enters(name)) queue.push(childOf(current, name));
      }
    }
    return { paths, complete: true };
  }
}
