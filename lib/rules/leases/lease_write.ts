import { ledgerOf } from "../../leases/ledger.ts";
import { isUndo } from "../../programs/magus.ts";
import type { Rule } from "../rule.ts";
import { actingAs, FLEET } from "./examples.ts";

export const leaseWrite: Rule = {
  name: "lease-write",
  decision: "deny",
  summary:
    "A worker's write outside its lease or its worktree. A caller with no valid lease is only advised.",
  why:
    "Agents that share a repository overwrite one another's files. A lease says which paths are whose, and only the orchestrator can move it. In a worktree of its own, a worker may also write the ignored files and lock files that no other lease holds. A `magus undo` is graded by the files that it would bring back. With no live lease, nothing is graded.",
  when: { effects: ["change"], programs: ["magus"] },
  async check(call) {
    const { hasOpenJobs, fault } = ledgerOf(call.workspace);
    if (!hasOpenJobs && !fault) return;
    const graded = call.line.invocations.some(isUndo)
      ? await (await import("./undo_writes.ts")).withUndoWrites(call)
      : call;
    return (await import("./write_finding.ts")).writeFinding(graded);
  },
  examples: {
    setup: FLEET,
    catches: [
      actingAs("app", "README.md", "--path"),
      actingAs("app", "src/gen/api.ts", "--path"),
      actingAs("app", "echo done >>README.md"),
      actingAs("app", "cp src/app.ts docs/app.ts"),
      actingAs("app", "prettier --write ."),
      actingAs("review", "touch src/notes.md"),
      "echo done >>README.md",
    ],
    passes: [
      actingAs("app", "src/new.ts", "--path"),
      actingAs("app", "prettier --write src"),
      actingAs("docs", "mkdir -p docs/guides"),
      actingAs("review", "git diff >/tmp/review.diff"),
    ],
  },
};
