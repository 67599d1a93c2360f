import type { Walk } from "../../shell/context.ts";
import type { Input, Invocation } from "../../shell/invocation.ts";
import type { Launch } from "../../shell/launch.ts";
import { inputNamed, pathOf, textOf } from "../../shell/output.ts";
import { textsOf, type Word } from "../../shell/word.ts";
import { evaluate } from "./evaluate.ts";
import type { Language } from "./tokens.ts";
import { Translator, type Value } from "./translator.ts";

/** What an interpreter is asked to run. */
export interface Interpreting {
  readonly language: Language;
  /** The code given on the line. With none, the first operand names a file, or stdin has it. */
  readonly inline: readonly Word[];
  readonly operands: readonly Word[];
  /** It prints the code's value, as `node -p` does. */
  readonly printsValue?: boolean;
  /** It prints its operands' content, as `perl -pe` does. */
  readonly filters?: boolean;
}

/** Without one of these in its text, code does nothing that a rule looks at. */
const WORTH_READING = [
  "rm|remove|unlink|delete|trunc|empty|mkdir|makedirs|rename|move|mv|cp|copy|replace",
  "open|read|write|append|slurp|_contents|env",
  "system|run|call|output|exec|eval|spawn|Command|capture|`|%x|qx|passthru",
].join("|");
const WRITES_TEXT = [
  String.raw`(write\w*|puts)\b(?!\((''|"")\))|dump|copyfileobj|save|\bto_\w+\(`,
  String.raw`file\s*=|stdout\s*=|print\s+[{$A-Z]|\.print|<<`,
].join("|");

/** The shell commands that do what the code given to Python, Node, Ruby, Perl or PHP does. */
export function codeLaunches(given: Interpreting, invocation: Invocation, walk: Walk): Launch[] {
  const { line } = walk;
  const operands = [...given.operands];
  const file = given.inline.length > 0 ? undefined : operands.shift();
  let code: Input = file ? inputNamed(file, invocation) : invocation.stdin;
  if (given.inline.length > 0) {
    code = { kind: "text", word: line.holes.word(textsOf(given.inline).join("\n")) };
  }
  invocation.code = code;

  // A program on disk is too large a thing to judge. One that the line has just written is inline.
  const path = code.kind === "file" ? pathOf(code.word, code.cwd) : undefined;
  const isInline = code.kind !== "file" || (path !== undefined && line.written.has(path));
  const text = isInline ? textOf(code, walk) : undefined;
  if (text === undefined) return [];

  const writesText = new RegExp(WRITES_TEXT).test(text);
  const translator = new Translator(given.language, invocation, walk, path, writesText);
  const hidesValues = /^s\W.*=\.\*/.test(text);
  if (given.filters && operands.length > 0 && !hidesValues) {
    translator.run(["cat", "--", ...textsOf(operands)]);
  }
  if (new RegExp(WORTH_READING, "i").test(text)) {
    const variables = new Map<string, Value>([["@ARGV", { text: "", items: textsOf(operands) }]]);
    const value = evaluate(text, translator, variables);
    if (given.printsValue) translator.print(value);
  }
  return translator.launches;
}
