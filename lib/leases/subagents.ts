// Matches subagents with the leases that their prompts name.
// Hooks write these records, and so each is a file of its own that needs no lock.

import { digest } from "../base/digest.ts";
import { attempt } from "../base/errors.ts";
import { isNumber, isString, listOf, objectWith, optional } from "../base/shape.ts";
import { firstNames } from "../base/text.ts";
import type { Caller } from "../request.ts";
import { isFirst, isMarked } from "../state/markers.ts";
import { dropOlderThan, readRecord, removeState, writeRecord } from "../state/store.ts";
import { eventsBackwards } from "../state/trail.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { ledgerOf } from "./ledger.ts";
import { dropOldSpawns, useUpSpawn, waitingSpawns } from "./spawns.ts";

/** What is known of one subagent. With neither field, it has no lease. */
export interface Binding {
  readonly lease?: string;
  /** Its spawn could not be told from others, which name these leases. */
  readonly among?: readonly string[];
}

/** A hook saw this subagent about to run `magus job exec`. */
interface Exec {
  readonly agent: string;
  readonly at: number;
}

const isBinding = objectWith<Binding>({
  lease: optional(isString),
  among: optional(listOf(isString)),
});
const isExec = objectWith<Exec>({ agent: isString, at: isNumber });

const BINDINGS_FOLDER = "leases/agents";
const EXECS_FOLDER = "leases/execs";

const SETTLED = "subagent-settled";

const BINDING_KEPT_MS = 30 * 24 * 60 * 60 * 1000;

/** A hook sees a command before it runs, and a person may have to approve it in between. */
const EXEC_WAIT_MS = 10 * 60 * 1000;

function bindingName(agent: string): string {
  return `${BINDINGS_FOLDER}/${digest(agent)}`;
}

function firstHeardFrom(workspace: Workspace, agent: string): string | undefined {
  let time: string | undefined;
  for (const event of eventsBackwards(workspace, agent)) {
    if (event.agent === agent) time = event.time;
  }
  return time;
}

/** A child's own spawn is always among those waiting, so if they all agree, that is its lease. */
function deduce(workspace: Workspace, child: Caller, agent: string): Binding | undefined {
  const waiting = waitingSpawns(workspace, child);
  if (waiting.length === 0 || isMarked(workspace, SETTLED, agent)) return undefined;
  // A subagent that was at work before a spawn is not that spawn's child.
  const since = firstHeardFrom(workspace, agent);
  const leases = new Set(
    waiting.flatMap(({ lease, time }) => since !== undefined && since < time ? [] : [lease]),
  );
  if (leases.size > 1) return { among: [...leases].flatMap((lease) => lease ?? []).sort() };
  return leases.size === 1 ? { lease: [...leases][0] } : undefined;
}

function storedBinding(workspace: Workspace, agent: string): Binding | undefined {
  const record = workspace.memo(`bound:${agent}`, () => readRecord(workspace, bindingName(agent)));
  return isBinding(record) ? record : undefined;
}

/** What is known of the calling subagent, or can be deduced. It records nothing. */
export function bindingOf(workspace: Workspace, caller: Caller): Binding | undefined {
  const { agent } = caller;
  if (!agent || !ledgerOf(workspace).hasOpenJobs) return undefined;
  return storedBinding(workspace, agent) ??
    workspace.memo(`deduced:${agent}`, () => deduce(workspace, caller, agent));
}

/** Records a subagent's lease. The first time, it uses up one spawn that named the same. */
function bindSubagent(workspace: Workspace, child: Caller, lease: string | undefined): void {
  writeRecord(workspace, bindingName(child.agent!), { lease });
  if (isFirst(workspace, SETTLED, child.agent!)) useUpSpawn(workspace, child, lease);
}

/** Keeps what `bindingOf` deduced, since the spawns that it rests on come and go. */
export function noteSubagent(workspace: Workspace, child: Caller): void {
  if (storedBinding(workspace, child.agent!)) return;
  const binding = bindingOf(workspace, child);
  if (binding && !binding.among) return bindSubagent(workspace, child, binding.lease);
  // The spawn's result may be naming this child right now, and that record must stand.
  attempt(() =>
    writeRecord(workspace, bindingName(child.agent!), binding ?? {}, { createNew: true })
  );
}

/** Notes a subagent that starts before any job is open, and so is no later spawn's child. */
export function noteEarlySubagent(workspace: Workspace, agent: string): void {
  isFirst(workspace, SETTLED, agent);
}

/** The spawn's result has named its child. One that has since taken a job keeps that. */
export function noteChild(workspace: Workspace, child: Caller, lease: string | undefined): void {
  if (!storedBinding(workspace, child.agent!)?.lease) bindSubagent(workspace, child, lease);
}

/** Binds a subagent that is about to run `magus job exec`, and leaves word for that command. */
export function noteExec(workspace: Workspace, child: Caller, id: string): void {
  bindSubagent(workspace, child, id);
  writeRecord(workspace, `${EXECS_FOLDER}/${digest(id)}`, { agent: child.agent, at: Date.now() });
}

/** The subagent that a hook has just seen run `magus job exec <id>`. It is given once. */
export function takeExecAgent(workspace: Workspace, id: string): string | undefined {
  const name = `${EXECS_FOLDER}/${digest(id)}`;
  const note = readRecord(workspace, name);
  removeState(workspace, name);
  return isExec(note) && Date.now() - note.at < EXEC_WAIT_MS ? note.agent : undefined;
}

export function dropOldSubagents(workspace: Workspace): void {
  dropOldSpawns(workspace);
  dropOlderThan(workspace, EXECS_FOLDER, EXEC_WAIT_MS);
  dropOlderThan(workspace, BINDINGS_FOLDER, BINDING_KEPT_MS);
}

/** What a child is told when its spawn was one of several. */
export function unmatchedText(among: readonly string[]): string {
  return `Several subagents were spawned at once, and magus cannot tell which lease is yours (${
    firstNames(among)
  }). If your prompt opens with \`lease: <id>\`, run \`magus job exec <id>\` before you write anything.`;
}
