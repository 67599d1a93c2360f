import type { Sources } from "../shell/output.ts";
import type { Run } from "../shell/program.ts";
import type { Change, Destroy } from "./effect.ts";
import { databaseOf } from "./test_databases.ts";
import { factsOf } from "./facts.ts";
import { matchUse, type Use } from "./uses.ts";

/** One use of a program that destroys data outside the file system. */
export type Destruction<Name extends string = string> = Use<Name>;

const DISK_DEVICE = /^\/dev\/([shv]d[a-z]|xvd|nvme|mmcblk|r?disk|md\d|dm-|mapper\/|vg|zvol)/;

/** The first of a program's destructive uses that this run is. */
export function destructionOf(uses: readonly Use[], run: Run, sources: Sources): Destroy[] {
  const use = matchUse(uses, "destroy", run, sources);
  if (!use) return [];
  const { database } = factsOf(run.invocation);
  const isForTests = database && databaseOf(database, run, sources).isForTests;
  return isForTests ? [] : [{ kind: "destroy", ...use }];
}

/** A write straight onto a disk, which takes the file system on it. */
export function deviceDestruction(
  { by, how, target: { path, shown } }: Change,
): Destroy | undefined {
  const isWrite = by && how !== "mode" && how !== "delete" && how !== "move" &&
    (DISK_DEVICE.test(shown) || DISK_DEVICE.test(path ?? ""));
  return isWrite ? { kind: "destroy", by, what: `write over the disk ${shown}` } : undefined;
}
