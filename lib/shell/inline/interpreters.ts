import type { Reading } from "../context.ts";
import type { Input, Invocation } from "../invocation.ts";
import type { Launch } from "../launchers/launcher.ts";
import { Options, type OptionSpec } from "../options.ts";
import { inputNamed, pathOf, textOf } from "../output.ts";
import { tail, textsOf, type Word } from "../word.ts";
import { evaluate } from "./evaluate.ts";
import type { Language } from "./tokens.ts";
import { Translator, type Value } from "./translator.ts";

const INTERPRETER = /^(python|pypy|node|nodejs|bun|deno|tsx|ruby|perl|php)[\d.]*$/;

export const PERL_OPTIONS = "e|E|code= I= M|m=? i=? l 0 x=? F=? C=? D=? v|V|c|h|quit";
export const RUBY_OPTIONS = "e|code= r= I= C= E= i=? F=? x=? c|h|version|help|quit";
const NODE_OPTIONS =
  `e|eval|code= p|print r|require= import= input-type= experimental-loader|loader= C|conditions= title=
  env-file-if-exists|env-file= disable-warning= unhandled-rejections= c|v|h|check|version|help|test|quit`;

/** `code` is the option that holds the program, and with `quit` none is run. */
const LANGUAGES: Record<string, [Language, OptionSpec]> = {
  python: ["python", "c|code= m= W= X= V|h|version|help|quit"],
  node: ["javascript", NODE_OPTIONS],
  ruby: ["ruby", RUBY_OPTIONS],
  perl: ["perl", PERL_OPTIONS],
  // PHP's strings, variables and calls are near enough to Perl's.
  php: ["perl", "r|code= d= c= v|l|h|m|i|quit"],
};

/** Without one of these in its text, code does nothing that a rule looks at. */
const WORTH_READING =
  /rm|remove|unlink|delete|trunc|mkdir|makedirs|rename|move|mv|cp|copy|replace|open|read|write|append|slurp|system|run|call|output|exec|eval|spawn|Command|capture|env|empty|`|%x|qx|_contents|passthru/i;

const WRITES_TEXT =
  /(write\w*|puts)\b(?!\((''|"")\))|dump|file\s*=|stdout\s*=|print\s+[{$A-Z]|\.print|<<|copyfileobj|\bto_\w+\(|save/;

export function isInterpreter(program: string): boolean {
  return INTERPRETER.test(program);
}

function languageOf(program: string): [Language, OptionSpec] {
  return LANGUAGES[program.replace(/[\d.]+$/, "").replace("pypy", "python")] ?? LANGUAGES.node!;
}

function translate(
  code: string,
  args: readonly Word[],
  translator: Translator,
  prints = false,
): Launch[] {
  if (!WORTH_READING.test(code)) return translator.launches;
  const variables = new Map<string, Value>([["@ARGV", { text: "", items: textsOf(args) }]]);
  const value = evaluate(code, translator, variables);
  if (prints) translator.print(value);
  return translator.launches;
}

/** The command line of `python -m MODULE`, whose `-m` ends Python's own options. */
function moduleCall(args: readonly Word[]): Word[] | undefined {
  for (let index = 0; index < args.length; index++) {
    const [flags, letter] = /^-(?=\w)[^cmWX]*(.?)/.exec(args[index]!.text) ?? [];
    if (flags === undefined || letter === "c") return undefined;
    const attached = tail(args[index]!, flags.length);
    if (letter === "m") return [...attached.text ? [attached] : [], ...args.slice(index + 1)];
    if (letter && !attached.text) index++;
  }
}

/** The script that an interpreter is handed, and its arguments. */
export function scriptCall({ program, args }: Invocation): Word[] {
  const options = new Options(args, languageOf(program)[1], { leading: true, exact: true });
  return options.has("code", "m", "quit") ? [] : options.operands;
}

/** What the code given to Python, Node, Ruby or Perl deletes, reads and runs. */
export function interpreterLaunches(invocation: Invocation, reading: Reading): Launch[] {
  const { program, args } = invocation;
  const [language, spec] = languageOf(program);
  const argv = language === "python" ? moduleCall(args) : undefined;
  if (argv) return [{ argv }];

  const options = new Options(args, spec, { leading: true, exact: true });
  if (options.has("quit", "m") && !options.has("code")) return [];
  const operands = [...options.operands];
  const pieces = [...options.values("code")];
  const verb = program === "deno" || program === "bun" ? operands[0]?.text : undefined;
  if (verb === "eval" || verb === "run") {
    operands.splice(0, Infinity, ...new Options(operands.slice(1), "", { leading: true }).operands);
  }
  if (
    pieces.length === 0 && (verb === "eval" || options.has("print") && language === "javascript")
  ) pieces.push(...operands.splice(0, 1));

  const inline = pieces.length > 0
    ? reading.line.holes.word(textsOf(pieces).join("\n"))
    : undefined;
  const file = inline ? undefined : operands.shift();
  const code: Input = inline
    ? { kind: "text", word: inline }
    : file
    ? inputNamed(file, invocation)
    : invocation.stdin;
  invocation.code = code;

  // A program on disk is too large a thing to judge; one that the line has just written is inline.
  const path = code.kind === "file" ? pathOf(code.word, code.cwd) : undefined;
  const isInline = code.kind !== "file" || (path !== undefined && reading.line.written.has(path));
  const text = isInline ? textOf(code, reading) : undefined;
  if (text === undefined) return [];
  const translator = new Translator(language, invocation, reading, path, WRITES_TEXT.test(text));
  // `perl -pe` and `ruby -ne` are filters over their files.
  const filters = /^(perl|ruby)$/.test(program) && options.has("n", "p") && !options.has("i");
  if (filters && operands.length > 0 && !/^s\W.*=\.\*/.test(text)) {
    translator.run(["cat", "--", ...textsOf(operands)]);
  }
  return translate(text, operands, translator, options.has("print"));
}
