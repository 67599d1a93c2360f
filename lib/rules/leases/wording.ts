import { counted, excerpt } from "../../base/text.ts";
import type { Trespass } from "../../leases/grade.ts";
import { boundaryText, type Job } from "../../leases/job.ts";

export const ONLY_THE_ORCHESTRATOR =
  "Only the orchestrator can move the boundary: finish the rest, and report what you needed.";

export function ownerText({ id, criteria }: Job): string {
  return `lease "${excerpt(id, 128)}"${criteria ? ` (${excerpt(criteria)})` : ""}`;
}

/** One sentence that names the path and any owner, since a repeated denial keeps only that. */
export function trespassText({ path, why, owner }: Trespass, job: Job, more = 0): string {
  const held = owner ? `belongs to ${ownerText(owner)}, and ` : "";
  const yours = `your lease "${job.id}"`;
  const reason = why === "read-only"
    ? `cannot be written under ${yours}, which is read-only`
    : why === "denied"
    ? `is in the deny paths of ${yours}`
    : `is outside ${yours}, which may write ${boundaryText(job)}`;
  const others = more > 0 ? ` It would also take ${counted(more, "other such path")}.` : "";
  return `${excerpt(path, 200)} ${held}${reason}.${others}`;
}
