import type { Reading } from "../context.ts";
import { type Input, type Invocation, newStream } from "../invocation.ts";
import { Options } from "../options.ts";
import { inputNamed, substitutedText } from "../output.ts";
import { HOLE_MARK, literal, textsOf, type Word } from "../word.ts";
import type { Launch } from "./launcher.ts";

const XARGS_OPTIONS =
  `a|arg-file= d|delimiter= E= e|eof=? I|J= i|replace=? L= l|max-lines=? n|max-args=
  P|max-procs= s|max-chars= R= S= process-slot-var= 0|null r|no-run-if-empty help version`;

const PARALLEL_OPTIONS =
  `a|arg-file= j|P|max-procs|jobs= n|max-args= N|max-replace-args= I= d|delimiter= S|sshlogin= joblog=
  C|colsep= E= J= L= s= halt= timeout= res|results= ssh= delay= retries= load= memfree= nice= env= tmpdir= block=
  wd|workdir= slf|sshloginfile= tag tagstring= dryrun|dry-run help version`;

export const FD_OPTIONS =
  `e|extension= t|type= d|max-depth= E|exclude= S|size= newer|changed-within=
  older|changed-before= o|owner= j|threads= c|color= C|base-directory= search-path= min-depth= exact-depth=
  max-results= ignore ignore-file= batch-size= and= H|hidden I|no-ignore
  u|unrestricted g|glob F|fixed-strings p|full-path`;

/** Stands for any one of the items that come in on `input`, or spells them out when it can. */
function itemsOf(input: Input, separator: RegExp, reading: Reading): string[] {
  const text = input.kind === "stream"
    ? substitutedText(input.stream, reading)
    : input.kind === "text"
    ? input.word.text
    : reading.line.holes.mint({ kind: "output", input });
  return text.split(separator).filter(Boolean).map((item) => item.replace(/^(["'])(.*)\1$/, "$2"));
}

/** `argv` with `item` in place of each placeholder. */
export function filled(
  argv: readonly Word[],
  placeholder: string,
  item: string,
  { line }: Reading,
): Word[] {
  return argv.map((word) =>
    word.text.includes(placeholder)
      ? line.holes.word(word.text.replaceAll(placeholder, () => item))
      : word
  );
}

/** A stream that holds the paths which a finder hands to its command. */
export function foundBy(finder: Invocation, { line }: Reading): string {
  const stream = newStream("pipe");
  stream.writers.push(finder);
  return line.holes.mint({ kind: "output", input: { kind: "stream", stream } });
}

export function xargsLaunches(invocation: Invocation, reading: Reading): Launch[] {
  const options = new Options(invocation.args, XARGS_OPTIONS, { leading: true });
  if (options.has("help", "version")) return [];
  const { holes } = reading.line;
  const file = options.value("arg-file");
  const input = file ? inputNamed(file, invocation) : invocation.stdin;
  const placeholder = (options.value("J") ?? options.value("replace"))?.text ??
    (options.has("replace") ? "{}" : "");
  const items = itemsOf(
    input,
    options.has("null") ? /\0/ : placeholder ? /\s*\n\s*/ : /\s+/,
    reading,
  );
  const argv = options.operands.length > 0 ? options.operands : [literal("echo")];
  const stdin: Input = { kind: "closed" };
  if (!placeholder) return [{ argv: [...argv, ...items.map((item) => holes.word(item))], stdin }];
  const each = items.length > 32 || items.length === 0 ? [holes.either(items)] : items;
  return each.map((item) => ({
    argv: filled(argv, placeholder, item, reading),
    stdin,
    aside: each.length > 1,
  }));
}

export function parallelLaunches(invocation: Invocation, reading: Reading): Launch[] {
  const options = new Options(invocation.args, PARALLEL_OPTIONS, { leading: true });
  if (options.has("dry-run", "help", "version")) return [];
  const { holes } = reading.line;
  const listed = options.operands.findIndex(({ text }) => text.startsWith(":::"));
  const command = textsOf(options.operands.slice(0, listed < 0 ? undefined : listed)).join(" ");
  const items = listed < 0
    ? itemsOf(invocation.stdin, /\n/, reading)
    : options.operands.slice(listed + 1).map((word) => holes.asValue(word));
  const placeholder = options.value("I")?.text ?? "{}";
  const common = { foreign: true, stdin: { kind: "closed" } } as const;
  if (command === "") {
    return items.filter((item) => !item.startsWith(HOLE_MARK)).map((script) => ({
      ...common,
      script,
    }));
  }
  const script = command.includes(placeholder)
    ? command.replaceAll(placeholder, '"$1"')
    : `${command} "$1"`;
  return [{ ...common, script, positional: ["sh", holes.either(items)] }];
}

/** Where the command of `fd -x` or `fd -X` starts, or -1. */
export function fdCommandAt(args: readonly Word[]): number {
  return args.findIndex(({ text }) => /^(-[HIusigFalLp01]*[xX]|--exec(-batch)?)$/.test(text));
}

export function fdLaunches(invocation: Invocation, reading: Reading): Launch[] {
  const start = fdCommandAt(invocation.args);
  if (start < 0) return [];
  const argv = invocation.args.slice(start + 1).filter(({ text }) => text !== ";");
  if (!argv.some(({ text }) => text.includes("{}"))) argv.push(literal("{}"));
  return [{ argv: filled(argv, "{}", foundBy(invocation, reading), reading), aside: true }];
}
