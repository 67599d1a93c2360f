export const MIB = 1024 * 1024;
export const DAY_MS = 24 * 60 * 60 * 1000;

/** How much magus saves and keeps. The policy's `snapshots` key sets these. */
export interface Caps {
  /** The largest file that is saved when a call's writes are unknown. */
  readonly fileBytes: number;
  /** The most that one snapshot holds. */
  readonly callBytes: number;
  /** The size of the whole store. */
  readonly totalBytes: number;
  /** How long a snapshot lasts, unless `magus snapshot save` made it. */
  readonly days: number;
  /** What a large save leaves free on the store's disk. */
  readonly freeBytes: number;
  /** The time that one call spends looking for files and copying them. */
  readonly callMs: number;
}

export const DEFAULT_CAPS: Caps = {
  fileBytes: 32 * MIB,
  callBytes: 512 * MIB,
  totalBytes: 2048 * MIB,
  days: 14,
  freeBytes: 1024 * MIB,
  callMs: 2000,
};

/** How long a snapshot from `magus snapshot save` lasts. */
export const KEPT_DAYS = 90;

/** The most files and folders in one snapshot, which bounds the memory that it takes. */
export const MAX_ENTRIES = 60_000;

/** For a save that was asked for, where only the size of the store is a reason to skip a file. */
export function patientCaps(caps: Caps): Caps {
  return { ...caps, fileBytes: caps.totalBytes, callBytes: caps.totalBytes, callMs: Infinity };
}
