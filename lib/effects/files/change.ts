import type { Invocation } from "../../shell/invocation.ts";
import type { Sources } from "../../shell/output.ts";
import { literal, shown, type Word } from "../../shell/word.ts";
import type { Change, Effect, How } from "../effect.ts";
import { targetsOf } from "../targets.ts";

/** Works out what one program does. */
export type Analyser = (invocation: Invocation, sources: Sources) => Effect[];

/** These act on a link itself; any other change goes through to what it names. */
export function followsLinks(how: How): boolean {
  return how !== "delete" && how !== "move";
}

/**
 * `out/$name` as the one path that it looks like. A delete is judged by all that it might match,
 * but a write is far more likely to make a new file than to hit any given one.
 */
export function asNewName(word: Word): Word {
  const isPatterned = word.glob ||
    word.origins.some(({ kind }) => kind === "match" || kind === "choice");
  return word.known || isPatterned || /^(\.\/)?\ufdd0/.test(word.text)
    ? word
    : literal(shown(word));
}

export function changes(
  how: How,
  operands: readonly Word[],
  by: Invocation,
  sources: Sources,
  recursive = false,
): Change[] {
  const destroys = how === "delete" || how === "empty" || how === "revert";
  return operands.flatMap((operand) =>
    targetsOf(destroys ? operand : asNewName(operand), by, sources, followsLinks(how))
  )
    .map((target) => ({ kind: "change", how, target, recursive, by }));
}
