import { excerpt } from "../../base/text.ts";
import { intrusionInto } from "../../leases/confinement.ts";
import { type Footprint, footprintsOf } from "../../leases/footprint.ts";
import { ownerOf, type Worker } from "../../leases/grade.ts";
import { type Identity, identityOf, notLiveText } from "../../leases/identity.ts";
import { type Ledger, ledgerOf } from "../../leases/ledger.ts";
import { firstViolation, isIgnoredInOwnWorktree } from "../../leases/own_worktree.ts";
import { bindingOf, unmatchedText } from "../../leases/subagents.ts";
import type { Call } from "../call.ts";
import type { Finding } from "../rule.ts";
import { intrusionText, ONLY_THE_ORCHESTRATOR, ownerText, violationText } from "./wording.ts";

/** Finding an owner means reading every lease, and advice needs to name only one. */
const MAX_OWNER_SEARCHES = 64;

async function forWorker(
  footprints: readonly Footprint[],
  worker: Worker,
): Promise<Finding | undefined> {
  const { job } = worker;
  for (const { writes: [write] } of footprints) {
    const intrusion = write?.checkout && intrusionInto(worker, write.checkout);
    if (intrusion) {
      return { message: intrusionText(intrusion, job, `write ${excerpt(write.path, 200)}`) };
    }
  }
  const violation = await firstViolation(worker, footprints.flatMap(({ writes }) => writes));
  if (violation) return { message: `${violationText(violation, job)} ${ONLY_THE_ORCHESTRATOR}` };

  for (const { change, top, isPartial } of footprints) {
    if (!isPartial || (top && await isIgnoredInOwnWorktree(worker, top))) continue;
    const shown = excerpt(change.target.shown);
    return {
      message:
        `magus cannot tell all that ${shown} stands for, so it was not checked against your lease "${job.id}". \`magus job verify ${job.id}\` shows what really changed.`,
      weight: "notice",
      once: "unseen",
    };
  }
  return undefined;
}

function remedy(call: Call, identity: Identity | undefined): string {
  if (identity?.status === "expired") return "Ask the orchestrator for more time.";
  const among = bindingOf(call.workspace, call.request.caller)?.among;
  return among
    ? unmatchedText(among)
    : "If you were given a job, run `magus job exec <id>` first; `magus job ls` lists them.";
}

function forCallerWithoutLease(
  paths: readonly string[],
  ledger: Ledger,
  identity: Identity | undefined,
  call: Call,
): Finding | undefined {
  if (paths.length === 0 || (!ledger.hasLiveJobs && identity?.status !== "expired")) return;
  const path = paths.slice(0, MAX_OWNER_SEARCHES).find((path) => ownerOf(ledger, path));
  const owner = path === undefined ? undefined : ownerOf(ledger, path);
  const sentences = [
    identity
      ? notLiveText(identity)
      : "Agents are working under leases here, and this call has none.",
    ...owner ? [`${excerpt(path!, 200)} belongs to ${ownerText(owner)}.`] : [],
    remedy(call, identity),
  ];
  return {
    message: sentences.join(" "),
    weight: "notice",
    once: [identity?.id, identity?.status, owner?.id].join(" "),
  };
}

/** Grades all that a call would write against the ledger. */
export async function writeFinding(call: Call): Promise<Finding | undefined> {
  const { workspace, request } = call;
  const footprints = await footprintsOf(call);
  const ledger = ledgerOf(workspace);
  const identity = identityOf(workspace, request.caller);
  const paths = footprints.flatMap(({ writes }) => writes.map(({ path }) => path));
  const finding = identity?.status === "live"
    ? await forWorker(footprints, { workspace, ledger, job: identity.job })
    : forCallerWithoutLease(paths, ledger, identity, call);
  if (!ledger.fault || paths.length === 0) return finding;
  return {
    message:
      `The lease ledger ${ledger.fault}, so magus could not check this write. \`magus job ls\` says how to recover.`,
    weight: "notice",
    once: "damaged",
  };
}
