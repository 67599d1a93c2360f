// The program that runs inside the namespace: a Job on stdin, an Outcome on stdout.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { openSync } from "node:fs";
import { join } from "node:path";
import { Conversation, type Transcript } from "./conversation.ts";
import { serveModel } from "./mock_model.ts";
import type { Surroundings } from "./namespace.ts";
import type { Plan } from "./plan.ts";
import { type WireName, WIRES } from "./wires/mod.ts";

export interface Job extends Surroundings {
  program: string;
  args: string[];
  wire: WireName;
  plan: Plan;
  awaitSubagents: boolean;
  logFolder: string;
}

export interface Outcome extends Transcript {
  /** Null when a signal ended the host. */
  exitCode: number | null;
  timedOut: boolean;
  stdout: string;
  stderr: string;
}

const job: Job = await new Response(Deno.stdin.readable).json();
const conversation = new Conversation(job.plan);
serveModel(WIRES[job.wire], conversation, job.awaitSubagents);

// Files, because a pipe stays open for as long as any of the host's children lives.
const stdout = join(job.logFolder, "stdout");
const stderr = join(job.logFolder, "stderr");
const host = spawn(job.program, job.args, {
  cwd: job.cwd,
  env: { ...job.env, PWD: job.cwd },
  stdio: ["ignore", openSync(stdout, "w"), openSync(stderr, "w")],
});
setTimeout(() => host.kill("SIGKILL"), job.timeLimitMs);
const [exitCode] = await once(host, "exit");

const outcome: Outcome = {
  ...conversation.transcript,
  exitCode,
  timedOut: host.killed,
  stdout: await Deno.readTextFile(stdout),
  stderr: await Deno.readTextFile(stderr),
};
await new Blob([JSON.stringify(outcome)]).stream().pipeTo(Deno.stdout.writable);
Deno.exit();
