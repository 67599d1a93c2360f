import type { Change } from "../../effects/effect.ts";
import { declarationOf } from "../../programs/declaration.ts";
import type { Call } from "../call.ts";
import { isTyped } from "./typed.ts";

/** The changes to one known file's content, by an edit tool or by what the caller typed. */
export function contentChanges(call: Call): (Change & { path: string })[] {
  return call.effectsOf("change").flatMap((change) => {
    const { how, by, target: { path, select } } = change;
    const isContent = how === "edit" || how === "replace" || how === "empty" || how === "copy";
    return isContent && path !== undefined && !select && (!by || isTyped(by))
      ? [{ ...change, path }]
      : [];
  });
}

export function isByHand({ by }: Change): boolean {
  if (!by) return true;
  // In `generate | tee file`, the content is the generator's.
  const writers = by.stdin.kind === "stream" ? by.stdin.stream.writers : [];
  return [by, ...writers].every((writer) => declarationOf(writer).writesGivenText);
}
