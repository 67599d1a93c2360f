// One snapshot as the store holds it, and the ways to find one.

import { digest } from "../base/digest.ts";
import { remember } from "../base/memo.ts";
import { ancestry, isBeneath, isWithin } from "../base/paths.ts";
import { among, type Check } from "../base/shape.ts";
import { objectPath, putObject } from "./contents.ts";
import {
  type Change,
  type Entry,
  isEntryList,
  isOutcome,
  isRefs,
  isSnapshotRecord,
  type Outcome,
  type Refs,
  type RepositoryState,
  type SnapshotRecord,
} from "./format.ts";
import { ID_PATTERN, timeOf } from "./id.ts";
import { seal, type Store } from "./store.ts";

/** Records are filed under this much of their id, which changes about twice an hour. */
const SHELF_LENGTH = 4;

const MAX_INLINE_ENTRIES = 48;
const ENTRIES_PER_PAGE = 256;

const PARTS = ["record", "outcome", "undone"] as const;

export function partPath(id: string, part: (typeof PARTS)[number]): string {
  return `records/${id.slice(0, SHELF_LENGTH)}/${id}.${part}`;
}

function pageNumber(path: string, pageCount: number): number {
  return parseInt(digest(path).slice(0, 8), 16) % pageCount;
}

/**
 * Spreads many entries over pages by their paths. So one path is found by reading one page, and a
 * snapshot in which little has changed shares most pages with the one before.
 */
export async function storeEntries(
  store: Store,
  entries: Entry[],
): Promise<Pick<SnapshotRecord, "entries" | "pages">> {
  entries.sort((a, b) => a.path < b.path ? -1 : 1);
  if (entries.length <= MAX_INLINE_ENTRIES) return { entries, pages: [] };
  const count = 2 ** Math.max(0, Math.ceil(Math.log2(entries.length / ENTRIES_PER_PAGE)));
  const groups = Array.from({ length: count }, (): Entry[] => []);
  for (const entry of entries) groups[pageNumber(entry.path, count)]!.push(entry);
  const pages: string[] = [];
  for (const group of groups) pages.push(await putObject(store, seal(group)));
  return { entries: [], pages };
}

function byPath<T extends { path: string }>(items: readonly T[]): Map<string, T> {
  return new Map(items.map((item) => [item.path, item]));
}

export class Snapshot {
  readonly time: number;
  /** Some of its list of files turned out to be unreadable. */
  isDamaged = false;
  readonly #pages = new Map<number, Map<string, Entry>>();
  #named: Set<string> | undefined;
  #outcome: { value: Outcome | undefined; changes: Map<string, Change> } | undefined;

  constructor(readonly store: Store, readonly id: string, readonly record: SnapshotRecord) {
    this.time = timeOf(id);
  }

  /** Nothing when there is no such snapshot, or its record is damaged. */
  static load(store: Store, id: string): Snapshot | undefined {
    if (!ID_PATTERN.test(id)) return undefined;
    const record = store.readJson(partPath(id, "record"), isSnapshotRecord);
    return record && new Snapshot(store, id, record);
  }

