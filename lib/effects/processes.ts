// Which processes a command would end.
import type { Matcher } from "../base/glob.ts";
import { derived, type Input, type Invocation } from "../shell/invocation.ts";
import type { Sources } from "../shell/output.ts";
import type { Run } from "../shell/program.ts";
import { runOf } from "../shell/run.ts";
import { literal } from "../shell/word.ts";
import type { Destroy, Effect, Processes } from "./effect.ts";
import { factsOf } from "./facts.ts";
import { readsOf } from "./reads.ts";
import { patternMatcher, searchOf } from "./search.ts";
import { substitutionsIn, upstreamOf } from "./upstream.ts";
import { matchUse } from "./uses.ts";

/** An awk script that acts on every line, or on all but the heading. */
const ON_EVERY_LINE = /^\s*(NR\s*(>|!=)\s*1\s*)?\{\s*print/;
/** One that acts on the lines which match a pattern, less any that match another. */
const ON_MATCHING_LINES = /^\s*\/([^/]+)\/\s*(&&\s*!\/[^/]+\/\s*)?\{/;

const matchesNothing: Matcher = () => false;

/** The names that a filter lets through; nothing when it lets all through, or all but a few. */
function narrowing(filter: Invocation): Matcher | undefined {
  const search = searchOf(filter);
  if (search) return search.inverts ? undefined : patternMatcher(search) ?? matchesNothing;
  const script = readsOf(filter)?.script[0]?.text;
  if (script === undefined || ON_EVERY_LINE.test(script)) return undefined;
  const pattern = ON_MATCHING_LINES.exec(script)?.[1];
  return (pattern && patternMatcher({ patterns: [literal(pattern)] })) || matchesNothing;
}

function listed(invocation: Invocation): Processes | undefined {
  return factsOf(invocation).listsProcesses?.(runOf(invocation));
}

function processesOn(input: Input, sources: Sources): Processes | undefined {
  const commands = upstreamOf(input, sources);
  const all = commands.map((command) => derived(command, listed)).find(Boolean);
  const takesFew = commands.some((command) => factsOf(command).trimsOutput && !searchOf(command));
  if (!all || takesFew) return undefined;
  const tests = commands.flatMap((command) => narrowing(command) ?? []);
  if (all.kind === "named") tests.push(all.matches);
  if (tests.length === 0) return all;
  if (all.kind === "containers") return undefined;
  return { kind: "named", matches: (name) => tests.every((matches) => matches(name)) };
}

/** The processes whose ids other commands give to this one, when no more than a name picks them. */
export function listedProcesses({ args }: Run<never>, sources: Sources): Processes[] {
  return substitutionsIn(args).flatMap((input) => processesOn(input, sources) ?? []);
}

/** What a run kills or shuts down. A container that ends with the command holds nothing else. */
export function processEffects(run: Run, sources: Sources): Effect[] {
  const { invocation: by } = run;
  if (by.place === "throwaway") return [];
  const { kills, halts = [] } = factsOf(by);
  const halt = matchUse(halts, "stop", run, sources);
  if (halt) return [{ kind: "halt", ...halt }];
  return kills?.(run, sources).map((processes) => ({ kind: "kill", by, processes })) ?? [];
}

/**
 * A fork bomb: a function that calls itself twice, at least once in the background.
 * The shell's reader enters a function once, so only the calls from inside it are invocations.
 */
export function forkBombIn({ line }: Sources): Destroy | undefined {
  const calls = line.invocations.filter(({ args }) => args.length === 0);
  if (!calls.some(({ background }) => background)) return undefined;
  const definitions = line.source.matchAll(
    /(?<![\w:.-])(?:function +([\w:.-]+)|([\w:.-]+) ?\(\))/g,
  );
  const functions = new Set([...definitions].map(([, keyworded, plain]) => keyworded ?? plain));
  const first = new Map<string, Invocation>();
  for (const call of calls) {
    if (!functions.has(call.name.text) || call.redirects.length > 0) continue;
    const earlier = first.get(call.name.text);
    if (earlier && (earlier.background || call.background)) {
      return {
        kind: "destroy",
        by: call,
        what: "start a fork bomb, which takes down all that runs",
      };
    }
    first.set(call.name.text, call);
  }
}
