import type { FileWrite } from "../request.ts";
import type { Invocation } from "../shell/invocation.ts";
import type { When } from "../shell/options.ts";
import type { Sources } from "../shell/output.ts";
import type { Run } from "../shell/program.ts";
import { literal, shown, startsUnknown, type Word } from "../shell/word.ts";
import type { Change, How } from "./effect.ts";
import { targetsOf, type Whereabouts } from "./targets.ts";

/** What a program does to each of its operands. */
export interface OperandChange<Name extends string = string> {
  readonly how: How;
  /** How many operands come first and are no paths, such as the mode that `chmod` takes. */
  readonly skips?: number;
  /** It reaches into folders. */
  readonly recursive?: When<Name>;
  readonly unless?: When<Name>;
  /** See `Change.wipes`. */
  readonly wipes?: boolean;
}

/** These act on a link itself; any other change goes through to what it names. */
export function followsLinks(how: How): boolean {
  return how !== "delete" && how !== "move" && how !== "remove-empty";
}

/**
 * `out/$name` as the one path that it looks like. A delete is judged by all that it might match,
 * but a write is far more likely to make a new file than to hit any given one.
 */
export function asNewName(word: Word): Word {
  const isPatterned = word.glob ||
    word.origins.some(({ kind }) => kind === "match" || kind === "choice");
  return word.known || isPatterned || startsUnknown(word.text.replace(/^\.\//, ""))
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

export function operandChanges(
  { how, skips = 0, recursive, unless, wipes }: OperandChange,
  { invocation, options }: Run,
  sources: Sources,
): Change[] {
  if (options.holds(unless)) return [];
  const operands = options.operands.slice(skips);
  const found = changes(how, operands, invocation, sources, options.holds(recursive));
  return wipes ? found.map((change) => ({ ...change, wipes })) : found;
}

/** Whether the place that a program is told to write to is a file, and not a standard stream. */
export function isOutputFile({ text }: Word): boolean {
  return !/^(-|\/dev\/(null|stdout|stderr))$/.test(text);
}

export function outputChanges(
  outputs: readonly string[],
  { invocation, options }: Run,
  sources: Sources,
): Change[] {
  const files = outputs.flatMap((name) => options.values(name)).filter(isOutputFile);
  return changes("replace", files, invocation, sources);
}

/** The changes that an edit tool or a patch makes. */
export function writeChanges(
  writes: readonly FileWrite[],
  where: Whereabouts,
  by: Invocation | undefined,
  sources: Sources,
): Change[] {
  return writes.flatMap(({ path, how }) => {
    const word = sources.line.holes.word(sources.workspace.expandHome(path));
    return targetsOf(word, where, sources, followsLinks(how))
      .map((target): Change => ({ kind: "change", how, target, by, recursive: how === "delete" }));
  });
}
