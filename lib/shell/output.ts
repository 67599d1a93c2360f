import { basename, dirname } from "@std/path";
import { MAX_COMMAND_BYTES, MAX_PATH_LENGTH } from "../base/limits.ts";
import { absolute } from "../base/paths.ts";
import { oneOf, tableOf } from "../base/text.ts";
import { currentBranch } from "../workspace/repository.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { gitCommand } from "./git_command.ts";
import type { Input, Invocation, Line, Stream } from "./invocation.ts";
import { Options } from "./options.ts";
import { echoed, formatted } from "./printf.ts";
import { HOLE_MARK, textsOf, type Word } from "./word.ts";

export interface Sources {
  readonly line: Line;
  readonly workspace: Workspace;
}

interface Lookup extends Sources {
  /** Files on disk count too. A substitution leaves them out, so that no secret enters a word. */
  readonly readsDisk: boolean;
  /** Text by writer; an entry still being worked out is absent, which ends a cycle. */
  readonly printed: Map<Invocation, string | undefined>;
}

type Printer = (invocation: Invocation, lookup: Lookup) => string | undefined;

const printsNothing = oneOf(
  `: true false cd test [ exit return local unset shift read mkdir touch rm
  sleep wait trap shopt umask chmod exec`,
);

/** Whether it writes nothing to standard output itself. */
export function isSilent({ program, wraps }: Invocation): boolean {
  return wraps || printsNothing(program);
}

export function pathOf(word: Word, cwd: string | undefined): string | undefined {
  if (!word.known || word.text.length + (cwd?.length ?? 0) > 2 * MAX_PATH_LENGTH) return undefined;
  return word.text.startsWith("/") ? absolute("/", word.text) : cwd && absolute(cwd, word.text);
}

/** What a program reads when it opens `word`: its stdin for `-`, a process, or a file. */
export function inputNamed(word: Word, invocation: Invocation): Input {
  if (/^(-|\/dev\/stdin|\/dev\/fd\/0|\/proc\/self\/fd\/0)$/.test(word.text)) {
    return invocation.stdin;
  }
  const [origin] = word.origins;
  return origin?.kind === "process" ? origin.input : { kind: "file", word, cwd: invocation.cwd };
}

function temporaryName({ args, cwd, index }: Invocation, { workspace, line }: Lookup): string {
  const options = new Options(args, "d|directory p= tmpdir=? suffix= t");
  const template = options.operands[0]?.text;
  const inTemp = template === undefined || options.has("t", "tmpdir", "p");
  const folder = (options.value("p") ?? options.value("tmpdir"))?.text ?? workspace.tempFolders[0];
  const name = (template ?? "tmp.XXX").replace(/X{3,}|$/, `mktemp${index}`);
  const path = inTemp ? `${folder}/${name}` : name;
  if (cwd) line.made.add(absolute(cwd, path));
  return path;
}

function gitAnswer(invocation: Invocation, { workspace }: Lookup): string | undefined {
  const { subcommand, args, cwd } = gitCommand(invocation);
  const repository = cwd === undefined
    ? undefined
    : workspace.repositoryAt(workspace.disk.real(cwd));
  if (!repository) return undefined;
  switch (`${subcommand} ${textsOf(args).join(" ")}`) {
    case "rev-parse --show-toplevel":
      return repository.root;
    case "rev-parse --git-dir":
    case "rev-parse --absolute-git-dir":
      return repository.gitDir;
    case "rev-parse --git-common-dir":
      return repository.commonDir;
    case "branch --show-current":
    case "rev-parse --abbrev-ref HEAD":
    case "symbolic-ref --short HEAD":
      return currentBranch(workspace.disk, repository);
  }
}

/** A printer of one line about the first operand, when that is known. */
function aboutOperand(
  answer: (operand: Word, invocation: Invocation, rest: Word[]) => string | undefined,
): Printer {
  return (invocation) => {
    const [operand, ...rest] = new Options(invocation.args, "").operands;
    return operand?.known && !operand.glob ? answer(operand, invocation, rest) : undefined;
  };
}

const printerOf = tableOf<Printer>(() => ({
  echo: ({ args }) => echoed(textsOf(args)),
  printf: ({ args }) => formatted(textsOf(args)),
  cat(invocation, lookup) {
    const { operands } = new Options(invocation.args, "");
    const inputs = operands.length
      ? operands.map((word) => inputNamed(word, invocation))
      : [invocation.stdin];
    const texts = inputs.map((input) => read(input, lookup));
    const length = texts.reduce((sum, text) => sum + (text?.length ?? Infinity), 0);
    return length <= MAX_COMMAND_BYTES ? texts.join("") : undefined;
  },
  tee: ({ stdin }, lookup) => read(stdin, lookup),
  pwd: ({ cwd }) => cwd,
  mktemp: temporaryName,
  git: gitAnswer,
  dirname: aboutOperand(({ text }) => dirname(text)),
  basename: aboutOperand(({ text }, _, [suffix]) => basename(text, suffix?.text)),
  "realpath readlink": aboutOperand((word, { cwd }) => pathOf(word, cwd)),
  "which command": aboutOperand(({ text }) => `/usr/bin/${text}`),
}));

function printedBy(writer: Invocation, lookup: Lookup): string | undefined {
  if (isSilent(writer)) return "";
  if (lookup.printed.has(writer)) return lookup.printed.get(writer);
  lookup.printed.set(writer, undefined);
  const text = printerOf(writer.program)?.(writer, lookup);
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
  return read(input, { line, workspace, readsDisk: true, printed: new Map() });
}

/** The value of a command substitution whose commands wrote to `stream`. */
export function substitutedText(stream: Stream, { line, workspace }: Sources): string {
  const lookup = { line, workspace, readsDisk: false, printed: new Map() };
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
