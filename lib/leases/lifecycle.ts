import { InputError } from "../base/errors.ts";
import { excerpt, nearest } from "../base/text.ts";
import { type Baseline, takeBaseline } from "../git/checkpoint.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { checkUnclaimed, checkWithin } from "./admission.ts";
import { readBaseline, setBaseline } from "./baseline.ts";
import { checkoutOf, worktreeName } from "./checkout.ts";
import { identityFor, markerOf, notLiveText } from "./identity.ts";
import { descendsFrom, findJob, isLive, isOpen, type Job } from "./job.ts";
import type { Ledger } from "./ledger.ts";
import { updateLedger } from "./ledger_update.ts";
import { dropOldSubagents } from "./subagents.ts";

/** The part of a row that its orchestrator chooses. */
export type Terms = Partial<
  Pick<Job, "criteria" | "write_paths" | "deny_paths" | "read_only" | "deadline">
>;

/** Someone is waiting at a terminal, and a large checkout takes git a while. */
export const GIT_WAIT_MS = 120_000;

export function jobNamed({ jobs }: Ledger, id: string): Job {
  const job = findJob(jobs, id);
  if (job) return job;
  const near = nearest(id, jobs.map(({ id }) => id));
  throw new InputError(
    `There is no job "${excerpt(id, 128)}"${near ? `; the nearest is "${near}"` : ""}.`,
  );
}

function liveJobNamed(ledger: Ledger, id: string): Job {
  const job = jobNamed(ledger, id);
  if (isLive(job, ledger.now)) return job;
  throw new InputError(notLiveText(identityFor(ledger, { id, from: "flag" })));
}

function baselineOf(workspace: Workspace): Promise<Baseline | undefined> | undefined {
  return workspace.repository && takeBaseline(workspace, workspace.repository, GIT_WAIT_MS);
}

function replacing(jobs: readonly Job[], job: Job): Job[] {
  return jobs.map((other) => other.id === job.id ? job : other);
}

/** The jobs less one, whose children pass to its parent. */
function without(jobs: readonly Job[], { id, parent }: Job): Job[] {
  return jobs.filter((job) => job.id !== id).map((job) =>
    job.parent === id ? { ...job, parent } : job
  );
}

/** A child with its parent's limits laid over its own. Throws if its paths do not fit. */
function confined(child: Job, parent: Job | undefined): Job {
  if (!parent) return child;
  const bounded = {
    ...child,
    read_only: child.read_only || (parent.read_only && child.write_paths.length === 0),
    deny_paths: [...new Set([...child.deny_paths, ...parent.deny_paths])],
    deadline: [child.deadline, parent.deadline].filter(Boolean).sort()[0],
  };
  checkWithin(bounded, parent);
  return bounded;
}

async function update(
  workspace: Workspace,
  id: string,
  change: (ledger: Ledger) => readonly Job[],
): Promise<Job> {
  return findJob(await updateLedger(workspace, change), id)!;
}

/** Declares a job. The id of one that is no longer live may be used again. */
export async function forkJob(
  workspace: Workspace,
  id: string,
  parent: string | undefined,
  terms: Terms,
): Promise<Job> {
  // A subagent bound by its prompt may never run `exec`, and has to be verifiable all the same.
  const baseline = await baselineOf(workspace);
  dropOldSubagents(workspace);
  return update(workspace, id, (ledger) => {
    const earlier = findJob(ledger.jobs, id);
    if (earlier && isLive(earlier, ledger.now)) {
      throw new InputError(
        `The live lease "${id}" has that id. Choose another, or change it with \`magus job edit\`.`,
      );
    }
    const jobs = earlier ? without(ledger.jobs, earlier) : ledger.jobs;
    const job = confined({
      id,
      parent,
      write_paths: [],
      deny_paths: [],
      read_only: false,
      ...terms,
      state: "declared",
      created: ledger.now,
      worktree: worktreeName(workspace.repository),
    }, parent === undefined ? undefined : liveJobNamed(ledger, parent));
    checkUnclaimed(job, jobs, ledger.now, workspace);
    setBaseline(workspace, id, baseline);
    return [...jobs, job];
  });
}

/** Changes an open job's terms. More time revives one that ran out, if its paths are still free. */
export function editJob(workspace: Workspace, id: string, terms: Terms): Promise<Job> {
  return update(workspace, id, (ledger) => {
    const before = jobNamed(ledger, id);
    if (!isOpen(before)) liveJobNamed(ledger, id);
    const job = confined({ ...before, ...terms }, findJob(ledger.jobs, before.parent));
    if (isLive(job, ledger.now)) checkUnclaimed(job, ledger.jobs, ledger.now, workspace);
    // Parents stand before their children, so one pass carries new limits all the way down.
    const changed = new Map([[id, job]]);
    for (const other of ledger.jobs) {
      const parent = changed.get(other.parent ?? "");
      if (parent) {
        changed.set(other.id, isLive(other, ledger.now) ? confined(other, parent) : other);
      }
    }
    return ledger.jobs.map((other) => changed.get(other.id) ?? other);
  });
}

function checkBindable(job: Job, worktree: string, ledger: Ledger): void {
  const holder = markerOf(ledger, worktree);
  if (!holder || holder.id === job.id || !isLive(holder, ledger.now)) return;
  if (descendsFrom(ledger.jobs, job, holder.id)) return;
  throw new InputError(
    `This worktree is bound to the live lease "${holder.id}". End that job first, or use another worktree.`,
  );
}

/** Starts a job in this checkout. Starting it again there keeps its first checkpoint. */
export async function startJob(
  workspace: Workspace,
  id: string,
  bindsWorktree: boolean,
): Promise<Job> {
  const baseline = await baselineOf(workspace);
  const worktree = worktreeName(workspace.repository);
  return update(workspace, id, (ledger) => {
    const job = liveJobNamed(ledger, id);
    const isHere = job.worktree === worktree;
    const bound = job.binds_worktree && !isHere && checkoutOf(workspace, job.worktree);
    if (bound) throw new InputError(`Job "${id}" is running in the worktree ${bound.root}.`);
    const binds = bindsWorktree && worktree !== undefined;
    if (binds) checkBindable(job, worktree, ledger);
    const binds_worktree = binds || (isHere && job.binds_worktree) || undefined;
    if (job.state === "running" && isHere && readBaseline(workspace, id)) {
      return replacing(ledger.jobs, { ...job, binds_worktree });
    }
    setBaseline(workspace, id, baseline);
    return replacing(ledger.jobs, {
      ...job,
      state: "running",
      started: ledger.now,
      checkpoint: baseline?.checkpoint,
      worktree,
      binds_worktree,
    });
  });
}

/** Ends a job, which frees its paths and its worktree. An ended one takes the new state. */
export function endJob(workspace: Workspace, id: string, state: Job["state"]): Promise<Job> {
  return update(workspace, id, (ledger) => {
    const job = jobNamed(ledger, id);
    const ended = job.ended ?? ledger.now;
    return replacing(ledger.jobs, { ...job, state, ended, binds_worktree: undefined });
  });
}

/** Removes a row, and gives it as it was. */
export async function removeJob(workspace: Workspace, id: string): Promise<Job> {
  let job: Job | undefined;
  await updateLedger(workspace, (ledger) => without(ledger.jobs, job = jobNamed(ledger, id)));
  return job!;
}
