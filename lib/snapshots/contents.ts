// A file is stored as pieces, each an object named by its SHA-256. Its "content" is those names run
// together. Pieces bound the memory that a large file takes, and let its versions share most bytes.

import { encode } from "../base/bytes.ts";
import { attempt } from "../base/errors.ts";
import { sha256 } from "../base/sha256.ts";
import { MIB } from "./caps.ts";
import type { Stamp } from "./format.ts";
import type { Store } from "./store.ts";

const PIECE_BYTES = MIB;
const NAME_LENGTH = 64;

export class DamagedError extends Error {
  constructor() {
    super("its saved copy is damaged or missing");
  }
}

/** A fault in reading the user's file, as opposed to writing the store. */
export class UnreadableError extends Error {}

export function objectPath(name: string): string {
  return `objects/${name.slice(0, 1)}/${name}`;
}

export function objectsOf(content: string): string[] {
  const names: string[] = [];
  for (let start = 0; start < content.length; start += NAME_LENGTH) {
    names.push(content.slice(start, start + NAME_LENGTH));
  }
  return names;
}

function sameBytes(a: Uint8Array, b: Uint8Array | undefined): boolean {
  if (a.length !== b?.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

/** Stores bytes unless a sound copy is there, and gives their name. */
export async function putObject(store: Store, bytes: Uint8Array): Promise<string> {
  const name = await sha256(bytes);
  const path = objectPath(name);
  if (!store.info(path) || !sameBytes(bytes, store.read(path))) store.write(path, bytes);
  return name;
}

export function* piecesOfBytes(bytes: Uint8Array): Generator<Uint8Array> {
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    yield bytes.subarray(start, start + PIECE_BYTES);
  }
}

function fill(file: Deno.FsFile, buffer: Uint8Array): Uint8Array {
  let length = 0;
  while (length < buffer.length) {
    const count = file.readSync(buffer.subarray(length));
    if (!count) break;
    length += count;
  }
  return buffer.subarray(0, length);
}

/**
 * A file's bytes, or a link's target. It stops at the stamp's size, so a file that keeps growing
 * cannot pass a cap. Each piece is overwritten by the next.
 */
export function* piecesOfFile(path: string, { kind, size }: Stamp): Generator<Uint8Array> {
  let file: Deno.FsFile | undefined;
  try {
    if (kind === "link") return yield encode(Deno.readLinkSync(path));
    file = Deno.openSync(path);
    const buffer = new Uint8Array(Math.min(size, PIECE_BYTES));
    for (let left = size; left > 0; left -= PIECE_BYTES) {
      const piece = fill(file, buffer.subarray(0, left));
      if (piece.length > 0) yield piece;
    }
  } catch {
    throw new UnreadableError();
  } finally {
    file?.close();
  }
}

/** The content that a file has now, storing nothing. Nothing when it cannot be read. */
export async function contentOf(path: string, stamp: Stamp): Promise<string | undefined> {
  let content = "";
  try {
    for (const piece of piecesOfFile(path, stamp)) content += await sha256(piece);
    return content;
  } catch {
    return undefined;
  }
}

/** Saved bytes, each piece checked against its name. Throws a `DamagedError`. */
export async function* savedPieces(store: Store, content: string): AsyncGenerator<Uint8Array> {
  for (const name of objectsOf(content)) {
    const bytes = store.read(objectPath(name));
    if (!bytes || await sha256(bytes) !== name) throw new DamagedError();
    yield bytes;
  }
}

/** For a content that is known to be small. */
export async function savedBytes(store: Store, content: string): Promise<Uint8Array> {
  const pieces: BlobPart[] = [];
  for await (const piece of savedPieces(store, content)) pieces.push(piece as BlobPart);
  return new Uint8Array(await new Blob(pieces).arrayBuffer());
}

export async function isSound(store: Store, content: string): Promise<boolean> {
  try {
    for await (const _ of savedPieces(store, content));
    return true;
  } catch {
    return false;
  }
}

/** Whether every piece is there at its full length. Much cheaper than `isSound`. */
export function isStored(store: Store, content: string, size: number): boolean {
  const sizes = objectsOf(content).map((name) => store.info(objectPath(name))?.size ?? NaN);
  return sizes.reduce((sum, piece) => sum + piece, 0) === size;
}

/** Whether a file holds exactly the saved bytes. It hashes nothing, so it need not wait. */
export function holdsContent(store: Store, path: string, stamp: Stamp, content: string): boolean {
  return attempt(() => {
    const names = objectsOf(content);
    let count = 0;
    for (const piece of piecesOfFile(path, stamp)) {
      const name = names[count++];
      if (!name || !sameBytes(piece, store.read(objectPath(name)))) return false;
    }
    return count === names.length;
  }) ?? false;
}
