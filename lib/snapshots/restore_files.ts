// Puts files back. Each appears whole or not at all, and nothing is ever deleted.

import { dirname } from "@std/path";
import { decode } from "../base/bytes.ts";
import { attempt, messageOf } from "../base/errors.ts";
import { ancestry, childOf } from "../base/paths.ts";
import { onWindows } from "../base/platform.ts";
import { DamagedError, savedPieces } from "./contents.ts";
import { isBlocked } from "./plan_files.ts";
import type { Snapshot } from "./snapshot.ts";
import { sameStamp, sight } from "./stamp.ts";
import type { FileStep, SavedStep } from "./steps.ts";
import { writeBytes } from "./store.ts";

/** Undos take turns, so one name serves, and the next undo clears away a killed one's draft. */
const DRAFT_NAME = ".magus-undo.tmp";

export interface Version {
  readonly isLink: boolean;
  readonly mode: number;
  /** The mode is the file's own, and not a default that the umask narrows. */
  readonly isExactMode: boolean;
  readonly pieces: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

/** When root runs the undo, what it makes still belongs to the owner of the place. */
function giveToOwnerOf(model: string, path: string): void {
  const [owner, made] = [attempt(() => Deno.lstatSync(model)), Deno.lstatSync(path)];
  if (owner && made.uid === 0 && owner.uid !== 0 && !made.isSymlink) {
    attempt(() => Deno.chownSync(path, owner.uid, owner.gid));
  }
}

function moveOver(draft: string, path: string): void {
  // Windows will not replace a file that is marked read-only.
  if (onWindows()) attempt(() => Deno.chmodSync(path, 0o666));
  Deno.renameSync(draft, path);
}

export class FileWriter {
  /** The folders that had to be made, with their saved modes where those are known. */
  readonly #made = new Map<string, number | undefined>();

  #makeFolders(folder: string, snapshot: Snapshot): void {
    if (sight(folder).kind === "folder") return;
    for (const path of ancestry(folder).reverse()) {
      if (sight(path).kind !== "absent") continue;
      const saved = snapshot.entry(path);
      const mode = saved?.kind === "folder" ? saved.mode : undefined;
      // A read-only folder has to be filled first.
      Deno.mkdirSync(path, { mode: mode === undefined ? 0o777 : mode | 0o700 });
      giveToOwnerOf(dirname(path), path);
      this.#made.set(path, mode);
    }
  }

  async #fill(draft: string, step: FileStep, version: Version): Promise<void> {
    const { isLink, mode, isExactMode, pieces } = version;
    if (isLink) {
      for await (const target of pieces) Deno.symlinkSync(decode(target), draft);
      return;
    }
    const file = Deno.openSync(draft, { write: true, createNew: true, mode: mode & 0o777 });
    try {
      for await (const piece of pieces) writeBytes(file, piece);
      // What it replaces must not be gone after a power cut while it has yet to arrive.
      if (step.present.kind !== "absent") file.syncSync();
    } finally {
      file.close();
    }
    giveToOwnerOf(step.present.kind === "absent" ? dirname(draft) : step.path, draft);
    if (isExactMode && !onWindows()) Deno.chmodSync(draft, mode);
  }

  /** Sets the step's obstacle if it fails. The file gets a new mtime, so that builds notice it. */
  async write(step: FileStep, version: Version): Promise<void> {
    const { path, present, snapshot } = step;
    // An earlier step may have put a link or a file where this one's folder would be.
    if (isBlocked(path, present)) {
      step.obstacle = "in-the-way";
      return;
    }
    const draft = childOf(dirname(path), DRAFT_NAME);
    try {
      this.#makeFolders(dirname(path), snapshot);
      if (sight(draft).kind !== "absent") Deno.removeSync(draft);
      await this.#fill(draft, step, version);
      if (sameStamp(sight(path), present)) return moveOver(draft, path);
      step.obstacle = "changed-again";
    } catch (error) {
      step.obstacle = error instanceof DamagedError ? "damaged" : "failed";
      if (step.obstacle === "failed") step.cause = messageOf(error);
    }
    attempt(() => Deno.removeSync(draft));
  }

  writeSaved(step: SavedStep): Promise<void> {
    const { entry: { kind, mode, content = "" }, snapshot } = step;
    const pieces = savedPieces(snapshot.store, content);
    return this.write(step, { isLink: kind === "link", mode, isExactMode: true, pieces });
  }

  /** Makes the empty folders that were in the folders just made, and gives all their modes. */
  finishFolders(snapshots: Iterable<Snapshot>): void {
    for (const snapshot of this.#made.size > 0 ? snapshots : []) {
      for (const { kind, path } of snapshot.entries()) {
        if (kind !== "folder" || !ancestry(path).some((up) => this.#made.has(up))) continue;
        if (!isBlocked(path, sight(path))) attempt(() => this.#makeFolders(path, snapshot));
      }
    }
    for (const [path, mode] of [...this.#made].reverse()) {
      if (mode !== undefined && !onWindows()) attempt(() => Deno.chmodSync(path, mode));
    }
  }
}
