import { remember } from "../base/memo.ts";
import type { Input, Invocation } from "../shell/invocation.ts";
import { isSilent, type Sources, textOf } from "../shell/output.ts";
import { runOf } from "../shell/run.ts";
import { literal, type Word } from "../shell/word.ts";
import type { Target } from "./effect.ts";
import { factsOf } from "./facts.ts";
import { targetsOf, type Whereabouts } from "./targets.ts";

const MAX_FILTERS = 32;

/** Those of `targets` that a filter lets through. */
export function narrowed(targets: Target[], keeps: NonNullable<Target["select"]>): Target[] {
  return targets.map((target) => ({
    ...target,
    named: false,
    select: (path, isFolder) =>
      (target.select?.(path, isFolder) ?? path === target.path) && keeps(path, isFolder),
  }));
}

/** A selection of what lies beneath `roots`, or beneath the current folder if there is none. */
export function beneath(
  roots: readonly Word[],
  by: Invocation,
  sources: Sources,
  keeps: (path: string, isFolder: boolean, root: string) => boolean,
): Target[] {
  return (roots.length > 0 ? roots : [literal(".")]).flatMap((root) =>
    targetsOf(root, by, sources, true)
  )
    .map((target) => ({
      ...target,
      named: false,
      select: target.select ?? ((path, isFolder) => keeps(path, isFolder, target.path ?? "/")),
    }));
}

function spelledOut(input: Input, where: Whereabouts, sources: Sources): Target[] | undefined {
  const text = textOf(input, sources);
  return text?.split(/[\s\0]+/).concat(text.split(/\r?\n/).filter((line) => line.includes(" ")))
    .flatMap((name) => targetsOf(sources.line.holes.word(name), where, sources, false, 1))
    .map((target) => ({ ...target, named: false }));
}

const listed = new WeakMap<Input, Map<string | undefined, Target[] | undefined>>();
let openFilters = 0;

/** The paths that may come in on `input`, or nothing when that cannot be worked out. */
export function listedBy(input: Input, where: Whereabouts, sources: Sources): Target[] | undefined {
  if (input.kind !== "stream") return spelledOut(input, where, sources);
  if (openFilters > MAX_FILTERS) return undefined;
  if (!listed.has(input)) listed.set(input, new Map());
  return remember(listed.get(input)!, where.cwd, () => {
    openFilters++;
    try {
      const lists = input.stream.writers.filter((writer) => !isSilent(writer)).map((writer) => {
        const lister = writer.cwd === where.cwd ? factsOf(writer).lists : undefined;
        const alone: Input = { kind: "stream", stream: { ...input.stream, writers: [writer] } };
        return lister ? lister(runOf(writer), sources) : spelledOut(alone, where, sources);
      });
      return lists.every((list) => list !== undefined) ? lists.flat() : undefined;
    } finally {
      openFilters--;
    }
  });
}
