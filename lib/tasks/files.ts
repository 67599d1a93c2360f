import { basename, dirname } from "@std/path";
import { BUILD } from "../base/build.ts";
import { digest } from "../base/digest.ts";
import { ancestry, isBeneath, isWithin } from "../base/paths.ts";
import { isObject } from "../base/shape.ts";
import { readCached, writeCache } from "../state/cache.ts";
import { Disk } from "../workspace/disk.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { fieldsOf } from "./data.ts";

/** Answers share 256 cache files, named by a digest's first digits, so they cannot pile up. */
const SLOT_DIGITS = 2;

const MAX_FOLDER_ENTRIES = 2000;

/** Most names that are tried are absent, and one listing costs less than two failed look-ups. */
function statOf(workspace: Workspace, path: string): Deno.FileInfo | undefined {
  const { disk, root } = workspace;
  if (!isBeneath(path, root)) return disk.stat(path);
  const folder = dirname(path);
  const names = workspace.memo(`names:${folder}`, () => {
    const entries = statOf(workspace, folder) ? disk.list(folder) : [];
    return new Set(entries.map(({ name }) => name.toLowerCase()));
  });
  return names.has(basename(path).toLowerCase()) ? disk.stat(path) : undefined;
}

/** For each way to look at the disk, a summary that changes when what is seen does. */
const SUMMARIES = {
  exists: (workspace: Workspace, path: string): string => String(statOf(workspace, path)?.isFile),
  file(workspace: Workspace, path: string): string {
    const file = statOf(workspace, path);
    return file ? `${file.ino} ${file.size} ${file.mtime?.getTime()}` : "";
  },
  listing: ({ disk }: Workspace, folder: string): string =>
    digest(disk.list(folder).map(({ name, isFile }) => `${name} ${isFile}`).sort().join("/")),
};

type LookKind = keyof typeof SUMMARIES;
type Look = [kind: LookKind, path: string, summary: string];

/** Walks folders for a reader. Checking their listings later is quicker than walking again. */
class NotingDisk extends Disk {
  constructor(readonly reader: ProjectFiles) {
    super();
  }

  override list(folder: string): Deno.DirEntry[] {
    return this.reader.list(folder);
  }

  override exists(path: string): boolean {
    return this.reader.exists(path);
  }
}

/** The disk as a reader sees it. It notes each look, so that a cached answer can be checked. */
export class ProjectFiles {
  readonly looks = new Map<string, Look>();

  /** `rewritten` has the text of files that will have changed by the time they are read. */
  constructor(
    readonly workspace: Workspace,
    readonly rewritten: Readonly<Record<string, string>> = {},
  ) {}

  #note(kind: LookKind, path: string): void {
    const key = `${kind} ${path}`;
    if (this.looks.has(key)) return;
    this.looks.set(key, [kind, path, SUMMARIES[kind](this.workspace, path)]);
  }

  exists(path: string): boolean {
    this.#note("exists", path);
    return path in this.rewritten || statOf(this.workspace, path) !== undefined;
  }

  isFile(path: string): boolean {
    if (path in this.rewritten) return true;
    return this.exists(path) && statOf(this.workspace, path)?.isFile === true;
  }

  text(path: string): string | undefined {
    this.#note("file", path);
    const text = this.rewritten[path] ??
      (statOf(this.workspace, path) && this.workspace.disk.text(path));
    return text?.replaceAll("\r\n", "\n");
  }

  /** When a file was last written, if it is there. */
  modified(path: string): number | undefined {
    this.#note("file", path);
    return statOf(this.workspace, path)?.mtime?.getTime();
  }

  /** What an absolute glob matches, or nothing when that is too many folders to read. */
  glob(glob: string): string[] | undefined {
    return new NotingDisk(this).glob("/", glob);
  }

  list(folder: string): Deno.DirEntry[] {
    // A glob tries every match as a folder, and noting each file would cost a look-up.
    if (statOf(this.workspace, folder)?.isFile) return [];
    this.#note("listing", folder);
    return this.workspace.disk.list(folder);
  }

  /** `folder` and those above it, nearest first, as far as the top of its repository. */
  upFrom(folder: string): string[] {
    const top = this.workspace.repositoryAt(folder)?.root ?? "/";
    return ancestry(folder).filter((above) => isWithin(above, top));
  }

  beneath(folder: string): string[] {
    if (!this.exists(folder)) return [];
    return new NotingDisk(this).files(folder, MAX_FOLDER_ENTRIES).paths.sort();
  }
}

function stillHolds(workspace: Workspace, look: unknown): boolean {
  if (!Array.isArray(look)) return false;
  const [kind, path, summary] = look;
  const summarise = Object.entries(SUMMARIES).find(([name]) => name === kind)?.[1];
  return typeof path === "string" && summarise?.(workspace, path) === summary;
}

/** The answer to `question`, worked out again only when something that `files` showed changes. */
export function cachedAnswer<T>(
  files: ProjectFiles,
  question: unknown,
  isAnswer: (value: unknown) => value is T,
  compute: () => T,
  mayKeep: () => boolean = () => true,
): T {
  const { workspace } = files;
  const key = digest(JSON.stringify([BUILD.id, workspace.home, question]));
  const name = `tasks-${key.slice(-SLOT_DIGITS)}`;
  return workspace.memo(`tasks:${key}`, () => {
    const { looks, answer } = fieldsOf(readCached(workspace, name, key, isObject));
    const isCurrent = Array.isArray(looks) && looks.every((look) => stillHolds(workspace, look));
    if (isCurrent && isAnswer(answer)) return answer;
    const isKept = mayKeep();
    const fresh = compute();
    if (isKept) {
      writeCache(workspace, name, key, { looks: [...files.looks.values()], answer: fresh });
    }
    return fresh;
  });
}
