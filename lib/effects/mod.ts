import type { Action } from "../request.ts";
import type { Invocation } from "../shell/invocation.ts";
import type { Sources } from "../shell/output.ts";
import { runOf } from "../shell/run.ts";
import { changes, operandChanges, outputChanges, writeChanges } from "./changes.ts";
import { destructionOf, deviceDestruction } from "./destruction.ts";
import type { Effect } from "./effect.ts";
import { factsOf } from "./facts.ts";
import { downloadOf, fetchedCodeEffects } from "./fetched.ts";
import { formatterChanges } from "./formatting.ts";
import { redirectChanges } from "./overwrite.ts";
import { forkBombIn, processEffects } from "./processes.ts";
import { publicationOf } from "./publishing.ts";
import { queryDestruction } from "./queries.ts";
import { httpDestruction } from "./requests.ts";
import { SecretFlow } from "./secrets/flow.ts";
import { disclosureOf } from "./secrets/mod.ts";

/** What an invocation does, by its redirections and by what its program declares. */
function invocationEffects(invocation: Invocation, sources: Sources): Effect[] {
  const run = runOf(invocation);
  const facts = factsOf(invocation);
  const parts = [
    redirectChanges(invocation, sources),
    facts.changes && operandChanges(facts.changes, run, sources),
    facts.outputs && outputChanges(facts.outputs, run, sources),
    facts.formats && formatterChanges(facts.formats, run, sources),
    facts.downloads && changes("replace", downloadOf(invocation)!.files, invocation, sources),
    facts.downloads && httpDestruction(downloadOf(invocation)!.urls, invocation, sources),
    facts.queries && queryDestruction(facts.queries, run, sources),
    facts.destroys && destructionOf(facts.destroys, run, sources),
    facts.publishes && publicationOf(facts.publishes, run, sources),
    (facts.kills ?? facts.halts) && processEffects(run, sources),
    facts.effects?.(run, sources),
    fetchedCodeEffects(invocation, sources),
  ];
  return parts.flatMap((effects): Effect[] => effects ?? []);
}

/** What an action would do, in the order in which it would do it. */
export function effectsOf(action: Action, sources: Sources): Effect[] {
  if (action.kind === "write") {
    const where = { cwd: sources.workspace.cwd, place: "here" } as const;
    return writeChanges(action.writes, where, undefined, sources);
  }
  const effects: Effect[] = [];
  const add = (effect: Effect | undefined): unknown => effect && effects.push(effect);
  const secrets = new SecretFlow(sources);
  for (const invocation of sources.line.invocations) {
    sources.workspace.checkDeadline();
    for (const effect of invocationEffects(invocation, sources)) {
      add(effect);
      if (effect.kind !== "change") continue;
      add(deviceDestruction(effect));
      secrets.noteChange(effect);
    }
    add(disclosureOf(invocation, secrets));
  }
  add(forkBombIn(sources));
  return effects;
}
