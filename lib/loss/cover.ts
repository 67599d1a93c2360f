// What the loss stage asks of snapshots, which are built on top of it.

/** A file, or some of a folder, that is not in the snapshot taken before this call. */
export interface Gap {
  readonly path: string;
  /** Otherwise the store has failed, or the file cannot be read. */
  readonly isTooLarge: boolean;
}

export interface Cover {
  /** Whether hooked calls made all of a file's uncommitted content, and it will be saved. */
  isOwnWork(path: string): Promise<boolean>;
  /** Whether `magus snapshot save` holds a file as it is now, and if asked as it is staged. */
  isKept(path: string, withStaged: boolean): Promise<boolean>;
  /** What is not saved of the files that the call destroys. */
  gapsAt(paths: readonly string[]): Promise<Gap[]>;
}
