// The kernel holds these locks, so a process that is killed leaves none behind.

import { attempt, InputError } from "../base/errors.ts";
import type { Store } from "./store.ts";

/** How long a command that a person runs waits for another to finish. */
export const COMMAND_WAIT_MS = 60_000;

interface Lock {
  readonly name: string;
  readonly exclusive: boolean;
}

/** Held by any number of processes that add to the store or rely on its objects. */
export const USING: Lock = { name: "objects.lock", exclusive: false };
/** Held to remove objects, so that none goes while a new snapshot is coming to refer to it. */
export const SWEEPING: Lock = { name: "objects.lock", exclusive: true };
export const UNDOING: Lock = { name: "undo.lock", exclusive: true };

function openLock(store: Store, name: string): Deno.FsFile {
  const { behind } = store;
  // A file can be locked by a process that may only read it.
  const shared = behind?.info(name) && attempt(() => Deno.openSync(behind.path(name)));
  return shared || store.open(name);
}

function lockWithin(file: Deno.FsFile, exclusive: boolean, ms: number): Promise<boolean> {
  const signal = AbortSignal.timeout(ms);
  return new Promise((resolve, reject) => {
    const expire = (): void => resolve(false);
    signal.addEventListener("abort", expire);
    file.lock(exclusive).then(() => resolve(true), reject)
      .finally(() => signal.removeEventListener("abort", expire));
  });
}

/**
 * Runs `step` under a lock. Throws if the lock is not free within `waitMs`.
 *
 * A wait with a limit costs a hook a timer and a thread. So whoever wants the lock alone leaves a
 * byte in the file meanwhile, and an empty file is locked at once.
 */
export async function withLock<T>(
  store: Store,
  { name, exclusive }: Lock,
  waitMs: number,
  step: () => T | Promise<T>,
): Promise<T> {
  const file = openLock(store, name);
  let isHeld = false;
  try {
    // A length, unlike a write, needs no room on a full disk.
    if (exclusive) attempt(() => file.truncateSync(1));
    if (!exclusive && file.statSync().size === 0) {
      file.lockSync(false);
    } else if (!await lockWithin(file, exclusive, waitMs)) {
      throw new InputError(`Another magus has held ${store.path(name)} for too long`);
    }
    isHeld = true;
    // The last holder emptied the file as it left.
    if (exclusive) attempt(() => file.truncateSync(1));
    return await step();
  } finally {
    if (exclusive && isHeld) attempt(() => file.truncateSync(0));
    file.close();
  }
}
