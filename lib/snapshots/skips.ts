export const SKIP_REASONS = {
  "file-size": "larger than the cap for one file",
  "call-size": "past the cap for one snapshot",
  "store-size": "the store is full",
  "disk-space": "the disk is nearly full",
  "time": "out of time",
  "count": "too many files",
  "unreadable": "it could not be read",
  "too-broad": "the home folder, and what is above it, are never walked",
  "git": "git could not list its uncommitted work",
  "purged": "removed by `magus snapshot rm`",
} as const;

export type SkipReason = keyof typeof SKIP_REASONS;

/** A file, or some of a folder, that should have been saved and was not. */
export interface Skip {
  readonly path: string;
  readonly reason: SkipReason;
}
