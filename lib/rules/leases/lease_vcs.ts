import { heldJob } from "../../leases/identity.ts";
import type { Rule } from "../rule.ts";
import { actingAs, FLEET } from "./examples.ts";

export const leaseVcs: Rule = {
  name: "lease-vcs",
  decision: "deny",
  summary:
    "In a checkout shared with other live leases, a worker staging or committing paths that it does not own, stashing, switching branch, resetting or rebasing. Also a worker that is bound to a worktree changing any other checkout.",
  why:
    "A checkout has one index, one HEAD and one work tree, so these commands take other workers' half-done files with them. A worker with a worktree to itself may run them all there.",
  when: { effects: ["vcs", "discard", "drop"] },
  check(call) {
    const job = heldJob(call.workspace, call.request.caller);
    return job && import("./vcs_finding.ts").then(({ vcsFinding }) => vcsFinding(call, job));
  },
  examples: {
    setup: FLEET,
    catches: [
      actingAs("app", "git add -A"),
      actingAs("app", "git add README.md"),
      actingAs("app", "git commit -am 'Add the cart'"),
      actingAs("app", "git stash"),
      actingAs("app", "git switch main"),
      actingAs("app", "git reset HEAD~1"),
      actingAs("app", "git pull --rebase"),
    ],
    passes: [
      actingAs("app", "git add src && git commit -m 'Add the cart'"),
      actingAs("app", "git commit -m 'Add the cart' -- src/app.ts"),
      actingAs("app", "git stash list"),
      "git switch main",
    ],
  },
};
