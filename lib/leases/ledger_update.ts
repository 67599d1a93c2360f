import { InputError, messageOf } from "../base/errors.ts";
import { quote } from "../shell/quote.ts";
import { replaceStateDurably, statePath, withStateLock } from "../state/store.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { dropBaseline } from "./baseline.ts";
import type { Job } from "./job.ts";
import { type Ledger, LEDGER_FILE, ledgerText, readLedger } from "./ledger.ts";

/** Every write is graded against the whole file, so ended jobs do not stay in it for ever. */
const ENDED_KEPT_MS = 14 * 24 * 60 * 60 * 1000;

/** The ledger, or an error that says how to get one back. */
export function intactLedger(workspace: Workspace): Ledger {
  const ledger = readLedger(workspace);
  // Asking for the jobs has every row checked.
  if (ledger.jobs.length > 0 || !ledger.fault) return ledger;
  const path = statePath(workspace, LEDGER_FILE);
  throw new InputError(
    `The ledger ${path} ${ledger.fault}, and was left as it is. To recover, repair it (it holds one job to a line), or move it aside and fork the live jobs again:\n  ${
      quote(["mv", path, `${path}.damaged`])
    }`,
  );
}

function withoutOldJobs(jobs: readonly Job[]): Job[] {
  const earliest = new Date(Date.now() - ENDED_KEPT_MS).toISOString();
  const parents = new Set(jobs.map(({ parent }) => parent));
  return jobs.filter(({ id, ended }) => !ended || ended > earliest || parents.has(id));
}

/** Replaces the jobs with what `change` makes of them, while no other process can. */
export async function updateLedger(
  workspace: Workspace,
  change: (ledger: Ledger) => readonly Job[],
): Promise<readonly Job[]> {
  try {
    return await withStateLock(workspace, "ledger.lock", () => {
      const ledger = intactLedger(workspace);
      const jobs = withoutOldJobs(change(ledger));
      replaceStateDurably(workspace, LEDGER_FILE, ledgerText(jobs));
      const kept = new Set(jobs.map(({ id }) => id));
      for (const { id } of ledger.jobs) if (!kept.has(id)) dropBaseline(workspace, id);
      return jobs;
    });
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `The ledger in ${workspace.stateDir} was not changed: ${
        messageOf(error)
      }. Inside a sandbox, that folder has to be writable: see \`magus doctor\`.`,
    );
  }
}
