import { decode, writeAll } from "../base/bytes.ts";
import { attempt, InputError, LimitError, messageOf } from "../base/errors.ts";
import { MAX_INPUT_BYTES } from "../base/limits.ts";
import { printable } from "../base/text.ts";
import { readVariable } from "../workspace/environment.ts";

const COLOURS = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;
const CHUNK_BYTES = 64 * 1024;

export type Colour = keyof typeof COLOURS;

const OUTCOME_COLOURS: Record<string, Colour> = {
  deny: "red",
  ask: "yellow",
  advise: "cyan",
  pass: "green",
};

function write(stream: { writeSync(bytes: Uint8Array): number }, text: string): void {
  try {
    writeAll(stream, `${text}\n`);
  } catch (error) {
    // A reader that has seen enough, such as `head`, changes nothing about the exit code.
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  }
}

export function print(text: string): void {
  write(Deno.stdout, text);
}

function unpainted(text: string): string {
  return text.replace(/\x1b\[\d+m/g, "");
}

/** Text is painted for stdout, and stderr may be a file while that is a terminal. */
export function printError(text: string): void {
  write(Deno.stderr, unpainted(text));
}

export function printJson(value: unknown): void {
  // JSON leaves some control characters as they are, and their escapes mean the same.
  print(printable(JSON.stringify(value)));
}

/** Colours text for stdout, on a terminal and unless NO_COLOR is set. */
export function paint(colour: Colour, text: string): string {
  const isWanted = Deno.stdout.isTerminal() && !readVariable("NO_COLOR") &&
    readVariable("TERM") !== "dumb";
  return isWanted ? `\x1b[${COLOURS[colour]}m${text}\x1b[0m` : text;
}

export function paintDecision(decision: string): string {
  return paint(OUTCOME_COLOURS[decision] ?? "dim", decision);
}

/** Rows as aligned columns. Cells may be painted. */
export function table(rows: readonly (readonly string[])[]): string {
  const width = (cell: string): number => unpainted(cell).length;
  const widths =
    rows[0]?.map((_, column) =>
      rows.reduce((most, row) => Math.max(most, width(row[column] ?? "")), 0)
    ) ?? [];
  return rows.map((row) =>
    row.map((cell, column) =>
      column === row.length - 1 ? cell : cell + " ".repeat(widths[column]! - width(cell))
    ).join("  ").trimEnd()
  ).join("\n");
}

function stdinBytes(): Uint8Array {
  let buffer = new Uint8Array(CHUNK_BYTES);
  let length = 0;
  for (;;) {
    if (length === buffer.length) {
      const grown = new Uint8Array(Math.min(length * 4, MAX_INPUT_BYTES + 1));
      grown.set(buffer);
      buffer = grown;
    }
    let count: number | null;
    try {
      count = Deno.stdin.readSync(buffer.subarray(length));
    } catch (error) {
      throw new InputError(`The input could not be read: ${messageOf(error)}`);
    }
    if (count === null) return buffer.subarray(0, length);
    length += count;
    if (length > MAX_INPUT_BYTES) {
      throw new LimitError("The input is larger than the limit of 16 MiB");
    }
  }
}

/** All of stdin, as text. */
export function readStdin(): string {
  return decode(stdinBytes());
}

/** The call on stdin. With a byte lost in decoding, another command or path would be judged. */
export function readCall(): string {
  const bytes = stdinBytes();
  const text = attempt(() => new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  if (text === undefined || text.includes("\0")) {
    throw new InputError("The input could not be read: it is not UTF-8 text");
  }
  return text;
}
