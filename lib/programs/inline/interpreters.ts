import { Deferred } from "../../base/deferred.ts";
import type { Walk } from "../../shell/context.ts";
import type { Input, Invocation } from "../../shell/invocation.ts";
import type { Launch } from "../../shell/launch.ts";
import { inputNamed, pathOf, textOf } from "../../shell/output.ts";
import { literal, textsOf, type Word } from "../../shell/word.ts";
import { importedFile, importedNames, javaScriptModule } from "./modules.ts";
import type { Code } from "./read_code.ts";
import type { Language } from "./syntax.ts";
import { isWorthReading } from "./worth_reading.ts";

const reader = new Deferred(() => import("./read_code.ts"));

/** A larger file is not read: parsing it would take longer than a hook should. */
const MAX_SCRIPT_BYTES = 64 * 1024;
/** How much is read of all the modules that one script imports, and how many are looked for. */
const MAX_IMPORTED_BYTES = 32 * 1024;
const MAX_IMPORTS = 24;

const INSTALLED = /\/(node_modules|site-packages|dist-packages)\//;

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

function fileText(path: string, maxBytes: number, walk: Walk): string | undefined {
  const size = walk.line.written.has(path) ? 0 : walk.workspace.disk.stat(path)?.size ?? 0;
  if (size > maxBytes || INSTALLED.test(path)) return undefined;
  return textOf({ kind: "file", word: literal(path), cwd: undefined }, walk);
}

function isRunning(file: string, invocation: Invocation | undefined): boolean {
  return invocation !== undefined &&
    (invocation.script === file || isRunning(file, invocation.via));
}

function codeOn(
  input: Input,
  language: Language,
  invocation: Invocation,
  walk: Walk,
): Code | undefined {
  if (input.kind !== "file") {
    const text = textOf(input, walk);
    return text === undefined ? undefined : { text, file: undefined };
  }
  const path = pathOf(input.word, input.cwd);
  if (path === undefined || (invocation.place !== "here" && input !== invocation.stdin)) {
    return undefined;
  }
  const file = language === "javascript" ? javaScriptModule(path, "/", walk) : path;
  if (file === undefined || isRunning(file, invocation)) return undefined;
  // With no parser for Ruby and Perl, there is no telling which parts of a whole program run.
  const hasParser = language === "python" || language === "javascript";
  const text = hasParser || walk.line.written.has(file)
    ? fileText(file, MAX_SCRIPT_BYTES, walk)
    : undefined;
  return text === undefined ? undefined : { text, file };
}

/** The project's own modules that `main` imports, where they are worth reading. */
function importsOf(
  main: Code,
  language: Language,
  { cwd }: Invocation,
  walk: Walk,
): Map<string, Code> {
  const imports = new Map<string, Code>();
  if (cwd === undefined) return imports;
  let room = MAX_IMPORTED_BYTES;
  for (const name of importedNames(main.text, language).slice(0, MAX_IMPORTS)) {
    const file = importedFile(name, language, main.file, cwd, walk);
    const text = file && file !== main.file ? fileText(file, room, walk) : undefined;
    if (!text || !isWorthReading(text, language)) continue;
    imports.set(name, { text, file });
    room -= text.length;
  }
  return imports;
}

/** The shell commands that do what the code given to Python, Node, Ruby, Perl or PHP does. */
export function codeLaunches(given: Interpreting, invocation: Invocation, walk: Walk): Launch[] {
  const { language, inline, printsValue = false } = given;
  const args = [...given.operands];
  const file = inline.length > 0 ? undefined : args.shift();
  let input: Input = file ? inputNamed(file, invocation) : invocation.stdin;
  if (inline.length > 0) {
    input = { kind: "text", word: walk.line.holes.word(textsOf(inline).join("\n")) };
  }
  invocation.code = input;
  const main = codeOn(input, language, invocation, walk);
  if (!main) return [];

  const hidesValues = /^s\W.*=\.\*/.test(main.text);
  const printed: Launch[] = given.filters && args.length > 0 && !hidesValues
    ? [{ argv: [literal("cat"), literal("--"), ...args], translated: true, file: main.file }]
    : [];
  const imports = importsOf(main, language, invocation, walk);
  // Code that only passes its input on shows a secret when it is fed one.
  const passesInputOn = inline.length > 0 && main.text.includes("stdin") &&
    (invocation.stdin.kind === "stream" || invocation.stdin.kind === "file");
  if (imports.size === 0 && !passesInputOn && !isWorthReading(main.text, language)) return printed;
  const reading = { language, main, imports, args, printsValue };
  return [...printed, ...reader.get().readCode(reading, invocation, walk)];
}
