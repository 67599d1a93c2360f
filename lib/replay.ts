import { attempt, explain, InputError } from "./base/errors.ts";
import { remember } from "./base/memo.ts";
import { isJudged } from "./guard.ts";
import { parseEnvelope, readEnvelope } from "./hosts/envelope.ts";
import { judge } from "./judge.ts";
import { gradedAs } from "./leases/mod.ts";
import { phrase } from "./phrase.ts";
import type { Action, Request } from "./request.ts";
import { eventsBackwards, isTrailEvent, type TrailEvent } from "./state/trail.ts";
import { PASS, refusal, type Verdict } from "./verdict.ts";
import { Workspace } from "./workspace/workspace.ts";

export interface Replayed {
  /** The line of the file, or the event's place on the trail, from 1. */
  readonly line: number;
  readonly input: string;
  readonly verdict: Verdict;
  readonly isUnreadable?: boolean;
}

type Recorded = Pick<Request, "action" | "phase" | "cwd" | "caller">;

/** The call that an event records, with no action when the trail does not hold enough of it. */
export function callFromEvent(
  { kind, input, writes, truncated, cwd, host, transport, session, agent, lease }: TrailEvent,
): Recorded {
  let action: Action = { kind: "none" };
  if (kind === "command" && !truncated) action = { kind: "command", command: input };
  if (kind === "write") action = { kind, writes: writes ?? [{ path: input, how: "edit" }] };
  if (kind === "read") action = { kind, path: input };
  if (kind === "spawn") action = { kind, agentType: input, prompt: "" };
  return { action, cwd, phase: "before", caller: { host, transport, session, agent, lease } };
}

function fromLine(text: string, cwd: string): Recorded {
  const bare: unknown = text.startsWith('"') ? attempt(() => JSON.parse(text)) : undefined;
  const fields = typeof bare === "string" ? { command: bare } : parseEnvelope(text);
  if (isTrailEvent(fields)) return callFromEvent(fields);
  const envelope = readEnvelope(fields, cwd);
  if (envelope.phase === "other" && !envelope.caller.event && !envelope.caller.session) {
    throw new InputError('The line has no "command", and is no host\'s envelope');
  }
  return envelope;
}

function inputOf(action: Action): string {
  if (action.kind === "command") return action.command;
  if (action.kind === "write") return action.writes.map(({ path }) => path).join(" ");
  if (action.kind === "read") return action.path;
  if (action.kind === "search") return action.paths.join(" ");
  if (action.kind === "tool") return action.tool;
  return action.kind === "spawn" ? action.agentType : "";
}

async function* replay(
  calls: Iterable<[line: number, read: () => Recorded]>,
): AsyncGenerator<Replayed> {
  const workspaces = new Map<string, Workspace>();
  const told = new Set<string>();
  for (const [line, read] of calls) {
    try {
      const { action, phase, cwd, caller } = read();
      const input = inputOf(action);
      if (!isJudged({ phase, action })) {
        yield { line, input, verdict: PASS };
        continue;
      }
      const workspace = remember(workspaces, cwd, () => new Workspace(cwd, { lasting: true }));
      const judgement = await judge({
        action,
        phase,
        cwd,
        caller,
        abilities: { rendersAsk: true },
        hooked: false,
      }, workspace);
      // Standing advice is said once to a session, as it would have been; a deny is always whole.
      const isNew = (...topic: string[]): boolean => {
        if (!caller.session || topic[0] === "deny") return true;
        const key = [caller.host, caller.session, caller.agent, ...topic].join("\0");
        const wasTold = told.has(key);
        told.add(key);
        return !wasTold;
      };
      yield {
        line,
        input,
        verdict: {
          ...phrase(judgement, { isNew, isNewInCall: () => true }),
          ...gradedAs(judgement.call),
        },
      };
    } catch (error) {
      yield { line, input: "", verdict: refusal(explain(error)), isUnreadable: true };
    }
  }
}

/** Judges each line of a JSON Lines text. `cwd` stands in for a line that names no folder. */
export function replayLines(text: string, cwd: string): AsyncGenerator<Replayed> {
  const lines = text.split("\n").map((line) => line.trim());
  return replay(
    lines.flatMap((line, index): [number, () => Recorded][] =>
      line === "" ? [] : [[index + 1, () => fromLine(line, cwd)]]
    ),
  );
}

/** Judges the trail's commands, writes and spawns again, oldest first. */
export function replayTrail(cwd: string): AsyncGenerator<Replayed> {
  const events = [...eventsBackwards(new Workspace(cwd))].reverse().filter(({ kind }) =>
    /^(command|write|spawn)$/.test(kind)
  );
  return replay(events.map((event, index) => [index + 1, () => callFromEvent(event)]));
}
