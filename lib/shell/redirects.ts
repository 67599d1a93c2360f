import type { HereDoc, Redirection } from "unbash";
import type { Context } from "./context.ts";
import { expandDocument, expandText, expandWords } from "./expand.ts";
import { type Input, newStream, type Redirect, type Stream } from "./invocation.ts";
import { pathOf } from "./output.ts";
import type { Word } from "./word.ts";

/** A command's standard streams once its redirections are applied. */
export interface Plumbing {
  stdin: Input;
  stdout: Stream;
  readonly redirects: Redirect[];
}

const TERMINAL = /^(\/dev\/(stderr|tty|fd\/2)|\/proc\/self\/fd\/2)$/;
const UNCHANGED = /^(\/dev\/(stdout|fd\/1)|\/proc\/self\/fd\/1)$/;

function documentText({ body, delimiter, operator }: HereDoc, context: Context): string {
  const text = body.parts
    ? expandDocument(body.parts, context)
    : delimiter?.quoted
    ? body.text
    : body.text.replace(/\\([$`\\])|\\\n/g, "$1");
  return operator === "<<-" ? text.replace(/^\t+/gm, "") : text;
}

/** The stream behind a file that the line writes, which a later command may read or run. */
export function fileStream(
  target: Word,
  appends: boolean,
  context: Context,
  cwd: string | undefined,
): Stream {
  const [origin] = target.origins;
  if (origin?.kind === "process" && origin.input.kind === "stream") return origin.input.stream;
  const { written } = context.walk.line;
  const path = context.place === "here" ? pathOf(target, cwd) : undefined;
  const stream = (appends && path && written.get(path)) || newStream("file");
  if (path) written.set(path, stream);
  return stream;
}

function redirectInput(target: Word, context: Context): Input {
  const [origin] = target.origins;
  if (origin?.kind === "process") return origin.input;
  if (target.text === "/dev/null" || target.text === "-") return { kind: "closed" };
  if (target.text === "/dev/stdin" || target.text === "/dev/tty") return context.stdin;
  return { kind: "file", word: target, cwd: context.scope.folders[0] };
}

function redirectOutput(
  target: Word,
  appends: boolean,
  isStdout: boolean,
  plumbing: Plumbing,
  context: Context,
): void {
  const [origin] = target.origins;
  let stream: Stream | undefined;
  if (origin?.kind === "process" && origin.input.kind === "stream") stream = origin.input.stream;
  else if (target.text === "/dev/null") stream = newStream("nowhere");
  else if (TERMINAL.test(target.text)) stream = context.terminal;
  else if (!UNCHANGED.test(target.text)) {
    stream = isStdout ? fileStream(target, appends, context, context.scope.folders[0]) : undefined;
    plumbing.redirects.push({ target, appends, stream });
  }
  if (isStdout && stream) plumbing.stdout = stream;
}

export function applyRedirects(nodes: readonly Redirection[], context: Context): Plumbing {
  const { holes } = context.walk.line;
  const plumbing: Plumbing = { stdin: context.stdin, stdout: context.stdout, redirects: [] };
  for (const node of nodes) {
    const reads = node.operator.startsWith("<");
    const descriptor = node.descriptor
      ? node.descriptor.type === "FileDescriptor" ? node.descriptor.value : -1
      : Number(!reads);
    if (node.type !== "Redirect") {
      const text = node.type === "HereDoc"
        ? documentText(node, context)
        : `${node.target ? expandText(node.target, context) : ""}\n`;
      if (descriptor === 0) plumbing.stdin = { kind: "text", word: holes.word(text) };
      continue;
    }
    for (const target of node.target ? expandWords([node.target], context) : []) {
      if (node.operator === ">&" && /^(\d+-?|-)$/.test(target.text)) {
        if (descriptor === 1 && target.text !== "1") plumbing.stdout = context.terminal;
      } else if (!reads) {
        redirectOutput(target, node.operator.endsWith(">>"), descriptor === 1, plumbing, context);
      } else {
        if (node.operator === "<>") {
          plumbing.redirects.push({ target, appends: true, stream: undefined });
        }
        if (descriptor === 0) plumbing.stdin = redirectInput(target, context);
      }
    }
  }
  return plumbing;
}
