import { excerpt, firstNames, printable } from "../../../base/text.ts";
import { BAGGAGE, baggageNaming } from "../../../leases/baggage.ts";
import { descendsFrom, END_STATES, type Job } from "../../../leases/job.ts";
import { readLedger } from "../../../leases/ledger.ts";
import { endJob, removeJob, startJob } from "../../../leases/lifecycle.ts";
import { takeExecAgent } from "../../../leases/subagents.ts";
import { quote } from "../../../shell/quote.ts";
import { Workspace } from "../../../workspace/workspace.ts";
import type { Command } from "../../command.ts";
import { jobJson, mayWrite, OUTPUT_FLAG, report } from "./output.ts";

export const exec: Command = {
  name: "job exec",
  summary: "Start a job, record its checkpoint, and bind the caller to it",
  operands: "<id>",
  details:
    "It binds the subagent that a hook saw run it, or else this checkout when that is a linked worktree. Otherwise it prints the BAGGAGE line to export before the worker starts, in a form that `eval` takes.",
  flags: [OUTPUT_FLAG],
  examples: ["magus job exec api", 'eval "$(magus job exec api)"'],
  async run(args) {
    const id = args.operands[0]!;
    const workspace = new Workspace(Deno.cwd());
    const agent = takeExecAgent(workspace, id);
    const job = await startJob(workspace, id, agent === undefined);
    const bound = agent ? "agent" : job.binds_worktree ? "marker" : undefined;
    const baggage = baggageNaming(id, workspace.env(BAGGAGE));
    const notes = [
      `Started job "${id}". ${mayWrite(job)}`,
      ...job.criteria ? [`Done when: ${excerpt(job.criteria, 2000)}`] : [],
      bound
        ? `${agent ? "This subagent" : "Every caller in this worktree"} now acts as this job.`
        : "Start the worker with that line in its environment.",
    ];
    // As comments, so that the whole output can be given to `eval`.
    const lines = notes.map((note) => `# ${note}`);
    if (!bound) lines.unshift(printable(`export ${BAGGAGE}=${exportable(baggage)}`));
    report(args, { ...jobJson(job), bound, agent, baggage }, ...lines);
    return 0;
  },
};

/** `quote` guards a leading `name=`, which after `export NAME=` needs no guarding. */
function exportable(value: string): string {
  return /^[\w%+=:,./-]+$/.test(value) ? value : quote([value]);
}

export const exit: Command = {
  name: "job exit",
  summary: "End a job, and free its paths",
  operands: "<id>",
  details: "Its row stays, and its live children keep their leases.",
  flags: [
    { name: "state", value: "state", choices: END_STATES, help: "How it ended" },
    OUTPUT_FLAG,
  ],
  examples: ["magus job exit api --state pass"],
  async run(args) {
    const workspace = new Workspace(Deno.cwd());
    const job = await endJob(workspace, args.operands[0]!, args.value("state") as Job["state"]);
    const { jobs, live } = readLedger(workspace);
    const children = live.filter((other) => descendsFrom(jobs, other, job.id)).map(({ id }) => id);
    const note = children.length > 0 ? ` Still live beneath it: ${firstNames(children)}.` : "";
    report(args, jobJson(job), `Ended job "${job.id}" as ${job.state}.${note}`);
    return 0;
  },
};

export const remove: Command = {
  name: "job rm",
  summary: "Remove a job from the ledger",
  operands: "<id>",
  details: "Its children pass to its parent.",
  flags: [OUTPUT_FLAG],
  examples: ["magus job rm api"],
  async run(args) {
    const job = await removeJob(new Workspace(Deno.cwd()), args.operands[0]!);
    report(args, { ...jobJson(job), live: false, removed: true }, `Removed job "${job.id}".`);
    return 0;
  },
};
