import { remember } from "../base/memo.ts";
import { ancestry } from "../base/paths.ts";
import { derived, type Input, type Invocation, type Line } from "../shell/invocation.ts";
import { pathOf, type Sources } from "../shell/output.ts";
import type { Run } from "../shell/program.ts";
import { runOf } from "../shell/run.ts";
import { startsUnknown, type Word } from "../shell/word.ts";
import type { Effect } from "./effect.ts";
import { type EffectFacts, factsOf } from "./facts.ts";
import { readsOf } from "./reads.ts";
import { socketFeeding } from "./sockets.ts";

/** A request over HTTP. */
export interface Download {
  readonly urls: readonly Word[];
  /** The files that it saves. With none, it prints what it gets. */
  readonly files: readonly Word[];
  /** The command with which the same program saves `url` as `file`. */
  readonly saving: (url: string, file: string) => string[];
}

export interface Unpacking<Name extends string = string> {
  /** The archive whose files it writes, and the folder that they go into. */
  readonly unpacks?: (run: Run<Name>) => { archive: Input; folder: Word } | undefined;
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

/** What a line has put on the disk from the network, each with the download that it came from. */
interface Fetched {
  readonly files: Map<string, Invocation>;
  /** The folders that an archive was unpacked into. Which files it held is not known. */
  readonly folders: Map<string, Invocation>;
}

const fetchedByLine = new WeakMap<Line, Fetched>();

/** Follows a download through a copy, a move or an unpacking. */
function noteSpread(invocation: Invocation, fetched: Fetched, sources: Sources): void {
  const run = runOf(invocation);
  const facts: EffectFacts & Unpacking = factsOf(invocation);
  const unpacked = facts.unpacks?.(run);
  if (unpacked) {
    const source = sourceOf([unpacked.archive], invocation, fetched, sources);
    const folder = pathOf(unpacked.folder, invocation.cwd);
    if (source && folder !== undefined) fetched.folders.set(folder, source);
  } else if (fetched.files.size > 0) {
    for (const effect of facts.effects?.(run, sources) ?? []) {
      if (effect.kind !== "change" || effect.target.path === undefined) continue;
      const source = fetched.files.get(effect.source?.path ?? "");
      if (source) fetched.files.set(effect.target.path, source);
    }
  }
}

function fetchedBy(sources: Sources): Fetched {
  const { line, workspace: { disk } } = sources;
  return remember(fetchedByLine, line, () => {
    const fetched: Fetched = { files: new Map(), folders: new Map() };
    for (const invocation of line.invocations) {
      // A download that is checked against a known sum is no longer whatever the server sends.
      if (factsOf(invocation).verifies) fetched.files.clear();
      for (const file of downloadOf(invocation)?.files ?? []) {
        const path = pathOf(file, invocation.cwd);
        if (path !== undefined) fetched.files.set(disk.real(path), invocation);
      }
      noteSpread(invocation, fetched, sources);
    }
    return fetched;
  });
}

/** The download that the file at `path` would come from. */
function downloadAt(
  path: string,
  by: Invocation,
  { files, folders }: Fetched,
  { line, workspace: { disk } }: Sources,
): Invocation | undefined {
  const saved = files.size > 0 ? files.get(disk.real(path)) : undefined;
  if (saved || folders.size === 0) return saved;
  // A program out of a release's archive is an install, and there is no text in it to read first.
  const isScript = by.code?.kind === "file" && (by.code.word !== by.name || path.endsWith(".sh"));
  if (!isScript || line.written.has(path) || disk.exists(path)) return undefined;
  return ancestry(path).map((folder) => folders.get(folder)).find(Boolean);
}

function upstreamOf(writer: Invocation): readonly Input[] {
  return factsOf(writer).printsArguments
    ? writer.args.filter(({ text }) => startsUnknown(text)).flatMap(outputsIn)
    : readsOf(writer)?.inputs ?? [writer.stdin];
}

function sourceOf(
  code: Input[],
  by: Invocation,
  fetched: Fetched,
  sources: Sources,
): Invocation | undefined {
  const { line } = sources;
  const pending = new Set(code);
  for (const input of pending) {
    if (pending.size > MAX_VISITED) break;
    const path = input.kind === "file" ? pathOf(input.word, input.cwd) : undefined;
    const download = path && downloadAt(path, by, fetched, sources);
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
  // Many a `make lint` first installs its linter this way, as the team means it to.
  if (by.task?.isPrerequisite) return [];
  const asName = startsUnknown(by.name.text) && !by.name.text.includes("/")
    ? outputsIn(by.name)
    : [];
  const code = by.code ?? asName[0] ?? (factsOf(by).runsInput ? by.stdin : undefined);
  const source = code &&
    (socketFeeding(code, by, sources.line) ??
      sourceOf([code, ...asName], by, fetchedBy(sources), sources));
  return source ? [{ kind: "run-fetched", by, source }] : [];
}
