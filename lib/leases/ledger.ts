import { decode } from "../base/bytes.ts";
import { attempt, messageOf } from "../base/errors.ts";
import { statePath } from "../state/store.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { isLive, isOpen, type Job, STATES } from "./job.ts";

export const LEDGER_FILE = "ledger.json";
export const LEDGER_VERSION = 1;

/** The jobs of a repository, as they stood at one moment. */
export interface Ledger {
  readonly jobs: readonly Job[];
  readonly live: readonly Job[];
  /** Some job has yet to end, so a caller may hold a lease, if only one that has run out. */
  readonly hasOpenJobs: boolean;
  readonly now: string;
  /** Why the file could not be used, in which case there are no jobs. Completes "The ledger ...". */
  readonly fault?: string;
}

const NO_LEDGER: Ledger = { jobs: [], live: [], hasOpenJobs: false, now: "" };

const isText = (value: unknown): boolean => typeof value === "string";

/** Checked by hand, as this runs for each row on each write, and a schema library takes 10 ms. */
function isRow(row: Job | null): boolean {
  return typeof row?.id === "string" && STATES.includes(row.state) &&
    typeof row.created === "string" && typeof row.read_only === "boolean" &&
    (row.deadline === undefined || typeof row.deadline === "string") &&
    Array.isArray(row.write_paths) && row.write_paths.every(isText) &&
    Array.isArray(row.deny_paths) && row.deny_paths.every(isText);
}

function parse(text: string): Ledger {
  const damaged = (why: string): Ledger => ({ ...NO_LEDGER, fault: `is damaged (${why})` });
  const content = attempt(() => JSON.parse(text) as { schema_version?: unknown; jobs?: Job[] });
  if (!content) return damaged("it is not valid JSON");
  const { schema_version: version, jobs } = content;
  if (typeof version === "number" && version > LEDGER_VERSION) {
    return { ...NO_LEDGER, fault: `is from a newer magus (format ${version})` };
  }
  if (version !== LEDGER_VERSION || !Array.isArray(jobs)) return damaged("it has no list of jobs");
  if (!jobs.every(isRow)) {
    return damaged(`row ${jobs.findIndex((row) => !isRow(row)) + 1} is not a job`);
  }
  const now = new Date().toISOString();
  return {
    jobs,
    now,
    live: jobs.filter((job) => isLive(job, now)),
    hasOpenJobs: jobs.some(isOpen),
  };
}

/** Reads the file afresh. It is only ever replaced whole, so this needs no lock. */
export function readLedger(workspace: Workspace): Ledger {
  try {
    return parse(decode(Deno.readFileSync(statePath(workspace, LEDGER_FILE))));
  } catch (error) {
    const isAbsent = error instanceof Deno.errors.NotFound ||
      !workspace.disk.isFolder(workspace.stateDir);
    return isAbsent ? NO_LEDGER : { ...NO_LEDGER, fault: `cannot be read (${messageOf(error)})` };
  }
}

/** The ledger that one verdict is graded against. */
export function ledgerOf(workspace: Workspace): Ledger {
  return workspace.memo("ledger", () => readLedger(workspace));
}
