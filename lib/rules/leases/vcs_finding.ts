import { excerpt } from "../../base/text.ts";
import type { Discard, Drop, VcsStep } from "../../effects/effect.ts";
import { isSameRepository, locate, worktreeName } from "../../leases/checkout.ts";
import { intrusionInto } from "../../leases/confinement.ts";
import type { Worker } from "../../leases/grade.ts";
import type { Job } from "../../leases/job.ts";
import { ledgerOf } from "../../leases/ledger.ts";
import { gitCommand } from "../../programs/git/command.ts";
import type { Repository } from "../../workspace/repository.ts";
import type { Call } from "../call.ts";
import type { Finding } from "../rule.ts";
import { pathFinding, type SharedCheckout, sharedText } from "./vcs_paths.ts";
import { intrusionText } from "./wording.ts";

const LEAVE_IT = "Leave that to the orchestrator, or ask it for a worktree of your own.";

/** Steps that concern the whole checkout, whatever they name. Each completes "This would ...". */
const WHOLE_CHECKOUT_STEPS: Partial<Record<VcsStep["step"], string>> = {
  pop: "apply a stash",
  apply: "apply a stash",
  switch: "switch branch",
  reset: "reset the branch and the index",
  rebase: "rebase",
};

function stepFinding(
  step: VcsStep,
  shared: SharedCheckout,
): Promise<Finding | undefined> | Finding {
  const { subcommand, args } = gitCommand(step.by);
  const rebases = subcommand === "pull" &&
    args.some(({ text }) => /^(-r|--rebase(=(?!false).*)?|--autostash)$/.test(text));
  const doing = step.step === "stash" && step.whole
    ? "stash every change"
    : WHOLE_CHECKOUT_STEPS[rebases ? "rebase" : step.step];
  if (doing) return { message: `This would ${doing} in ${sharedText(shared)}. ${LEAVE_IT}` };
  if (step.step !== "merge") return pathFinding(step, shared);
  return {
    message: `This may change any file in ${sharedText(shared)}. ${LEAVE_IT}`,
    weight: "notice",
  };
}

/** The checkout of this repository whose files, index or HEAD an effect would change. */
function changedCheckout(
  effect: VcsStep | Discard | Drop,
  { workspace }: Worker,
): Repository | undefined {
  if (effect.kind === "vcs" && effect.step === "keep") return undefined;
  let path = effect.repository?.root;
  if (effect.kind === "drop") path = effect.what === "worktree" ? effect.name : undefined;
  return path === undefined ? undefined : locate(workspace, path)?.checkout;
}

function intrusionFinding(call: Call, worker: Worker): Finding | undefined {
  const effects = [
    ...call.effectsOf("vcs"),
    ...call.effectsOf("discard"),
    ...call.effectsOf("drop"),
  ];
  for (const effect of effects) {
    const checkout = changedCheckout(effect, worker);
    const intrusion = checkout && intrusionInto(worker, checkout);
    if (!intrusion) continue;
    const doing = effect.kind === "drop"
      ? "remove all that is"
      : `run git ${excerpt(gitCommand(effect.by).subcommand ?? "")}`;
    return { message: intrusionText(intrusion, worker.job, doing) };
  }
  return undefined;
}

/** What a worker's git commands would do to other checkouts, and to the others in its own. */
export async function vcsFinding(call: Call, job: Job): Promise<Finding[]> {
  const { workspace } = call;
  const worker = { workspace, ledger: ledgerOf(workspace), job };
  const intrusion = intrusionFinding(call, worker);
  if (intrusion) return [intrusion];
  const findings: Finding[] = [];
  for (const step of call.effectsOf("vcs")) {
    const { repository } = step;
    if (step.step === "keep" || !repository || !isSameRepository(workspace, repository)) continue;
    const worktree = worktreeName(repository);
    const neighbours = worker.ledger.live.filter((other) =>
      other.id !== job.id && other.worktree === worktree
    );
    if (neighbours.length === 0) continue;
    const finding = await stepFinding(step, { ...worker, repository, neighbours });
    if (!finding) continue;
    findings.push(finding);
    if (finding.weight !== "notice") break;
  }
  return findings;
}
