import { parse } from "unbash";
import { type Context, nested, type Outcome, spend } from "./context.ts";
import { HOLE_MARK } from "./word.ts";

/** Runs shell text in the context's own scope, as `eval` does. */
export function runText(source: string, context: Context): Outcome {
  spend(context.walk, source.length);
  // An unknown part could be the very quote or keyword that the text seems to lack.
  const strict = context.strict && !source.includes(HOLE_MARK);
  return context.walk.runScript(parse(source), nested(context, { source, strict }));
}

/** Runs shell text to the end of its shell, traps included. */
export function runShell(source: string, context: Context): Outcome {
  const { succeeded } = runText(source, context);
  // An action may set a trap of its own, which the loop then reaches.
  for (const trap of context.scope.traps) trap();
  return { succeeded };
}
