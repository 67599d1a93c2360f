import { roughDuration } from "../../../base/duration.ts";
import { remember } from "../../../base/memo.ts";
import { counted, excerpt } from "../../../base/text.ts";
import { isLive, isOpen, type Job } from "../../../leases/job.ts";
import { intactLedger } from "../../../leases/ledger_update.ts";
import { jobNamed } from "../../../leases/lifecycle.ts";
import { Workspace } from "../../../workspace/workspace.ts";
import type { Command } from "../../command.ts";
import { type Colour, paint, print, printError, printJson, table } from "../../terminal.ts";
import { jobJson, OUTPUT_FLAG, pathList, report } from "./output.ts";

const STATE_COLOURS: Record<string, Colour> = { running: "cyan", pass: "green", fail: "red" };

function stateText(job: Job, now: string): string {
  if (isOpen(job) && !isLive(job, now)) return paint("yellow", "expired");
  return paint(STATE_COLOURS[job.state] ?? "dim", job.state);
}

function between(from: string, to: string): string {
  return roughDuration(Date.parse(to) - Date.parse(from));
}

function timeLeft(job: Job, now: string): string | undefined {
  return job.deadline && isLive(job, now) ? between(now, job.deadline) : undefined;
}

function pathsText({ read_only, write_paths, deny_paths }: Job): string {
  if (read_only) return "(read-only)";
  const denied = deny_paths.length > 0 ? ` (not ${pathList(deny_paths)})` : "";
  return (pathList(write_paths) || "(any that are free)") + denied;
}

/** Each job after its parent, with the lines that lead to it. */
function asTree(jobs: readonly Job[]): { job: Job; branch: string }[] {
  const seen = new Set<string | undefined>();
  const children = new Map<string | undefined, Job[]>();
  for (const job of jobs) {
    // Only a parent that stands earlier counts, so no edit of the file can hide a row in a loop.
    remember(children, seen.has(job.parent) ? job.parent : undefined, () => []).push(job);
    seen.add(job.id);
  }
  const below = (id: string, indent: string): { job: Job; branch: string }[] =>
    (children.get(id) ?? []).flatMap((job, index, { length }) => {
      const [fork, stem] = index === length - 1 ? ["└─ ", "   "] : ["├─ ", "│  "];
      return [{ job, branch: indent + fork }, ...below(job.id, indent + stem)];
    });
  return (children.get(undefined) ?? []).flatMap((
    job,
  ) => [{ job, branch: "" }, ...below(job.id, "")]);
}

export const list: Command = {
  name: "job ls",
  summary: "List the jobs as a tree, with state, age, time left and paths",
  flags: [OUTPUT_FLAG],
  examples: ["magus job ls", "magus job ls -o json"],
  run(args) {
    const { jobs, now } = intactLedger(new Workspace(Deno.cwd()));
    const tree = asTree(jobs);
    const rows = tree.map(({ job, branch }) => [
      branch + excerpt(job.id, 128),
      stateText(job, now),
      between(job.created, now),
      timeLeft(job, now) ?? "-",
      pathsText(job),
    ]);
    if (args.value("output") === "json") printJson(tree.map(({ job }) => jobJson(job)));
    else if (rows.length === 0) printError("No jobs. `magus job fork` declares one.");
    else print(table([["JOB", "STATE", "AGE", "LEFT", "PATHS"], ...rows]));
    return 0;
  },
};

function checkpointText({ checkpoint }: Job): string | undefined {
  if (!checkpoint) return undefined;
  const { branch = "HEAD", revision = "no commit", uncommitted } = checkpoint;
  return `${branch} at ${revision.slice(0, 12)}, ${counted(uncommitted, "uncommitted path")}`;
}

export const show: Command = {
  name: "job show",
  summary: "Show one job",
  operands: "<id>",
  flags: [OUTPUT_FLAG],
  examples: ["magus job show api"],
  run(args) {
    const ledger = intactLedger(new Workspace(Deno.cwd()));
    const job = jobNamed(ledger, args.operands[0]!);
    const left = timeLeft(job, ledger.now);
    const facts = Object.entries({
      parent: job.parent,
      criteria: job.criteria,
      paths: pathsText(job),
      created: job.created,
      started: job.started,
      ended: job.ended,
      deadline: left ? `${job.deadline} (${left} left)` : job.deadline,
      checkpoint: checkpointText(job),
      worktree: job.binds_worktree ? `${job.worktree} (bound)` : job.worktree,
    }).flatMap(([name, value]) => value ? [[name, excerpt(String(value), 8000)]] : []);
    const rows = [["job", excerpt(job.id, 128)], ["state", stateText(job, ledger.now)], ...facts];
    report(args, jobJson(job), table(rows));
    return 0;
  },
};
