import { leadsInto } from "./coverage.ts";
import { coveredBy, type Job, owns } from "./job.ts";
import type { Ledger } from "./ledger.ts";

/** A path that a call would write, as leases spell it. */
export interface Write {
  readonly path: string;
  /** A folder with no file in it that magus knows of, which any lease that leads there may need. */
  readonly isFolder?: boolean;
}

/** Why a worker may not write a path. */
export interface Trespass {
  readonly path: string;
  readonly why: "read-only" | "denied" | "taken" | "outside";
  readonly owner: Job | undefined;
}

/** The live lease that holds `path`: of a parent and its child, the child. */
export function ownerOf({ live }: Ledger, path: string, besides?: Job): Job | undefined {
  // A child is forked after its parent, and so stands later.
  return live.findLast((job) => job !== besides && owns(job, path));
}

/** Grades one write by a live lease. The first row of the table that matches decides. */
export function trespassOf(ledger: Ledger, job: Job, write: Write): Trespass | undefined {
  const { path, isFolder } = write;
  const barred = job.read_only
    ? "read-only"
    : coveredBy(job.deny_paths, path)
    ? "denied"
    : undefined;
  if (barred) return { path, why: barred, owner: ownerOf(ledger, path, job) };
  if (coveredBy(job.write_paths, path)) return undefined;
  if (isFolder && job.write_paths.some((glob) => leadsInto(glob, path))) return undefined;
  const owner = ownerOf(ledger, path, job);
  if (owner) return { path, why: "taken", owner };
  return job.write_paths.length > 0 ? { path, why: "outside", owner } : undefined;
}
