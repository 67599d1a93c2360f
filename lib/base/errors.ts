import { NotReady } from "./deferred.ts";

/** A fault in what magus was given. Its message is shown as it is. */
export class InputError extends Error {}

/** Input that is past one of the stated limits. */
export class LimitError extends InputError {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** What to tell the user about an error that ended a call. */
export function explain(error: unknown): string {
  return error instanceof InputError ? error.message : `Internal error: ${messageOf(error)}`;
}

/** Runs a step whose failure only means "no answer". */
export function attempt<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch (error) {
    if (error instanceof NotReady) throw error;
    return undefined;
  }
}
