import { LimitError } from "../errors.ts";

/** A fraction of a second. Only a pattern and a text that are both very long can reach it. */
const MAX_STEPS = 20_000_000;

/** Counts the work of reading one pattern, or of matching it against one text. */
export class StepBudget {
  #left = MAX_STEPS;

  spend(steps: number): void {
    this.#left -= steps;
    if (this.#left < 0) {
      throw new LimitError(`Matching a pattern takes more than the limit of ${MAX_STEPS} steps`);
    }
  }
}
