import { excerpt } from "../../base/text.ts";
import { HOSTS } from "../../hosts/mod.ts";
import { BAGGAGE, leaseInBaggage } from "../../leases/baggage.ts";
import { identityFor, identityOf, notLiveText } from "../../leases/identity.ts";
import { descendsFrom, findJob, type Job } from "../../leases/job.ts";
import { type JobCommand, jobCommandsOf } from "../../leases/job_commands.ts";
import { ledgerOf } from "../../leases/ledger.ts";
import { leaseInPrompt } from "../../leases/spawns.ts";
import { exported, type Invocation } from "../../shell/invocation.ts";
import { standalone } from "../../shell/quote.ts";
import { HOLES, literal } from "../../shell/word.ts";
import type { Call } from "../call.ts";
import type { Finding } from "../rule.ts";
import { ONLY_THE_ORCHESTRATOR } from "./wording.ts";

/** Whether an id is the worker's own, or that of a job beneath it. */
type IsOurs = (id: string | undefined) => boolean;

/** An empty environment loses the lease only for a program that would have used it. */
function readsLease(program: string): boolean {
  return program === "magus" || HOSTS.some(({ programs }) => programs.includes(program));
}

const VERB_WORDING = new Map([["exec", "take"], ["exit", "end"], ["rm", "remove"], [
  "edit",
  "change",
]]);

function refusal(job: Job, doing: string, next?: string): Finding {
  return {
    message: `You act as lease "${job.id}", and this would ${doing}. ${ONLY_THE_ORCHESTRATOR}`,
    next: next === undefined ? undefined : [next],
  };
}

function commandFinding(
  { by, verb, id, parent }: JobCommand,
  job: Job,
  isOurs: IsOurs,
  cwd: string,
): Finding | undefined {
  if (id === job.id) {
    if (verb === "rm") return refusal(job, "remove it", `magus job exit ${job.id}`);
    return verb === "edit" || verb === "fork" ? refusal(job, "change its own row") : undefined;
  }
  if (verb === "fork" && !isOurs(parent)) {
    const asChild = { ...by, args: [...by.args, ...["--parent", job.id].map(literal)] };
    const next = parent === undefined ? standalone(asChild, cwd) : undefined;
    return refusal(job, "declare a job that is not its child", next);
  }
  const doing = VERB_WORDING.get(verb);
  if (!doing || isOurs(id)) return undefined;
  const other = id === undefined ? "a job that magus cannot name" : `job "${excerpt(id, 128)}"`;
  return refusal(job, `${doing} ${other}, which is not its own or a child's`);
}

/** Each value that an invocation gives `BAGGAGE`, with "" for none at all. */
function baggageSetBy(invocation: Invocation): string[] {
  const { program, args } = invocation;
  const texts = args.map(({ text }) => text);
  const unsets = program === "unset" || (program === "export" && texts.includes("-n"));
  if (unsets && texts.includes(BAGGAGE)) return [""];
  if (program === "export" || program === "declare" || program === "typeset") {
    return texts.filter((text) => text.startsWith(`${BAGGAGE}=`))
      .map((text) => text.slice(BAGGAGE.length + 1));
  }
  const setting = exported(invocation, BAGGAGE);
  return !setting || (setting.name === "*" && !readsLease(program)) ? [] : [setting.value ?? ""];
}

function dropsIdentity({ line }: Call, job: Job, isOurs: IsOurs): boolean {
  const inherited = (hole: string): string => {
    const origin = line.holes.originOf(hole);
    return origin.kind === "variable" && origin.name === BAGGAGE ? `magus.lease=${job.id}` : hole;
  };
  return line.invocations.some((invocation) =>
    invocation.place === "here" &&
    baggageSetBy(invocation).some((value) =>
      !isOurs(leaseInBaggage(value.replace(HOLES, inherited)))
    )
  );
}

function workerFinding(call: Call, job: Job, spawned: string | undefined): Finding | undefined {
  const ledger = ledgerOf(call.workspace);
  const forked = new Set<string | undefined>([job.id]);
  const isOurs: IsOurs = (id) => {
    if (forked.has(id)) return true;
    const other = findJob(ledger.jobs, id);
    return other !== undefined && descendsFrom(ledger.jobs, other, job.id);
  };
  if (spawned !== undefined && !isOurs(spawned)) {
    const doing = `start a subagent under "${excerpt(spawned, 128)}", which is not its child`;
    return refusal(job, doing);
  }
  for (const command of jobCommandsOf(call)) {
    const finding = commandFinding(command, job, isOurs, call.workspace.cwd);
    if (finding) return finding;
    const { verb, id } = command;
    if (verb === "fork" && id !== undefined && !findJob(ledger.live, id)) forked.add(id);
  }
  return dropsIdentity(call, job, isOurs)
    ? refusal(job, `drop or replace the lease in $${BAGGAGE}`)
    : undefined;
}

/** What a call would do to the caller's lease, or to another's. */
export function rebindFinding(call: Call): Finding | undefined {
  const { workspace, request: { action, caller } } = call;
  const spawned = action.kind === "spawn" ? leaseInPrompt(workspace, action.prompt) : undefined;
  const identity = identityOf(workspace, caller);
  if (identity?.status === "live") return workerFinding(call, identity.job, spawned);
  if (identity?.status === "expired" && workerFinding(call, identity.job, spawned)) {
    return { message: `${notLiveText(identity)} ${ONLY_THE_ORCHESTRATOR}`, weight: "notice" };
  }
  if (spawned === undefined || !ledgerOf(workspace).hasOpenJobs) return undefined;
  const child = identityFor(ledgerOf(workspace), { id: spawned, from: "agent" });
  if (child.status === "live") return undefined;
  return {
    message: `${
      notLiveText(child)
    } The subagent will have no boundary. Declare its job with \`magus job fork\` before the spawn.`,
    weight: "notice",
  };
}
