import type { Invocation } from "../../shell/invocation.ts";
import type { Sources } from "../../shell/output.ts";
import type { Word } from "../../shell/word.ts";
import type { Change, Effect, How } from "../effect.ts";
import { targetsOf } from "../targets.ts";

/** Works out what one program does. */
export type Analyser = (invocation: Invocation, sources: Sources) => Effect[];

/** These act on a link itself; any other change goes through to what it names. */
export function followsLinks(how: How): boolean {
  return how !== "delete" && how !== "move";
}

export function changes(
  how: How,
  operands: readonly Word[],
  by: Invocation,
  sources: Sources,
  recursive = false,
): Change[] {
  return operands.flatMap((operand) => targetsOf(operand, by, sources, followsLinks(how)))
    .map((target) => ({ kind: "change", how, target, recursive, by }));
}
