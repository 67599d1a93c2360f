import type { For, Select, While } from "unbash";
import { isSettled, runPossibly } from "./branches.ts";
import { type Context, readsPartsOnce, spend } from "./context.ts";
import { expandWords } from "./expand.ts";
import type { Loop } from "./invocation.ts";
import { valuesOf } from "./parameters.ts";
import { runBody } from "./walk.ts";

/** A longer loop is read once, with its variable standing for any of the items. */
const MAX_UNROLLED_CHARACTERS = 16_384;

export function inLoop(
  kind: Loop["kind"],
  node: { pos: number; end: number },
  context: Context,
): Context {
  return {
    ...context,
    loop: { kind, text: context.source.slice(node.pos, node.end), outer: context.loop },
  };
}

export function runFor(node: For | Select, outer: Context): void {
  const { holes } = outer.walk.line;
  const items = node.wordlist
    ? expandWords(node.wordlist, outer).map((word) => holes.asValue(word))
    : valuesOf("@", outer);
  const context = inLoop("for", node, outer);
  const size = node.body.end - node.body.pos;
  const isShort = items.length * size <= MAX_UNROLLED_CHARACTERS && !outer.loop?.outer &&
    !readsPartsOnce(outer);
  const none = isSettled(false, outer) ? [] : [holes.opaque()];
  let values = items.length === 0 ? none : items;
  if (!isShort && items.length > 0) values = [holes.either(items)];
  // zsh's `for key value in ...` comes respelled as `for key,value in ...`.
  const names = node.name.value.split(",");
  for (let first = 0; first < values.length; first += names.length) {
    spend(outer.walk, size + names.length);
    names.forEach((name, offset) => {
      context.scope.assign(name, [isShort ? values[first + offset] ?? "" : values[0]!]);
    });
    runPossibly([node.body], context);
  }
}

export function runWhile(node: While, outer: Context): void {
  const context = inLoop(node.kind, node, outer);
  const { scope, walk: { line: { holes } } } = context;
  const { positional } = scope;
  // A loop that shifts sees each argument in turn as `$1`.
  if (positional && positional.length > 2 && /\bshift\b/.test(context.loop!.text)) {
    const any = holes.either(positional.slice(1));
    scope.positional = positional.map((value, index) => index === 0 ? value : any);
  }
  // A script's option loop does nothing when the script is given no arguments.
  const readsArguments = /\$#|\$\{?1\b|\bgetopts\b/.test(
    outer.source.slice(node.clause.pos, node.clause.end),
  );
  runBody(node.clause, context);
  if (
    positional?.length === 1 && readsArguments && node.kind === "while" && isSettled(false, outer)
  ) return;
  runPossibly([node.body], context);
}
