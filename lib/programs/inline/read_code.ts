// The part of reading code that is loaded only when there is something to read.
import { LimitError } from "../../base/errors.ts";
import { MAX_INLINE_CODE_LENGTH } from "../../base/limits.ts";
import { Deferred } from "../../base/deferred.ts";
import type { Walk } from "../../shell/context.ts";
import type { Invocation } from "../../shell/invocation.ts";
import type { Launch } from "../../shell/launch.ts";
import type { Word } from "../../shell/word.ts";
import { Evaluator, type Importer } from "./evaluate.ts";
import { parseOneLiner } from "./languages/one_liners.ts";
import type { Language, Node } from "./syntax.ts";
import { Translator } from "./translator.ts";
import type { Value } from "./value.ts";

const python = new Deferred(() => import("./languages/python.ts"));
const javascript = new Deferred(() => import("./languages/javascript.ts"));

/** A text, and the file that it is in unless it was given on the line. */
export interface Code {
  readonly text: string;
  readonly file: string | undefined;
}

export interface Reading {
  readonly language: Language;
  readonly main: Code;
  /** The project's own modules that it imports, by the names that it uses for them. */
  readonly imports: ReadonlyMap<string, Code>;
  readonly args: readonly Word[];
  readonly printsValue: boolean;
}

function parse({ text, file }: Code, language: Language): Node | undefined {
  if (text.length > MAX_INLINE_CODE_LENGTH) {
    throw new LimitError("The code in the command is longer than the limit of 512 KiB");
  }
  const clean = text.replace(/^\ufeff/, "").replaceAll("\r\n", "\n");
  if (language === "python") return python.get().parsePython(clean);
  if (language !== "javascript") return parseOneLiner(clean, language);
  return javascript.get().parseJavaScript(clean, !/\.[cm]?js$/.test(file ?? ""));
}

/** The shell commands that do what the code does. */
export function readCode(reading: Reading, invocation: Invocation, walk: Walk): Launch[] {
  const { language, main, imports } = reading;
  const code = parse(main, language);
  if (!code) return [];
  const args = reading.args.map((word): Value => ({
    text: walk.line.holes.asValue(word),
    isPartial: !word.known || word.glob !== undefined,
  }));
  // Node leaves the program's name out when the code is on the line.
  if (main.file !== undefined || language !== "javascript") {
    args.unshift({ text: main.file ?? "-" });
  }

  const source = { language, file: main.file };
  const translator = new Translator(source, args, invocation, walk);
  const unread = new Set(imports.values());
  const importer: Importer = (name, { file }) => {
    const found = file === main.file ? imports.get(name) : undefined;
    if (found?.file === undefined) return undefined;
    return { file: found.file, code: unread.delete(found) ? parse(found, language) : undefined };
  };
  const { value } = new Evaluator(translator, importer).run(code, source, true);
  if (reading.printsValue) translator.print([value]);
  return translator.launches;
}
