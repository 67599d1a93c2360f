// Taking magus's entries out of a file nearly always gives the file back. It does not when the file
// had something that looks like magus's leavings, such as `{}` or an empty list of hooks. A note
// beside the hooks then says what to put back, so that `remove` is exact in every clone.

import { digest } from "../base/digest.ts";
import { attempt } from "../base/errors.ts";
import { isNumber, isString, objectWith, recordOf } from "../base/shape.ts";

export const UNDO_NOTE = "magus.undo";

/** Puts `text` in place of the characters from `start` to `end`. */
export interface Correction {
  /** Of the text that it corrects. After an edit by someone else, it no longer applies. */
  readonly digest: string;
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** By the name of the file. */
export type Corrections = Record<string, Correction>;

const isNote = recordOf(
  objectWith<Correction>({ digest: isString, start: isNumber, end: isNumber, text: isString }),
);

export function parseNote(text: string | undefined): Corrections {
  const note: unknown = attempt(() => JSON.parse(text ?? ""));
  return isNote(note) ? note : {};
}

export function noteText(corrections: Corrections): string | undefined {
  if (Object.keys(corrections).length === 0) return undefined;
  return `${JSON.stringify(corrections, null, 2)}\n`;
}

/** What turns `stripped` into `original`, when they differ. */
export function correctionFor(
  stripped: string | undefined,
  original: string | undefined,
): Correction | undefined {
  if (original === undefined || stripped === original) return undefined;
  const from = stripped ?? "";
  const shorter = Math.min(from.length, original.length);
  let [start, tail] = [0, 0];
  while (start < shorter && from[start] === original[start]) start++;
  while (start + tail < shorter && from.at(-1 - tail) === original.at(-1 - tail)) tail++;
  return {
    digest: digest(from),
    start,
    end: from.length - tail,
    text: original.slice(start, original.length - tail),
  };
}

export function corrected(
  stripped: string | undefined,
  correction: Correction | undefined,
): string | undefined {
  const from = stripped ?? "";
  if (correction?.digest !== digest(from)) return stripped;
  return from.slice(0, correction.start) + correction.text + from.slice(correction.end);
}
