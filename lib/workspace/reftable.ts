// Looks one ref up in git's reftable format (https://git-scm.com/docs/reftable). Every call needs
// HEAD, and asking git for it would double the time that a call takes.

import { decode, encode } from "../base/bytes.ts";
import { attempt } from "../base/errors.ts";
import type { Disk } from "./disk.ts";

const MAGIC = "REFT";
const REF_BLOCK = "r".charCodeAt(0);
/** A type byte and a 24-bit length. */
const BLOCK_HEADER_BYTES = 4;
const FILE_HEADER_BYTES = { version1: 24, version2: 28 };
const ID_BYTES = { sha1: 20, sha256: 32 };
const VALUE_TYPES = { deletion: 0, id: 1, idAndPeeledId: 2, symbolic: 3 };

interface RefRecord {
  readonly name: Uint8Array;
  /** As a loose ref's file spells it, or `null` for a ref that this table deletes. */
  readonly value: string | null;
}

/** Reads a block from left to right, and throws at its end. */
class Cursor {
  constructor(readonly bytes: Uint8Array, public offset: number) {}

  take(length: number): Uint8Array {
    if (this.offset + length > this.bytes.length) throw new RangeError("The reftable is cut short");
    this.offset += length;
    return this.bytes.subarray(this.offset - length, this.offset);
  }

  /** A big-endian number of `length` bytes. */
  number(length: number): number {
    return this.take(length).reduce((value, byte) => value * 256 + byte, 0);
  }

  /** Seven bits to a byte, as git's packs spell an offset. */
  varint(): number {
    let byte = this.number(1);
    let value = byte & 0x7f;
    while (byte & 0x80) {
      byte = this.number(1);
      value = (value + 1) * 128 + (byte & 0x7f);
    }
    return value;
  }
}

function compare(a: Uint8Array, b: Uint8Array): number {
  const at = a.findIndex((byte, index) => byte !== b[index]);
  return at < 0 ? a.length - b.length : (a[at] ?? 0) - (b[at] ?? -1);
}

function readValue(cursor: Cursor, type: number, idBytes: number): string | null {
  if (type === VALUE_TYPES.deletion) return null;
  if (type === VALUE_TYPES.symbolic) return `ref: ${decode(cursor.take(cursor.varint()))}`;
  const id = cursor.take(idBytes);
  if (type === VALUE_TYPES.idAndPeeledId) cursor.take(idBytes);
  return Array.from(id, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The records of a block, in the order of their names. They begin at `start`. */
function* recordsIn(block: Uint8Array, start: number, idBytes: number): Generator<RefRecord> {
  // The block ends with 24-bit offsets of some of its records, and a 16-bit count of those.
  const restarts = new Cursor(block, block.length - 2).number(2);
  const cursor = new Cursor(block.subarray(0, block.length - 2 - 3 * restarts), start);
  let name = new Uint8Array();
  while (cursor.offset < cursor.bytes.length) {
    const sharedWithPrevious = name.subarray(0, cursor.varint());
    const lengthAndType = cursor.varint();
    name = new Uint8Array([...sharedWithPrevious, ...cursor.take(lengthAndType >> 3)]);
    cursor.varint(); // When the ref was last updated.
    yield { name, value: readValue(cursor, lengthAndType & 7, idBytes) };
  }
}

function readAt(file: Deno.FsFile, position: number, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  file.seekSync(position, Deno.SeekMode.Start);
  return bytes.subarray(0, file.readSync(bytes) ?? 0);
}

/** For each block of refs in a table, a way to read its records. */
function* blocksIn(file: Deno.FsFile): Generator<() => Generator<RefRecord>> {
  const header = new Cursor(readAt(file, 0, FILE_HEADER_BYTES.version2), 0);
  if (decode(header.take(MAGIC.length)) !== MAGIC) return;
  const isVersion1 = header.number(1) === 1;
  const blockSize = header.number(3);
  const hashName = isVersion1 ? "sha1" : decode(header.bytes.subarray(FILE_HEADER_BYTES.version1));
  const idBytes = hashName === "s256" ? ID_BYTES.sha256 : ID_BYTES.sha1;

  // The file's header counts as part of the first block.
  let skipped = isVersion1 ? FILE_HEADER_BYTES.version1 : FILE_HEADER_BYTES.version2;
  for (let position = 0;; skipped = 0) {
    const blockHeader = new Cursor(readAt(file, position + skipped, BLOCK_HEADER_BYTES), 0);
    if (blockHeader.number(1) !== REF_BLOCK) return;
    const length = blockHeader.number(3);
    const start = skipped + BLOCK_HEADER_BYTES;
    if (length <= start) return;
    const block = readAt(file, position, length + 1);
    yield () => recordsIn(block.subarray(0, length), start, idBytes);
    const isPadded = block[length] === 0;
    position += isPadded ? Math.max(length, blockSize) : length;
  }
}

function findInTable(path: string, name: Uint8Array): RefRecord | undefined {
  const file = Deno.openSync(path);
  try {
    // Only the last block that begins at or before the name can hold it.
    let holder: Iterable<RefRecord> = [];
    for (const records of blocksIn(file)) {
      const [first] = records();
      if (!first || compare(first.name, name) > 0) break;
      holder = records();
    }
    for (const record of holder) {
      const order = compare(record.name, name);
      if (order >= 0) return order === 0 ? record : undefined;
    }
    return undefined;
  } finally {
    file.close();
  }
}

/** A ref's value as a loose ref's file spells it. Nothing if it is absent or a table is damaged. */
export function readFromReftables(disk: Disk, folder: string, ref: string): string | undefined {
  const name = encode(ref);
  const newestFirst = disk.text(`${folder}/tables.list`)?.split("\n").filter(Boolean).reverse();
  return attempt(() => {
    for (const table of newestFirst ?? []) {
      const path = `${folder}/${table}`;
      if (!disk.stat(path)?.isFile) return undefined;
      const record = findInTable(path, name);
      if (record) return record.value ?? undefined;
    }
    return undefined;
  });
}
