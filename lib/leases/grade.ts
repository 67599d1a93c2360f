import { leadsInto } from "./overlap.ts";
import { coveredBy, isLive, type Job, MAX_GLOB_LENGTH, owns } from "./job.ts";
import { asWritten, type Ledger } from "./ledger.ts";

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

const MAX_HINT_DEPTH = 8;

/** Matches each entry that could cover `path`: a folder of it, alone or followed by a wildcard. */
function entryHint(path: string): string {
  const names = path.split("/", MAX_HINT_DEPTH).map((name) =>
    asWritten(name.slice(0, MAX_GLOB_LENGTH))
  );
  const wildcard = String.raw`[^"/]*[*?[{\\]`;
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
