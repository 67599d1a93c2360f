// Where a command's input comes from.
import type { Input, Invocation } from "../shell/invocation.ts";
import { pathOf, type Sources, textOf } from "../shell/output.ts";
import type { Run } from "../shell/program.ts";
import type { Word } from "../shell/word.ts";

/** No pipeline that anyone types has more commands. */
const MAX_UPSTREAM = 32;

/** The outputs of other commands that are substituted into `words`. */
export function substitutionsIn(words: readonly Word[]): Input[] {
  return words.flatMap(({ origins }) => origins)
    .flatMap((origin) => origin.kind === "output" ? [origin.input] : []);
}

function writersOf(input: Input, { line }: Sources): readonly Invocation[] {
  if (input.kind === "stream") return input.stream.writers;
  if (input.kind !== "file") return [];
  return line.written.get(pathOf(input.word, input.cwd) ?? "")?.writers ?? [];
}

/** The commands whose output reaches `input`, by pipes, substitutions or files that the line writes. */
export function upstreamOf(input: Input, sources: Sources): Invocation[] {
  const found = new Set<Invocation>();
  const pending = new Set([input]);
  for (const next of pending) {
    if (pending.size > 2 * MAX_UPSTREAM) break;
    const writers = writersOf(next, sources).slice(0, MAX_UPSTREAM);
    const words = next.kind === "text" ? [next.word] : writers.flatMap(({ args }) => args);
    for (const writer of writers) {
      found.add(writer);
      pending.add(writer.stdin);
    }
    for (const substitution of substitutionsIn(words)) pending.add(substitution);
  }
  return [...found];
}

/** Whether the line answers the program's questions with yes, so that no person sees them. */
export function isAnsweredYes({ invocation }: Run<never>, sources: Sources): boolean {
  return /^y(es)?$/im.test(textOf(invocation.stdin, sources) ?? "");
}
