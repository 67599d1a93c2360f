import { counted, excerpt } from "../../../base/text.ts";
import { intactLedger } from "../../../leases/ledger_update.ts";
import { jobNamed } from "../../../leases/lifecycle.ts";
import { verifyJob } from "../../../leases/verification.ts";
import { Workspace } from "../../../workspace/workspace.ts";
import type { Command } from "../../command.ts";
import { paint, table } from "../../terminal.ts";
import { OUTPUT_FLAG, report } from "./output.ts";

export const verify: Command = {
  name: "job verify",
  summary: "Compare what really changed since a job's checkpoint with its boundary",
  operands: "<id>",
  details:
    "This catches the writes that no hook can see, committed or not. Files that git ignores are left out.\n\nThe exit code is 1 when a change is outside the boundary and no other lease in that checkout explains it.",
  flags: [OUTPUT_FLAG],
  examples: ["magus job verify api"],
  async run(args) {
    const workspace = new Workspace(Deno.cwd());
    const ledger = intactLedger(workspace);
    const result = await verifyJob(workspace, ledger, jobNamed(ledger, args.operands[0]!));
    const { id, ok, inside, explained, stray } = result;
    const rows = [
      ...inside.map((path) => [paint("green", "inside"), path]),
      ...explained.map(({ path, lease }) => [paint("dim", `lease ${lease}`), path]),
      ...stray.map((path) => [paint("red", "stray"), path]),
    ].map(([label, path]) => [label!, excerpt(path!, 4096)]);
    const summary = ok
      ? `Job "${id}" kept to its boundary, with ${counted(inside.length, "changed path")}.`
      : `Job "${id}" has ${counted(stray.length, "stray change")}, which no lease explains.`;
    report(
      args,
      { schema_version: 1, ...result },
      ...rows.length > 0 ? [table(rows)] : [],
      summary,
    );
    return ok ? 0 : 1;
  },
};
