import { type Context, type Outcome, skipsRepeat } from "./context.ts";
import { quote } from "./quote.ts";
import { runText } from "./run_text.ts";
import { textsOf, type Word } from "./word.ts";

export function callFunction(argv: readonly Word[], context: Context): Outcome | undefined {
  const { scope, walk } = context;
  const definition = scope.definition(argv[0]!.text);
  if (!definition || walk.active.has(definition)) return undefined;
  if (skipsRepeat(definition, context)) return {};
  const { positional } = scope;
  const values = argv.map((word) => walk.line.holes.asValue(word));
  walk.active.add(definition);
  scope.positional = [positional?.[0] ?? "bash", ...values.slice(1)];
  const hidden = new Map<string, readonly string[]>();
  try {
    const { succeeded, leaves } = walk.runFunction(definition, { ...context, hidden });
    // `return` comes back to the caller, and only `exit` does not.
    return { succeeded, leaves: leaves && succeeded?.program === "exit" };
  } finally {
    for (const [name, values] of hidden) scope.assign(name, values);
    scope.positional = positional;
    walk.active.delete(definition);
  }
}

export function callAlias(argv: readonly Word[], context: Context): Outcome | undefined {
  const { aliases } = context.walk;
  const name = argv[0]!.text;
  const alias = aliases.get(name);
  if (alias === undefined) return undefined;
  aliases.delete(name);
  const outcome = runText(`${alias} ${quote(textsOf(argv.slice(1)))}`, context);
  aliases.set(name, alias);
  return outcome;
}
