import { excerpt } from "../base/text.ts";
import type { Caller } from "../request.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { BAGGAGE, leaseInBaggage } from "./baggage.ts";
import { worktreeName } from "./checkout.ts";
import { isJobId, isLive, isOpen, type Job } from "./job.ts";
import { asWritten, type Ledger, ledgerOf } from "./ledger.ts";
import { bindingOf } from "./subagents.ts";

/** Which lease a caller says it acts as, and what says so. */
export interface Claim {
  readonly id: string;
  readonly from: "flag" | "agent" | "marker" | "baggage";
}

export type Identity =
  | Claim & { readonly job: Job; readonly status: "live" | "expired" | "finished" }
  | Claim & { readonly job: undefined; readonly status: "unknown" | "malformed" };

/** The open job that has bound a linked worktree; the latest, when a child took over. */
export function markerOf(ledger: Ledger, worktree: string): Job | undefined {
  const binders = ledger.search(
    `"worktree":"${asWritten(worktree)}"`,
    (job) => job.binds_worktree === true && job.worktree === worktree && isOpen(job),
  );
  return [...binders].sort((a, b) => a.started! < b.started! ? -1 : 1).at(-1);
}

/** Highest first, and each looked up only when those above it are silent. */
function* claimsOf(workspace: Workspace, caller: Caller): Generator<[Claim["from"], string?]> {
  yield ["flag", caller.lease];
  yield ["agent", bindingOf(workspace, caller)?.lease];
  const worktree = worktreeName(workspace.repository);
  yield ["marker", worktree && markerOf(ledgerOf(workspace), worktree)?.id];
  yield ["baggage", leaseInBaggage(workspace.env(BAGGAGE))];
}

export function identityFor(ledger: Ledger, claim: Claim): Identity {
  const job = ledger.job(claim.id);
  if (!job) return { ...claim, job, status: isJobId(claim.id) ? "unknown" : "malformed" };
  if (!isOpen(job)) return { ...claim, job, status: "finished" };
  return { ...claim, job, status: isLive(job, ledger.now) ? "live" : "expired" };
}

/** Who a caller is to the ledger. Nothing when it names no lease, or when no job is open. */
export function identityOf(workspace: Workspace, caller: Caller): Identity | undefined {
  return workspace.memo(`identity:${caller.lease}:${caller.agent}`, () => {
    for (const [from, id] of claimsOf(workspace, caller)) {
      if (!id) continue;
      const ledger = ledgerOf(workspace);
      return ledger.hasOpenJobs ? identityFor(ledger, { id, from }) : undefined;
    }
  });
}

/** The caller's job, if it is a worker whose lease is live. */
export function heldJob(workspace: Workspace, caller: Caller): Job | undefined {
  const identity = identityOf(workspace, caller);
  return identity?.status === "live" ? identity.job : undefined;
}

/** Why a lease does not hold, as a sentence. */
export function notLiveText({ id, job, status }: Identity): string {
  const lease = `Lease "${excerpt(id, 128)}"`;
  if (status === "expired") return `${lease} ran out at ${job.deadline}, and holds nothing now.`;
  if (status === "finished") return `${lease} has finished, as ${job.state}.`;
  return status === "unknown" ? `${lease} is not in the ledger.` : `${lease} is not a valid id.`;
}
