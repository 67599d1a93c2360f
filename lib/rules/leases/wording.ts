import { counted, excerpt } from "../../base/text.ts";
import type { Intrusion } from "../../leases/confinement.ts";
import type { Violation } from "../../leases/grade.ts";
import { boundaryText, type Job } from "../../leases/job.ts";

export const ONLY_THE_ORCHESTRATOR =
  "Only the orchestrator can move the boundary: finish the rest, and report what you needed.";

export function ownerText({ id, criteria }: Job): string {
  return `lease "${excerpt(id, 128)}"${criteria ? ` (${excerpt(criteria)})` : ""}`;
}

function reasonText(why: Violation["why"], job: Job): string {
  const yours = `your lease "${job.id}"`;
  if (why === "read-only") return `cannot be written under ${yours}, which is read-only`;
  if (why === "denied") return `is in the deny paths of ${yours}`;
  return `is outside ${yours}, which may write ${boundaryText(job)}`;
}

/** One sentence that names the path and any owner, since a repeated denial keeps only that. */
export function violationText({ path, why, owner }: Violation, job: Job, more = 0): string {
  const held = owner ? `belongs to ${ownerText(owner)}, and ` : "";
  const others = more > 0 ? ` It would also take ${counted(more, "other such path")}.` : "";
  return `${excerpt(path, 200)} ${held}${reasonText(why, job)}.${others}`;
}

/** Why a worker may not do something, such as "write a.ts", in another checkout. */
export function intrusionText(intrusion: Intrusion, job: Job, doing: string): string {
  const opening = `This would ${doing} in the checkout ${excerpt(intrusion.checkout.root, 200)}`;
  const why = "home" in intrusion
    ? `and your lease "${job.id}" is bound to the worktree ${excerpt(intrusion.home.root, 200)}`
    : `which is bound to ${ownerText(intrusion.holder)}`;
  return `${opening}, ${why}. Work in your own, and leave the others to the orchestrator.`;
}
