// A snapshot's id is its time in base 36, so that ids sort by age, and then random letters.

export const ID_PATTERN = /^[\da-z]{12}$/;
const TIME_LENGTH = 8;

/** A call is not believed to have run for longer. */
export const LONGEST_CALL_MS = 30 * 60 * 1000;

/** The hooks of parallel calls all fire within this long, and before any of the calls runs. */
export const PARALLEL_MS = 2000;

let latestTime = 0;

export function newId(): string {
  latestTime = Math.max(Date.now(), latestTime + 1);
  const random = Math.floor(Math.random() * 36 ** 4);
  return latestTime.toString(36) + random.toString(36).padStart(4, "0");
}

export function timeOf(id: string): number {
  return parseInt(id.slice(0, TIME_LENGTH), 36);
}
