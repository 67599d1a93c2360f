import { MAX_FILE_BYTES } from "../base/limits.ts";

const CHARACTERS = 2 * MAX_FILE_BYTES;

/** What any piece of work costs beside its text, so that many empty ones add up too. */
const OVERHEAD = 32;

export class OverBudget extends Error {}

/** Includes, variables and aliases each repeat text, so a small file could stand for any amount. */
export class Budget {
  #left = CHARACTERS;

  refill(): void {
    this.#left = CHARACTERS;
  }

  /** Pays for handling this many characters, and throws when they are too many. */
  spend(length = 0): void {
    this.#left -= length + OVERHEAD;
    if (this.#left < 0) throw new OverBudget();
  }

  /** `text`, once it is paid for. */
  paid(text: string): string {
    this.spend(text.length);
    return text;
  }

  /** Pays before it replaces, since the result can be as long as the product of its inputs. */
  replaceAll(text: string, from: string, to: string): string {
    const pieces = from === "" ? [text] : text.split(from);
    this.spend(pieces.length * to.length);
    return pieces.join(to);
  }
}
