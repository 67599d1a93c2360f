// Whether there is room for more: in this snapshot, in the store and on its disk.

import { decode } from "../base/bytes.ts";
import { attempt } from "../base/errors.ts";
import { ancestry } from "../base/paths.ts";
import { type Caps, MIB } from "./caps.ts";
import type { SkipReason } from "./skips.ts";
import { diskBytes, type Store } from "./store.ts";

/** Asking the disk takes a subprocess, so a save smaller than this goes ahead without. */
const SMALL_SAVE_BYTES = 4 * MIB;
/** This much is copied however slow the machine is. */
const MIN_FILES = 500;
const MIN_BYTES = 16 * MIB;

/** Deno has no `statfs` under magus's permissions. Infinite when `df` cannot say. */
export function freeBytes(folder: string): number {
  const existing = ancestry(folder).find((path) => attempt(() => Deno.lstatSync(path))) ?? "/";
  const result = attempt(() =>
    new Deno.Command("/bin/df", { args: ["-Pk", existing], clearEnv: true }).outputSync()
  );
  const kibibytes = result && /\s(\d+)\s+\d+%/.exec(decode(result.stdout))?.[1];
  return kibibytes ? Number(kibibytes) * 1024 : Infinity;
}

/** The room that is left as one snapshot fills. */
export class Room {
  #held = 0;
  #copiedFiles = 0;
  #copiedBytes = 0;
  #diskRoom: number | undefined;

  constructor(
    readonly store: Store,
    readonly caps: Caps,
    readonly deadline: number,
  ) {}

  /** Why the snapshot may not hold a file, whether or not the store has its bytes already. */
  refusalToHold(size: number, named: boolean): SkipReason | undefined {
    if (!named && size > this.caps.fileBytes) return "file-size";
    return this.#held + size > this.caps.callBytes ? "call-size" : undefined;
  }

  /** Why a file may not be copied. */
  refusalToCopy(size: number): SkipReason | undefined {
    if (this.isOutOfTime()) return "time";
    if (this.store.usage() + diskBytes(size) > this.caps.totalBytes) return "store-size";
    const total = this.#copiedBytes + diskBytes(size);
    if (total <= SMALL_SAVE_BYTES) return undefined;
    this.#diskRoom ??= this.#copiedBytes + freeBytes(this.store.folder) - this.caps.freeBytes;
    return total > this.#diskRoom ? "disk-space" : undefined;
  }

  isOutOfTime(): boolean {
    const hasMinimum = this.#copiedFiles >= MIN_FILES || this.#copiedBytes >= MIN_BYTES;
    return hasMinimum && Date.now() > this.deadline;
  }

  hold(size: number): void {
    this.#held += size;
  }

  /** Counts one piece. */
  copied(size: number): void {
    this.#copiedFiles++;
    this.#copiedBytes += diskBytes(size);
    // Other processes should see a large save grow, and a kill should not hide it from the count.
    if (size >= MIB || this.#copiedFiles % 256 === 0) this.store.saveUsage();
  }
}
