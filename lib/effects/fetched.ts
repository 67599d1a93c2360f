import { remember } from "../base/memo.ts";
import { derived, type Input, type Invocation, type Line } from "../shell/invocation.ts";
import { pathOf, type Sources } from "../shell/output.ts";
import { runOf } from "../shell/run.ts";
import { startsUnknown, type Word } from "../shell/word.ts";
import type { Effect } from "./effect.ts";
import { factsOf } from "./facts.ts";
import { readsOf } from "./reads.ts";

/** A request over HTTP. */
export interface Download {
  readonly urls: readonly Word[];
  /** The files that it saves. With none, it prints what it gets. */
  readonly files: readonly Word[];
  /** The command with which the same program saves `url` as `file`. */
  readonly saving: (url: string, file: string) => string[];
}

const MAX_VISITED = 256;

function read(invocation: Invocation): Download | undefined {
  return factsOf(invocation).downloads?.(runOf(invocation));
}

export function downloadOf(invocation: Invocation): Download | undefined {
  return derived(invocation, read);
}

/** Whether its output is code that nobody on this machine has read. */
function isSource(invocation: Invocation): boolean {
  const download = downloadOf(invocation);
  if (download) return download.files.length === 0;
  return runOf(invocation).options.holds(factsOf(invocation).printsUnread);
}

function outputsIn({ origins }: Word): Input[] {
  return origins.flatMap((origin) => origin.kind === "output" ? [origin.input] : []);
}

const savedByLine = new WeakMap<Line, Map<string, Invocation>>();

/** The downloads that a line saves, by path. */
function savedDownloads(line: Line): Map<string, Invocation> {
  return remember(savedByLine, line, () => {
    const files = new Map<string, Invocation>();
    for (const invocation of line.invocations) {
      // A download that is checked against a known sum is no longer whatever the server sends.
      if (factsOf(invocation).verifies) files.clear();
      for (const file of downloadOf(invocation)?.files ?? []) {
        files.set(pathOf(file, invocation.cwd) ?? "", invocation);
      }
    }
    return files;
  });
}

function upstreamOf(writer: Invocation): readonly Input[] {
  return factsOf(writer).printsArguments
    ? writer.args.filter(({ text }) => startsUnknown(text)).flatMap(outputsIn)
    : readsOf(writer)?.inputs ?? [writer.stdin];
}

function sourceOf(code: Input[], by: Invocation, { line }: Sources): Invocation | undefined {
  const pending = new Set(code);
  for (const input of pending) {
    if (pending.size > MAX_VISITED) break;
    const path = input.kind === "file" ? pathOf(input.word, input.cwd) : undefined;
    const download = path && savedDownloads(line).get(path);
    if (download && download.index < by.index) return download;
    // Fetched text inside a larger script is data to it. Only a script that opens with it runs it.
    if (input.kind === "text" && startsUnknown(input.word.text)) {
      outputsIn(input.word).forEach((next) => pending.add(next));
    }
    const stream = input.kind === "stream" ? input.stream : line.written.get(path ?? "");
    for (const writer of stream?.writers ?? []) {
      if (isSource(writer)) return writer;
      for (const next of upstreamOf(writer)) pending.add(next);
    }
  }
}

/** Running what a download or a decoder gives, whether by pipe, by substitution or from a file. */
export function fetchedCodeEffects(by: Invocation, sources: Sources): Effect[] {
  const asName = startsUnknown(by.name.text) && !by.name.text.includes("/")
    ? outputsIn(by.name)
    : [];
  const code = by.code ?? asName[0] ?? (factsOf(by).runsInput ? by.stdin : undefined);
  const source = code && sourceOf([code, ...asName], by, sources);
  return source ? [{ kind: "run-fetched", by, source }] : [];
}
