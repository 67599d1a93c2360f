import type { Input, Invocation } from "../shell/invocation.ts";
import { isSilent, pathOf, type Sources, textOf } from "../shell/output.ts";
import { runOf } from "../shell/run.ts";
import type { Word } from "../shell/word.ts";
import type { Change, How, Target } from "./effect.ts";
import { factsOf } from "./facts.ts";
import { readsOf } from "./reads.ts";
import { targetsOf } from "./targets.ts";
import { changes } from "./changes.ts";

const MAX_HOPS = 8;

/** The commands behind `input`, through pipes and files that the line has written. */
function producers(input: Input, { line }: Sources): Invocation[] {
  const found = new Set<Invocation>();
  let inputs = [input];
  for (let hop = 0; hop < MAX_HOPS && inputs.length > 0; hop++) {
    const writers = inputs.flatMap((from) => {
      if (from.kind === "stream") return from.stream.writers;
      return from.kind === "file"
        ? line.written.get(pathOf(from.word, from.cwd) ?? "")?.writers ?? []
        : [];
    }).filter((writer) => !found.has(writer));
    for (const writer of writers) found.add(writer);
    inputs = writers.flatMap((writer) => readsOf(writer)?.inputs ?? []);
  }
  return [...found];
}

/** Whether `input` is a file as some commit had it: `git show HEAD:file` and its kin. */
export function isOldVersion(input: Input, sources: Sources): boolean {
  return producers(input, sources).some((producer) =>
    runOf(producer).options.holds(factsOf(producer).printsOldVersion)
  );
}

/** The one file that a lone `cat` passes on. */
function copiedFile(content: Input, sources: Sources): Target | undefined {
  const writers = content.kind === "stream"
    ? content.stream.writers.filter((writer) => !isSilent(writer))
    : [];
  const cat = writers.length === 1 && factsOf(writers[0]!).reads?.verbatim
    ? writers[0]!
    : undefined;
  const inputs = cat ? readsOf(cat)?.inputs ?? [] : [content];
  const [only] = inputs;
  if (inputs.length !== 1 || only?.kind !== "file") return undefined;
  return targetsOf(only.word, { cwd: only.cwd, place: "here" }, sources, true)[0];
}

function howFilled(content: Input, path: string | undefined, sources: Sources): How {
  if (content.kind === "inherited" || isOldVersion(content, sources)) {
    return content.kind === "inherited" ? "empty" : "revert";
  }
  // The shell empties the file before the command that was meant to read it starts.
  const readsItself = content.kind === "stream" && content.stream.destination === "file" &&
    producers(content, sources).some((producer) =>
      readsOf(producer)?.inputs.some((input) =>
        input.kind === "file" && path !== undefined && pathOf(input.word, input.cwd) === path
      )
    );
  return readsItself || textOf(content, sources)?.trim() === "" ? "empty" : "replace";
}

/** What writing `content` over a file does to it. Without content, the file is left empty. */
export function overwrite(
  file: Word,
  content: Input | undefined,
  by: Invocation,
  sources: Sources,
): Change[] {
  return changes("replace", [file], by, sources).map((change): Change => {
    const { path } = change.target;
    if (path !== undefined && !sources.workspace.disk.exists(path)) return change;
    const how = content ? howFilled(content, pathOf(file, by.cwd), sources) : "empty";
    const source = content && how === "replace" ? copiedFile(content, sources) : undefined;
    return source ? { ...change, how: "copy", source } : { ...change, how };
  });
}

export function redirectChanges(invocation: Invocation, sources: Sources): Change[] {
  return invocation.redirects.flatMap(({ target, appends, stream }) => {
    if (appends) return changes("edit", [target], invocation, sources);
    const isLog = !stream && !isSilent(invocation);
    return isLog
      ? changes("replace", [target], invocation, sources)
      : overwrite(target, stream && { kind: "stream", stream }, invocation, sources);
  });
}
