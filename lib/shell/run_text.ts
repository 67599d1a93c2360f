import { parse } from "unbash";
import { type Context, nested, type Outcome, spend } from "./context.ts";
import { checkBeforeParsing } from "./size.ts";
import { HOLE_MARK } from "./word.ts";
import { type Parsed, parseZsh } from "./zsh/mod.ts";

/** Runs shell text in the context's own scope, as `eval` does. */
export function runText(text: string, context: Context): Outcome {
  spend(context.walk, text.length);
  checkBeforeParsing(text);
  // An unknown part could be the very quote or keyword that the text seems to lack.
  const isCertain = context.strict && !text.includes(HOLE_MARK);
  const { script, source, unread }: Parsed = context.scope.isZsh
    ? parseZsh(text, context)
    : { script: parse(text), source: text };
  if (unread && isCertain) context.walk.line.faults.push(unread);
  const strict = isCertain && !unread;
  return context.walk.runScript(script, nested(context, { source, strict }));
}

/** Runs shell text to the end of its shell, traps included. */
export function runShell(source: string, context: Context): Outcome {
  const { succeeded } = runText(source, context);
  // An action may set a trap of its own, which the loop then reaches.
  for (const trap of context.scope.traps) trap();
  return { succeeded };
}

export function runZsh(source: string, context: Context): Outcome {
  context.scope.isZsh = true;
  context.scope.splitsVariables = false;
  return runShell(source, context);
}
