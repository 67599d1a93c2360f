// The store's folder, and how a file in it is read and written. docs/undo.md has the layout.

import { dirname } from "@std/path";
import { decode, encode } from "../base/bytes.ts";
import { digest } from "../base/digest.ts";
import { attempt, InputError, messageOf } from "../base/errors.ts";
import { absolute } from "../base/paths.ts";
import { onWindows } from "../base/platform.ts";
import type { Check } from "../base/shape.ts";
import { folderNamedBy } from "../workspace/folders.ts";
import type { Workspace } from "../workspace/workspace.ts";

const VERSION = 1;
/** Each version of the format has a folder of its own, so none can misread or prune another's. */
const VERSION_FOLDER = `snapshots-v${VERSION}`;
const PRIVATE_FOLDER = 0o700;
const PRIVATE_FILE = 0o600;
const BLOCK_BYTES = 4096;

/** The folder that the store lies in. It need not exist yet. */
export function storeFolder(workspace: Workspace): string {
  return workspace.memo("snapshot folder", () => {
    const chosen = workspace.env("MAGUS_SNAPSHOT_DIR");
    const state = folderNamedBy(workspace, onWindows() ? "LOCALAPPDATA" : "XDG_STATE_HOME");
    const base = state ?? `${workspace.home}/.local/state`;
    const folder = chosen ? workspace.expandHome(chosen) : `${base}/magus`;
    return absolute(workspace.cwd, folder);
  });
}

/** Where a magus that may not write the store leaves snapshots for the next hook: see inbox.ts. */
export function inboxFolders(workspace: Workspace): string[] {
  return workspace.memo("inbox folders", () => findInboxFolders(workspace));
}

function findInboxFolders(workspace: Workspace): string[] {
  // /tmp is first because a hook and a sandboxed command need not agree on TMPDIR.
  const temps = [onWindows() ? "" : "/tmp", workspace.env(onWindows() ? "TEMP" : "TMPDIR")];
  const name = `magus-inbox-${digest(storeFolder(workspace))}`;
  return [
    ...new Set(temps.flatMap((temp) => temp ? absolute(workspace.cwd, `${temp}/${name}`) : [])),
  ];
}

export function writeBytes(file: Pick<Deno.FsFile, "writeSync">, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length;) done += file.writeSync(bytes.subarray(done));
}

/** What a file of this size takes on the disk. */
export function diskBytes(size: number): number {
  return Math.ceil(size / BLOCK_BYTES) * BLOCK_BYTES;
}

function header(body: string): string {
  return `{"schema_version":${VERSION},"check":"${digest(body)}"}\n`;
}

/** JSON under a line that gives the version and a checksum. */
export function seal(value: unknown): Uint8Array {
  const body = JSON.stringify(value);
  return encode(header(body) + body);
}

/** Nothing when the bytes are damaged or of another shape. */
export function unseal<T>(bytes: Uint8Array, check: Check<T>): T | undefined {
  const text = decode(bytes);
  const body = text.slice(text.indexOf("\n") + 1);
  const value = text.startsWith(header(body)) ? attempt(() => JSON.parse(body)) : undefined;
  return check(value) ? value : undefined;
}

export class Store {
  /** Each write is on the disk before the next begins. Too slow for a hook. */
  durable = false;
  #uncounted = 0;
  #drafts = 0;
  readonly #folders = new Set<string>();

  /** What is not in `folder` is read from `behind`, which is never written. */
  constructor(readonly folder: string, readonly behind?: Store) {}

  static of(workspace: Workspace): Store {
    return new Store(`${storeFolder(workspace)}/${VERSION_FOLDER}`);
  }

  /** Whether a file has been written since the usage was last saved. */
  get hasWritten(): boolean {
    return this.#uncounted > 0;
  }

  path(name: string): string {
    return `${this.folder}/${name}`;
  }

  /** Makes the store if need be. Throws unless it is a real folder, which it makes private. */
  prepare(): void {
    const info = attempt(() => Deno.lstatSync(this.folder));
    if (!info) {
      Deno.mkdirSync(this.folder, { recursive: true, mode: PRIVATE_FOLDER });
      // The home folder, or the folder that MAGUS_SNAPSHOT_DIR names, may be in a repository.
      this.write(".gitignore", encode("*\n"));
    } else if (!info.isDirectory) {
      throw new InputError(`${this.folder} is not a folder`);
    } else if (!onWindows() && ((info.mode ?? 0) & 0o077) !== 0) {
      Deno.chmodSync(this.folder, PRIVATE_FOLDER);
    }
  }

