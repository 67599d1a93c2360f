import { basename } from "@std/path";
import { oneOf } from "../base/text.ts";
import type { Input, Invocation } from "../shell/invocation.ts";
import { pathOf, type Sources } from "../shell/output.ts";
import { HOLE_MARK, literal, textsOf, type Word } from "../shell/word.ts";
import { downloadOf } from "./downloads.ts";
import type { Effect } from "./effect.ts";
import { readingOf } from "./readers.ts";

const isFetcher = oneOf(
  "curl wget fetch http https xh aria2c lynx nc ncat netcat socat iwr irm invoke-webrequest invoke-restmethod",
);
const runsStdin = oneOf(
  "iex invoke-expression pwsh powershell lua osascript tclsh rscript at batch",
);

const MAX_VISITED = 256;

/** Whether its output is code that nobody on this machine has read. */
function isSource(invocation: Invocation): boolean {
  const { program, args } = invocation;
  if (isFetcher(program)) {
    const saves = args.some(({ text }, index) => text === "-o" && args[index + 1]?.text !== "-");
    return !(downloadOf(invocation)?.files.length ?? saves);
  }
  const given = textsOf(args).join(" ");
  if (/^base(32|64|nc)$/.test(program)) return /(^| )(-\w*[dD]|--d)/.test(given);
  if (program === "xxd") return /(^| )-p?r/.test(given);
  if (program === "openssl") return / -d\b/.test(given);
  return /^(aws s3 cp|gsutil cat|gcloud storage cat|gh api|gh gist view) /.test(
    `${program} ${given}`,
  );
}

function outputsIn({ origins }: Word): Input[] {
  return origins.flatMap((origin) => origin.kind === "output" ? [origin.input] : []);
}

/** The downloads that each line saves, by path. */
const saved = new WeakMap<Sources["line"], Map<string, Invocation>>();

function downloadsOf({ line }: Sources): Map<string, Invocation> {
  let files = saved.get(line);
  if (files) return files;
  saved.set(line, files = new Map());
  for (const invocation of line.invocations) {
    // A download that is checked against a known sum is no longer whatever the server sends.
    if (/^(sha\d*sum|gpgv?|cosign|minisign)$/.test(invocation.program)) files.clear();
    for (const { word, named } of downloadOf(invocation)?.files ?? []) {
      files.set(
        pathOf(named ? word : literal(basename(word.text)), invocation.cwd) ?? "",
        invocation,
      );
    }
  }
  return files;
}

function sourceOf(code: Input[], by: Invocation, sources: Sources): Invocation | undefined {
  const pending = new Set(code);
  for (const input of pending) {
    if (pending.size > MAX_VISITED) break;
    const path = input.kind === "file" ? pathOf(input.word, input.cwd) : undefined;
    const download = path && downloadsOf(sources).get(path);
    if (download && download.index < by.index) return download;
    // Fetched text inside a larger script is data to it; only a script that opens with it is that code.
    if (input.kind === "text" && input.word.text.startsWith(HOLE_MARK)) {
      outputsIn(input.word).forEach((next) => pending.add(next));
    }
    const stream = input.kind === "stream"
      ? input.stream
      : path
      ? sources.line.written.get(path)
      : undefined;
    for (const writer of stream?.writers ?? []) {
      if (isSource(writer)) return writer;
      const upstream = /^(echo|printf)$/.test(writer.program)
        ? writer.args.filter(({ text }) => text.startsWith(HOLE_MARK)).flatMap(outputsIn)
        : readingOf(writer)?.inputs ?? [writer.stdin];
      for (const next of upstream) pending.add(next);
    }
  }
}

/** Running what a download or a decoder gives, whether by pipe, by substitution or from a file. */
export function fetchedCodeEffects(by: Invocation, sources: Sources): Effect[] {
  const asName = by.name.text.startsWith(HOLE_MARK) && !by.name.text.includes("/")
    ? outputsIn(by.name)
    : [];
  const code = by.code ?? asName[0] ?? (runsStdin(by.program) ? by.stdin : undefined);
  const source = code && sourceOf([code, ...asName], by, sources);
  return source ? [{ kind: "run-fetched", by, source }] : [];
}
