import type { Action } from "../request.ts";
import { isEveryday } from "../shell/everyday.ts";
import type { Invocation } from "../shell/invocation.ts";
import type { Sources } from "../shell/output.ts";
import type { Effect } from "./effect.ts";
import { fetchedCodeEffects } from "./fetched.ts";
import { fileEffects, writeChanges } from "./files/mod.ts";
import { gitEffects } from "./git/mod.ts";
import { deviceDestruction, infrastructureEffects } from "./infra/mod.ts";
import { otherVcsEffects } from "./other_vcs.ts";
import { SecretFlow } from "./secrets/flow.ts";
import { disclosureOf } from "./secrets/mod.ts";

function programEffects(invocation: Invocation, sources: Sources): Effect[] {
  if (invocation.program === "git") return gitEffects(invocation, sources);
  if (isEveryday(invocation.program)) return [];
  return /^(hg|sl|jj|svn)$/.test(invocation.program)
    ? otherVcsEffects(invocation)
    : infrastructureEffects(invocation, sources);
}

const FAMILIES = [fileEffects, programEffects, fetchedCodeEffects];

/** What an action would do, in the order in which it would do it. */
export function effectsOf(action: Action, sources: Sources): Effect[] {
  if (action.kind === "write") {
    return writeChanges(
      action.writes,
      { cwd: sources.workspace.cwd, place: "here" },
      undefined,
      sources,
    );
  }
  const effects: Effect[] = [];
  const add = (effect: Effect | undefined): unknown => effect && effects.push(effect);
  const secrets = new SecretFlow(sources);
  for (const invocation of sources.line.invocations) {
    sources.workspace.checkDeadline();
    for (const family of FAMILIES) {
      for (const effect of family(invocation, sources)) {
        add(effect);
        if (effect.kind !== "change") continue;
        add(deviceDestruction(effect));
        secrets.noteCopy(effect);
      }
    }
    add(disclosureOf(invocation, secrets));
  }
  return effects;
}