  /** A regular file's details. Opening anything else could block, or lead out of the store. */
  info(name: string): Deno.FileInfo | undefined {
    const info = attempt(() => Deno.lstatSync(this.path(name)));
    return info?.isFile ? info : undefined;
  }

  read(name: string): Uint8Array | undefined {
    if (!this.info(name)) return this.behind?.read(name);
    return attempt(() => Deno.readFileSync(this.path(name)));
  }

  readJson<T>(name: string, check: Check<T>): T | undefined {
    const bytes = this.read(name);
    return bytes && unseal(bytes, check);
  }

  /** The names in a folder, sorted. */
  list(folder: string): string[] {
    const entries = attempt(() => [...Deno.readDirSync(this.path(folder))]) ?? [];
    const names = entries.filter(({ isSymlink }) => !isSymlink).map(({ name }) => name);
    return [...new Set([...names, ...this.behind?.list(folder) ?? []])].sort();
  }

  #makeFolder(folder: string): void {
    if (folder === "." || this.#folders.has(folder)) return;
    this.#makeFolder(dirname(folder));
    const info = attempt(() => Deno.lstatSync(this.path(folder)));
    if (!info) Deno.mkdirSync(this.path(folder), { recursive: true, mode: PRIVATE_FOLDER });
    else if (!info.isDirectory) throw new InputError(`${this.path(folder)} is not a folder`);
    this.#folders.add(folder);
  }

  /** Makes or replaces a file in one step, so that a kill or a full disk never leaves half of it. */
  write(name: string, bytes: Uint8Array): void {
    this.#makeFolder("drafts");
    this.#makeFolder(dirname(name));
    const unique = `${Deno.pid}-${this.#drafts++}-${Math.random().toString(36).slice(2)}`;
    const draft = this.path(`drafts/${unique}`);
    const file = Deno.openSync(draft, { write: true, createNew: true, mode: PRIVATE_FILE });
    try {
      try {
        writeBytes(file, bytes);
        if (this.durable) file.syncSync();
      } finally {
        file.close();
      }
      Deno.renameSync(draft, this.path(name));
    } catch (error) {
      attempt(() => Deno.removeSync(draft));
      throw error;
    }
    this.#uncounted += diskBytes(bytes.length);
  }

  writeJson(name: string, value: unknown): void {
    this.write(name, seal(value));
  }

  /** Makes an empty file, whose name says all. */
  mark(name: string): void {
    this.#makeFolder(dirname(name));
    try {
      Deno.openSync(this.path(name), { write: true, createNew: true, mode: PRIVATE_FILE }).close();
    } catch (error) {
      if (!(error instanceof Deno.errors.AlreadyExists)) throw error;
    }
  }

  /** Whether this process was the one that moved it. */
  move(from: string, to: string): boolean {
    this.#makeFolder(dirname(to));
    return attempt(() => (Deno.renameSync(this.path(from), this.path(to)), true)) ?? false;
  }

  /** Whether this process was the one that removed it. */
  remove(name: string, options?: Deno.RemoveOptions): boolean {
    this.#folders.clear();
    return attempt(() => (Deno.removeSync(this.path(name), options), true)) ?? false;
  }

  /** Opens a file that stays in place, making it if need be. */
  open(name: string): Deno.FsFile {
    const info = attempt(() => Deno.lstatSync(this.path(name)));
    if (info && !info.isFile) throw new InputError(`${this.path(name)} is not a file`);
    return Deno.openSync(this.path(name), { append: true, create: true, mode: PRIVATE_FILE });
  }

  // The file `usage` has one byte for each block in the store. So any number of processes can add
  // to the count with no lock, by appending, and reading it takes one `lstat`.

  usage(): number {
    return (this.info("usage")?.size ?? 0) * BLOCK_BYTES + this.#uncounted;
  }

  /** Adds what this process has written to the count. */
  saveUsage(): void {
    if (this.#uncounted === 0) return;
    const file = this.open("usage");
    try {
      writeBytes(file, new Uint8Array(this.#uncounted / BLOCK_BYTES));
      this.#uncounted = 0;
    } finally {
      file.close();
    }
  }

  /** Replaces the count with a measurement. */
  resetUsage(bytes: number): void {
    const file = this.open("usage");
    try {
      file.truncateSync(diskBytes(bytes) / BLOCK_BYTES);
      this.#uncounted = 0;
    } finally {
      file.close();
    }
  }
}

/** A fault in writing the store, worded for the user. */
export function storeFailure(store: Store, error: unknown): InputError {
  if (error instanceof InputError) return error;
  return new InputError(`The store ${store.folder} cannot be written: ${messageOf(error)}`);
}
