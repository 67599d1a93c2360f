import { LimitError } from "../base/errors.ts";
import { GIT_BUDGET_MS, VERDICT_BUDGET_MS } from "../base/limits.ts";

/** The time that one verdict may take, and the part of it that may be spent waiting for git. */
export class TimeBudget {
  readonly #now: () => number;
  #deadline = Infinity;
  #gitWaitMs = 0;
  /** Up to when waiting has been counted, so that gits which run side by side count once. */
  #countedUntil = 0;

  constructor(now: () => number = Date.now) {
    this.#now = now;
  }

  restart(): void {
    this.#gitWaitMs = 0;
    this.#deadline = this.#now() + VERDICT_BUDGET_MS;
  }

  check(): void {
    if (this.#now() <= this.#deadline) return;
    throw new LimitError(
      `The command takes longer to judge than the limit of ${VERDICT_BUDGET_MS / 1000} s`,
    );
  }

  get msLeft(): number {
    return this.#deadline - this.#now();
  }

  /** How much longer git may be waited for. */
  get gitMsLeft(): number {
    return Math.min(GIT_BUDGET_MS - this.#gitWaitMs, this.msLeft);
  }

  async countGitWait<T>(wait: () => Promise<T>): Promise<T> {
    const started = this.#now();
    try {
      return await wait();
    } finally {
      const ended = this.#now();
      this.#gitWaitMs += ended - Math.max(started, this.#countedUntil);
      this.#countedUntil = ended;
    }
  }
}
