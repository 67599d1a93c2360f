import { parseDuration } from "../../../base/duration.ts";
import { excerpt } from "../../../base/text.ts";
import { boundaryPaths } from "../../../leases/boundary_paths.ts";
import { ID_FORM, isJobId } from "../../../leases/job.ts";
import { editJob, forkJob, type Terms } from "../../../leases/lifecycle.ts";
import { Workspace } from "../../../workspace/workspace.ts";
import { misuse } from "../../arguments.ts";
import type { Arguments, Command, Flag } from "../../command.ts";
import { jobJson, mayWrite, OUTPUT_FLAG, report } from "./output.ts";

const MAX_TIMEOUT_MS = 3650 * 24 * 60 * 60 * 1000;

const TERM_FLAGS: readonly Flag[] = [
  {
    name: "write-paths",
    value: "globs",
    repeats: true,
    help: "What the job may write, from the workspace's root; repeat the flag or use commas",
  },
  {
    name: "deny-paths",
    value: "globs",
    repeats: true,
    help: "What it may not write, even within its write paths",
  },
  { name: "read-only", help: "It may write nothing in the workspace" },
  { name: "timeout", value: "duration", help: "How long from now its lease lasts, such as 30m" },
  { name: "criteria", value: "text", help: "What counts as done" },
];

function deadlineOf(timeout: string, command: Command): string {
  const length = parseDuration(timeout, "timeout");
  if (length === 0 || length > MAX_TIMEOUT_MS) {
    throw misuse(command, "--timeout must be more than zero, and at most ten years");
  }
  return new Date(Date.now() + length).toISOString();
}

/** The terms that the flags give, and no others. */
function termsOf(args: Arguments, workspace: Workspace, command: Command): Terms {
  if (args.has("read-only") && args.has("write-paths")) {
    throw misuse(command, "A job cannot have both --read-only and --write-paths");
  }
  const paths = (flag: string): string[] => boundaryPaths(workspace, flag, args.values(flag));
  return {
    ...args.has("criteria") && { criteria: args.value("criteria") },
    ...args.has("write-paths") && { write_paths: paths("write-paths"), read_only: false },
    ...args.has("deny-paths") && { deny_paths: paths("deny-paths") },
    ...args.has("read-only") && { write_paths: [], read_only: true },
    ...args.has("timeout") && { deadline: deadlineOf(args.value("timeout")!, command) },
  };
}

export const fork: Command = {
  name: "job fork",
  summary: "Declare a job, and lease it the paths that it may write",
  operands: "<id>",
  details:
    "Paths are globs, and an entry covers what is beneath it. An overlap with a live lease is refused, unless that lease is an ancestor. A child stays within its parent's paths and time. With no write paths, a job may write whatever no other lease holds.",
  flags: [
    ...TERM_FLAGS,
    { name: "parent", value: "id", help: "The live job that this one is a part of" },
    OUTPUT_FLAG,
  ],
  examples: [
    "magus job fork api --write-paths src/api,tests/api --timeout 30m",
    "magus job fork review --read-only",
  ],
  async run(args) {
    const id = args.operands[0]!;
    if (!isJobId(id)) throw misuse(fork, `The id is "${excerpt(id, 40)}", and must be ${ID_FORM}`);
    const workspace = new Workspace(Deno.cwd());
    const job = await forkJob(workspace, id, args.value("parent"), termsOf(args, workspace, fork));
    report(args, jobJson(job), `Declared job "${id}". ${mayWrite(job)}`);
    return 0;
  },
};

export const edit: Command = {
  name: "job edit",
  summary: "Move a job's boundary or its deadline",
  operands: "<id>",
  details:
    "Each flag replaces that part of the row, under the same checks as a fork. The worker stays bound, and its checkpoint stays.",
  flags: [...TERM_FLAGS, OUTPUT_FLAG],
  examples: ["magus job edit api --write-paths src/api,package.json --timeout 1h"],
  async run(args) {
    const workspace = new Workspace(Deno.cwd());
    const terms = termsOf(args, workspace, edit);
    if (Object.keys(terms).length === 0) throw misuse(edit, "Give a flag for what should change");
    const job = await editJob(workspace, args.operands[0]!, terms);
    report(args, jobJson(job), `Changed job "${job.id}". ${mayWrite(job)}`);
    return 0;
  },
};
