// A lease's paths are the same in every checkout of the repository, so which checkout a worker may
// write in is a separate question.

import type { Repository } from "../workspace/repository.ts";
import { checkoutOf, worktreeName } from "./checkout.ts";
import type { Worker } from "./grade.ts";
import { markerOf } from "./identity.ts";
import { ancestorsOf, isLive, isRelated, type Job } from "./job.ts";

/** Why a worker has to keep out of a checkout. */
export type Intrusion =
  /** The worker is bound to the worktree `home`. */
  | { readonly checkout: Repository; readonly home: Repository }
  /** The checkout is bound to the lease `holder`. */
  | { readonly checkout: Repository; readonly holder: Job };

/** The linked worktree in which a job was started. Until it starts, that is its parent's. */
export function homeOf({ workspace, ledger, job }: Worker): Repository | undefined {
  return workspace.memo(`home of lease:${job.id}`, () => {
    const inherits = job.started === undefined && job.parent !== undefined;
    const line = inherits ? ancestorsOf(ledger.jobs, job) : [job];
    const worktree = line.find(({ started }) => started !== undefined)?.worktree;
    return worktree === undefined ? undefined : checkoutOf(workspace, worktree);
  });
}

export function intrusionInto(worker: Worker, checkout: Repository): Intrusion | undefined {
  const { workspace, ledger, job } = worker;
  const home = homeOf(worker);
  if (home) return home.gitDir === checkout.gitDir ? undefined : { checkout, home };
  const worktree = worktreeName(checkout);
  // A worker that was put to work in another's worktree is not reaching into it.
  if (worktree === undefined || checkout.gitDir === workspace.repository?.gitDir) return undefined;
  const holder = markerOf(ledger, worktree);
  const isTaken = holder && isLive(holder, ledger.now) && !isRelated(ledger.jobs, holder, job);
  return isTaken ? { checkout, holder } : undefined;
}