  #readObject<T>(name: string, check: Check<T>): T | undefined {
    const value = this.store.readJson(objectPath(name), check);
    if (!value) this.isDamaged = true;
    return value;
  }

  #readPage(number: number): Entry[] {
    const name = this.record.pages[number];
    return name === undefined ? this.record.entries : this.#readObject(name, isEntryList) ?? [];
  }

  /** Reads a page at a time, and keeps none. */
  *entries(): Generator<Entry> {
    const count = Math.max(1, this.record.pages.length);
    for (let number = 0; number < count; number++) yield* this.#readPage(number);
  }

  entry(path: string): Entry | undefined {
    const number = pageNumber(path, Math.max(1, this.record.pages.length));
    return remember(this.#pages, number, () => byPath(this.#readPage(number))).get(path);
  }

  refsOf({ refs }: RepositoryState): Refs | undefined {
    return refs === undefined ? undefined : this.#readObject(refs, isRefs);
  }

  /** Whether the call was known to write `path`, or a folder above it. */
  names(path: string): boolean {
    const named = this.#named ??= new Set(this.record.named);
    return ancestry(path).some((folder) => named.has(folder));
  }

  /** Whether `path` has no entry because it was absent, or was as in the recorded commit. */
  foundNoWorkAt(path: string): boolean {
    const { root, whole, skipped, skippedCount, leftOut } = this.record;
    if (this.entry(path) || this.isDamaged || skippedCount > skipped.length) return false;
    const gaps = [...leftOut, ...skipped.map((skip) => skip.path)];
    return whole && isBeneath(path, root) && !gaps.some((gap) => isWithin(path, gap));
  }

  /** Nothing until a hook event has settled it. */
  get outcome(): Outcome | undefined {
    if (!this.#outcome) this.assume(this.store.readJson(partPath(this.id, "outcome"), isOutcome));
    return this.#outcome?.value;
  }

  changeTo(path: string): Change | undefined {
    return this.outcome && this.#outcome?.changes.get(path);
  }

  /** Sets the outcome for this process only. */
  assume(value: Outcome | undefined): void {
    this.#outcome = { value, changes: byPath(value?.changes ?? []) };
  }

  saveOutcome(outcome: Outcome): void {
    this.assume(outcome);
    this.store.writeJson(partPath(this.id, "outcome"), outcome);
  }

  /** `partly` when the undo skipped a file that `--force` would replace. */
  get undone(): "fully" | "partly" | "no" {
    const isState = among(["fully", "partly", "no"]);
    return this.store.readJson(partPath(this.id, "undone"), isState) ?? "no";
  }

  saveUndone(state: Snapshot["undone"]): void {
    this.store.writeJson(partPath(this.id, "undone"), state);
  }
}

/** The ids from `since` on, newest first. */
export function* snapshotIds(store: Store, since = ""): Generator<string> {
  for (const shelf of store.list("records").reverse()) {
    if (shelf < since.slice(0, SHELF_LENGTH)) return;
    for (const name of store.list(`records/${shelf}`).reverse()) {
      const [id = "", part] = name.split(".");
      if (id < since) return;
      if (part === "record" && ID_PATTERN.test(id)) yield id;
    }
  }
}

/** Leaves its objects for the next sweep. */
export function removeSnapshot(store: Store, id: string): void {
  for (const part of PARTS) store.remove(partPath(id, part));
  store.remove(`kept/${id}`);
}

/** The snapshots in a store, each read at most once. */
export class History {
  readonly #loaded = new Map<string, Snapshot | undefined>();
  /** The ids from `since` on, oldest first. */
  #listed: { since: string; ids: string[] } | undefined;

  constructor(readonly store: Store) {}

  get(id: string): Snapshot | undefined {
    return remember(this.#loaded, id, () => Snapshot.load(this.store, id));
  }

  /** Of the snapshots that have been asked for, those that could not be read in full. */
  damaged(): string[] {
    return [...this.#loaded]
      .filter(([id, snapshot]) => snapshot?.isDamaged ?? this.store.read(partPath(id, "record")))
      .map(([id]) => id);
  }

  *newestFirst(): Generator<Snapshot> {
    for (const id of snapshotIds(this.store)) {
      const snapshot = this.get(id);
      if (snapshot) yield snapshot;
    }
  }

  /** The snapshots taken since this one, oldest first. */
  *after({ id: since }: Snapshot): Generator<Snapshot> {
    if (!this.#listed || since < this.#listed.since) {
      // Whoever goes back twice will go further, so the second listing is of everything.
      const from = this.#listed ? "" : since;
      this.#listed = { since: from, ids: [...snapshotIds(this.store, from)].reverse() };
    }
    const { ids } = this.#listed;
    for (let index = ids.findLastIndex((id) => id <= since) + 1; index < ids.length; index++) {
      const snapshot = this.get(ids[index]!);
      if (snapshot) yield snapshot;
    }
  }
}
