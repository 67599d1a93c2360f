import type { Action } from "../request.ts";
import type { Invocation } from "../shell/invocation.ts";
import type { Sources } from "../shell/output.ts";
import type { Effect } from "./effect.ts";
import { fileEffects, writeChanges } from "./files/mod.ts";
import { gitEffects } from "./git/mod.ts";
import { otherVcsEffects } from "./other_vcs.ts";

function versionControlEffects(invocation: Invocation, sources: Sources): Effect[] {
  if (invocation.program === "git") return gitEffects(invocation, sources);
  return /^(hg|sl|jj|svn)$/.test(invocation.program) ? otherVcsEffects(invocation) : [];
}

const FAMILIES = [fileEffects, versionControlEffects];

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
  for (const invocation of sources.line.invocations) {
    for (const family of FAMILIES) {
      for (const effect of family(invocation, sources)) effects.push(effect);
    }
  }
  return effects;
}
