import type { Repository } from "../workspace/repository.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { coveredBy, isLive, type Job, MAX_GLOB_LENGTH, owns } from "./job.ts";
import { asWritten, type Ledger } from "./ledger.ts";
import { leadsInto } from "./overlap.ts";

/** A caller who holds a lease. */
export interface Worker {
  readonly workspace: Workspace;
  readonly ledger: Ledger;
  readonly job: Job;
}

/** A path that a call would write, from the root of its checkout. */
export interface Write {
  readonly path: string;
  /** Absent where there is no git. */
  readonly checkout?: Repository;
  /** A folder with no file in it that magus knows of, which any lease that leads there may need. */
  readonly isFolder?: boolean;
}

/** Why a worker may not write a path. */
export interface Violation extends Write {
  readonly why: "read-only" | "denied" | "taken" | "outside";
  readonly owner: Job | undefined;
}

const MAX_HINT_DEPTH = 8;

/** Matches each entry that could cover `path`: a folder of it, alone or followed by a wildcard. */
function entryHint(path: string): string {
  const names = path.split("/", MAX_HINT_DEPTH).map((name) =>
    asWritten(name.slice(0, MAX_GLOB_LENGTH))
  );
  const wildcard = String.raw`[^"/*?[{\\]*[*?[{\\]`;
  const entry = names.reduceRight((rest, name) => `(?:${name}(?:"|/${rest})|${wildcard})`, "");
  const earlier = String.raw`(?:"(?:[^"\\]|\\.)*",)*?`;
  return String.raw`"write_paths":\[${earlier}"(?:\."|${entry})`;
}

/** The live lease that holds `path`: of a parent and its child, the child, which stands later. */
export function ownerOf(ledger: Ledger, path: string, besides?: Job): Job | undefined {
  const holds = (job: Job): boolean =>
    job.id !== besides?.id && isLive(job, ledger.now) && owns(job, path);
  return [...ledger.search(entryHint(path), holds)].at(-1);
}

/** Grades one write by a worker's paths. The first test that applies decides. */
export function violationOf({ ledger, job }: Worker, write: Write): Violation | undefined {
  const { path, isFolder } = write;
  if (job.read_only || coveredBy(job.deny_paths, path)) {
    const why = job.read_only ? "read-only" : "denied";
    return { ...write, why, owner: ownerOf(ledger, path, job) };
  }
  if (coveredBy(job.write_paths, path)) return undefined;
  if (isFolder && job.write_paths.some((glob) => leadsInto(glob, path))) return undefined;
  const owner = ownerOf(ledger, path, job);
  if (owner) return { ...write, why: "taken", owner };
  return job.write_paths.length > 0 ? { ...write, why: "outside", owner } : undefined;
}
