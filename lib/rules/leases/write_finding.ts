import { excerpt } from "../../base/text.ts";
import { ownerOf, trespassOf } from "../../leases/grade.ts";
import { type Identity, identityOf, lapseText } from "../../leases/identity.ts";
import type { Job } from "../../leases/job.ts";
import { type Ledger, ledgerOf } from "../../leases/ledger.ts";
import { bindingOf, unmatchedText } from "../../leases/subagents.ts";
import { type Reach, reachOf } from "../../leases/writes.ts";
import type { Call } from "../call.ts";
import type { Finding } from "../rule.ts";
import { ONLY_THE_ORCHESTRATOR, ownerText, trespassText } from "./wording.ts";

/** Finding an owner means reading every lease, and advice needs to name only one. */
const MAX_OWNER_SEARCHES = 64;

function forWorker(reaches: readonly Reach[], ledger: Ledger, job: Job): Finding | undefined {
  for (const write of reaches.flatMap(({ writes }) => writes)) {
    const trespass = trespassOf(ledger, job, write);
    if (trespass) return { message: `${trespassText(trespass, job)} ${ONLY_THE_ORCHESTRATOR}` };
  }
  const unseen = reaches.find(({ isPartial }) => isPartial)?.change.target.shown;
  if (unseen === undefined) return undefined;
  return {
    message: `magus cannot tell all that ${
      excerpt(unseen)
    } stands for, so it was not checked against your lease "${job.id}". \`magus job verify ${job.id}\` shows what really changed.`,
    weight: "notice",
    once: "unseen",
  };
}

function remedy(call: Call, identity: Identity | undefined): string {
  if (identity?.standing === "expired") return "Ask the orchestrator for more time.";
  const among = bindingOf(call.workspace, call.request.caller)?.among;
  return among
    ? unmatchedText(among)
    : "If you were given a job, run `magus job exec <id>` first; `magus job ls` lists them.";
}

function forStranger(
  paths: readonly string[],
  ledger: Ledger,
  identity: Identity | undefined,
  call: Call,
): Finding | undefined {
  if (paths.length === 0 || (!ledger.hasLiveJobs && identity?.standing !== "expired")) return;
  let owner: Job | undefined;
  const path = paths.slice(0, MAX_OWNER_SEARCHES).find((path) => owner = ownerOf(ledger, path));
  const sentences = [
    identity
      ? lapseText(identity)
      : "Agents are working under leases here, and this call has none.",
    ...owner ? [`${excerpt(path!, 200)} belongs to ${ownerText(owner)}.`] : [],
    remedy(call, identity),
  ];
  return {
    message: sentences.join(" "),
    weight: "notice",
    once: [identity?.id, identity?.standing, owner?.id].join(" "),
  };
}

/** Grades all that a call would write against the ledger. */
export async function writeFinding(call: Call): Promise<Finding | undefined> {
  const { workspace, request } = call;
  const reaches: Reach[] = [];
  for (const change of call.effectsOf("change")) reaches.push(await reachOf(change, call));
  const ledger = ledgerOf(workspace);
  const identity = identityOf(workspace, request.caller);
  const paths = reaches.flatMap(({ writes }) => writes.map(({ path }) => path));
  const finding = identity?.standing === "live"
    ? forWorker(reaches, ledger, identity.job!)
    : forStranger(paths, ledger, identity, call);
  if (!ledger.fault || paths.length === 0) return finding;
  return {
    message:
      `The lease ledger ${ledger.fault}, so magus could not check this write. \`magus job ls\` says how to recover.`,
    weight: "notice",
    once: "damaged",
  };
}
