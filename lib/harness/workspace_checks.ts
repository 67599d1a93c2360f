// What has to be right in a workspace for a call to be judged well, whichever host makes it.

import { attempt } from "../base/errors.ts";
import { ledgerOf } from "../leases/ledger.ts";
import { quote } from "../shell/quote.ts";
import { stateFault } from "../state/store.ts";
import { gitRefusal } from "../git/git.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { checkPolicy } from "./policy_checks.ts";

/** One line of `magus doctor`. A `problem` means that calls go unjudged, or are judged wrongly. */
export interface Check {
  readonly subject: string;
  readonly status: "ok" | "warning" | "problem";
  readonly message: string;
  readonly fix?: string;
}

async function checkGit(workspace: Workspace): Promise<Check[]> {
  const { repository } = workspace;
  const refusal = repository && await gitRefusal(workspace, repository);
  if (!refusal) return [];
  return [{
    subject: "git",
    status: "problem",
    message: `magus cannot see uncommitted work or the committed policy: ${refusal}`,
    fix: `Make \`${quote(["git", "-C", workspace.root, "status"])}\` work for this user.`,
  }];
}

/** Recording fails in silence, so that it never changes a verdict. This is where it shows. */
function checkState(workspace: Workspace): Check {
  const subject = "state";
  const { stateDir } = workspace;
  const folder = workspace.shown(stateDir);
  const isNew = !attempt(() => Deno.lstatSync(stateDir));
  const fault = stateFault(workspace);
  // Where there is no git, a state folder left by the probe would mark a workspace's root.
  if (isNew) {
    attempt(() => Deno.removeSync(`${stateDir}/.gitignore`));
    attempt(() => Deno.removeSync(stateDir));
  }
  if (fault === undefined) {
    const message = isNew ? `nothing recorded yet in ${folder}` : `kept in ${folder}`;
    return { subject, status: "ok", message };
  }
  return {
    subject,
    status: "problem",
    message: `nothing can be recorded: ${fault}`,
    fix: `Make ${folder} a folder that you can write, on a disk with room, or set MAGUS_STATE_DIR.`,
  };
}

function checkLedger(workspace: Workspace): Check[] {
  const ledger = ledgerOf(workspace);
  // A damaged ledger has no jobs, and listing them checks every row.
  if (ledger.jobs.length > 0 || !ledger.fault) return [];
  return [{
    subject: "leases",
    status: "problem",
    message: `the ledger ${ledger.fault}, so no write is graded`,
    fix: "`magus job ls` says how to recover.",
  }];
}

export async function checkWorkspace(workspace: Workspace): Promise<Check[]> {
  const state = checkState(workspace);
  return [
    ...await checkGit(workspace),
    ...await checkPolicy(workspace),
    state,
    ...checkLedger(workspace),
  ];
}
