import { InputError } from "../base/errors.ts";
import { changedSince, type Checkpoint } from "../git/checkpoint.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { readBaseline } from "./baseline.ts";
import { checkoutOf } from "./checkout.ts";
import { violationOf } from "./grade.ts";
import { type Job, owns } from "./job.ts";
import type { Ledger } from "./ledger.ts";
import { GIT_WAIT_MS } from "./lifecycle.ts";
import { isLockFile, ownWorktree } from "./own_worktree.ts";

/** What changed while a job ran, with the field names of `-o json`. */
export interface Verification {
  readonly id: string;
  readonly ok: boolean;
  readonly checkpoint: Checkpoint;
  /** Within the job's boundary. */
  readonly inside: string[];
  /** Outside it, and within that of another lease that was at work in the same checkout. */
  readonly explained: { readonly path: string; readonly lease: string }[];
  readonly stray: string[];
}

/** The other leases that could have written in the job's checkout since its checkpoint. */
function concurrentJobs(job: Job, { jobs }: Ledger): Job[] {
  const since = job.started ?? job.created;
  return jobs.filter((other) =>
    other !== job && other.worktree === job.worktree &&
    [other.ended, other.deadline].every((end) => end === undefined || end >= since)
  );
}

/** Compares what really changed in a job's checkout with its boundary. */
export async function verifyJob(
  workspace: Workspace,
  ledger: Ledger,
  job: Job,
): Promise<Verification> {
  const cannot = (why: string): InputError =>
    new InputError(`Job "${job.id}" cannot be verified: ${why}.`);
  if (!workspace.repository) throw cannot("that needs a git repository");
  const repository = checkoutOf(workspace, job.worktree);
  if (!repository) throw cannot("its worktree is gone");
  const baseline = readBaseline(workspace, job.id);
  if (!baseline) throw cannot("it has no checkpoint, which `magus job exec` records");
  const changed = await changedSince(workspace, repository, baseline, GIT_WAIT_MS);
  if (!changed) throw cannot("git could not compare the checkout with its checkpoint");

  const others = concurrentJobs(job, ledger);
  const worker = { workspace, ledger, job };
  const hasOwnWorktree = ownWorktree(worker, others) !== undefined;
  const result: Pick<Verification, "inside" | "explained" | "stray"> = {
    inside: [],
    explained: [],
    stray: [],
  };
  for (const path of changed) {
    const why = violationOf(worker, { path })?.why;
    const other = why && others.findLast((other) => owns(other, path));
    const isOurs = !why || (why === "outside" && hasOwnWorktree && isLockFile(path));
    if (other) result.explained.push({ path, lease: other.id });
    else result[isOurs ? "inside" : "stray"].push(path);
  }
  return { id: job.id, ok: result.stray.length === 0, checkpoint: baseline.checkpoint, ...result };
}
