// Reading a line is synchronous, yet now and then it needs a library that is not loaded or an
// answer that git has not given. It then stops, and is run again once that has arrived.

/** Thrown by synchronous code that needs a value which is still on its way. */
export class NotReady extends Error {
  constructor(readonly arrival: Promise<unknown>) {
    super("A value was needed outside `whenReady`");
  }
}

/** A value that is fetched when first wanted. */
export class Deferred<T> {
  readonly #fetch: () => Promise<T>;
  #arrival: Promise<T> | undefined;
  #result: { value: T } | { error: unknown } | undefined;

  constructor(fetch: () => Promise<T>) {
    this.#fetch = fetch;
  }

  /** For asynchronous code. */
  load(): Promise<T> {
    return this.#arrival ??= this.#fetch().then((value) => {
      this.#result = { value };
      return value;
    }, (error) => {
      this.#result = { error };
      throw error;
    });
  }

  /** For synchronous code that runs under `whenReady`. */
  get(): T {
    if (!this.#result) throw new NotReady(this.load().catch(() => {}));
    if ("error" in this.#result) throw this.#result.error;
    return this.#result.value;
  }
}

/** Runs `step` until it finds every `Deferred` that it needs. It must be safe to repeat. */
export async function whenReady<T>(step: () => T | Promise<T>): Promise<T> {
  while (true) {
    try {
      return await step();
    } catch (error) {
      if (!(error instanceof NotReady)) throw error;
      await error.arrival;
    }
  }
}
