import { LimitError } from "../base/errors.ts";
import { MAX_PATH_LENGTH } from "../base/limits.ts";
import { absoluteFrom, mountedPath } from "../base/paths.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Input, Invocation, Line, Stream } from "./invocation.ts";
import { runOf } from "./run.ts";
import { HOLE_MARK, type Word } from "./word.ts";

/** What there is to look things up in: the line as read so far, and the place where it runs. */
export interface Sources {
  readonly line: Line;
  readonly workspace: Workspace;
}

interface Lookup extends Sources {
  /** Files on disk count too. A substitution leaves them out, so that no secret enters a word. */
  readonly readsDisk: boolean;
  /** Text by writer; an entry still being worked out is absent, which ends a cycle. */
  readonly printed: Map<Invocation, string | undefined>;
  /** How many writers are being worked out, each from the output of the next. */
  depth: number;
}

/** Each takes several frames of the call stack. */
const MAX_CHAINED_WRITERS = 256;

/** Whether it writes nothing to standard output itself. */
export function isSilent({ declaration, wraps }: Invocation): boolean {
  return wraps || declaration.silent === true;
}

export function pathOf(word: Word, cwd: string | undefined): string | undefined {
  if (!word.known || word.text.length + (cwd?.length ?? 0) > 2 * MAX_PATH_LENGTH) return undefined;
  return absoluteFrom(cwd, mountedPath(word.text) ?? word.text);
}

/** What a program reads when it opens `word`: its stdin for `-`, a process, or a file. */
export function inputNamed(word: Word, invocation: Invocation): Input {
  if (/^(-|\/dev\/stdin|\/dev\/fd\/0|\/proc\/self\/fd\/0)$/.test(word.text)) {
    return invocation.stdin;
  }
  const [origin] = word.origins;
  return origin?.kind === "process" ? origin.input : { kind: "file", word, cwd: invocation.cwd };
}

function printedBy(writer: Invocation, lookup: Lookup): string | undefined {
  if (isSilent(writer)) return "";
  if (lookup.printed.has(writer)) return lookup.printed.get(writer);
  if (lookup.depth >= MAX_CHAINED_WRITERS) {
    throw new LimitError(
      `The command passes text through more than the limit of ${MAX_CHAINED_WRITERS} programs`,
    );
  }
  lookup.printed.set(writer, undefined);
  lookup.depth++;
  const run = runOf(writer);
  const text = run.declaration.prints?.(run, lookup, (input) => read(input, lookup));
  lookup.depth--;
  lookup.printed.set(writer, text);
  return text;
}

function readStream(stream: Stream, lookup: Lookup): string | undefined {
  const texts = stream.writers.filter((writer) => !isSilent(writer))
    .map((writer) => printedBy(writer, lookup));
  if (texts.length > 0 && texts.every((text) => text === undefined)) return undefined;
  return texts.map((text) => text ?? `${lookup.line.holes.opaque()}\n`).join("");
}

function read(input: Input, lookup: Lookup): string | undefined {
  if (input.kind === "text") return input.word.text;
  if (input.kind === "stream") return readStream(input.stream, lookup);
  if (input.kind !== "file") return input.kind === "closed" ? "" : undefined;
  const path = pathOf(input.word, input.cwd);
  if (path === undefined || path === "/dev/null") return path && "";
  const written = lookup.line.written.get(path);
  if (written) return readStream(written, lookup);
  return lookup.readsDisk
    ? lookup.workspace.disk.text(path)?.replaceAll(HOLE_MARK, "\ufffd")
    : undefined;
}

/** The text that comes in on `input`, as far as it can be known without running anything. */
export function textOf(input: Input, { line, workspace }: Sources): string | undefined {
  return read(input, { line, workspace, readsDisk: true, printed: new Map(), depth: 0 });
}

/** The value of a command substitution whose commands wrote to `stream`. */
export function substitutedText(stream: Stream, { line, workspace }: Sources): string {
  const lookup = { line, workspace, readsDisk: false, printed: new Map(), depth: 0 };
  const writers = stream.writers.filter((writer) => !isSilent(writer));
  // `echo *` prints file names, which only the effects that need them look up.
  const texts = writers.map((writer) =>
    writer.args.some((arg) => arg.glob) ? undefined : printedBy(writer, lookup)
  );
  if (!texts.every((text) => text !== undefined)) {
    return line.holes.mint({ kind: "output", input: { kind: "stream", stream } });
  }
  const values = (stream.branches && texts.length > 0 ? texts : [texts.join("")]).map((text) =>
    text.trimEnd()
  );
  return line.holes.either(values);
}
