// The common part of Go's templates, as Task uses them. The rest has an unknown value.
import { basename, dirname, join } from "@std/path";
import { attempt } from "../../base/errors.ts";
import { MAX_NESTING } from "../../base/limits.ts";
import { currentOs, onWindows } from "../../base/platform.ts";
import type { Budget } from "../budget.ts";
import { shellWord } from "../shell_text.ts";
import { hasUnknown, UNKNOWN, withoutUnset } from "../unknown.ts";

export type Value = string | boolean | readonly string[];

export interface TemplateInput {
  /** The value of `.NAME`. */
  variable(name: string): Value;
  environment(name: string): string;
  readonly budget: Budget;
}

const ACTION = /\{\{(- )?((?:"[^"]*"|`[^`]*`|.)*?)( -)?(?:\}\}|$)/gs;
const TOKEN = /"(?:[^"\\]|\\.)*"?|`[^`]*`?|[()|]|[^\s()|]+/g;

export function textOfValue(value: Value | undefined): string {
  return typeof value === "object" ? `[${value.join(" ")}]` : String(value ?? "");
}

/** Whether a value counts as true, or nothing when that cannot be told. */
export function truthOf(value: Value = ""): boolean | undefined {
  if (typeof value !== "string") return value === true || (value !== false && value.length > 0);
  return value === UNKNOWN ? undefined : withoutUnset(value) !== "";
}

/** A function of text, whose result is unknown when an argument is. */
function ofText(run: (args: string[], input: TemplateInput) => Value): TemplateFunction {
  return (args, input) => {
    const texts = args.map(textOfValue);
    return texts.some(hasUnknown) ? UNKNOWN : run(texts, input);
  };
}

/** The first value whose truth is `wanted` or unknown, or else the last. */
function firstThatIs(wanted: boolean, values: readonly Value[]): Value {
  return values.find((value) => truthOf(value) !== !wanted) ?? values.at(-1) ?? UNKNOWN;
}

function isEqual([first = "", ...others]: string[]): boolean {
  return others.map(withoutUnset).includes(withoutUnset(first));
}

type TemplateFunction = (args: readonly Value[], input: TemplateInput) => Value;

const FUNCTIONS: ReadonlyMap<string, TemplateFunction> = new Map(Object.entries<TemplateFunction>({
  default: ([fallback = "", value = ""]) => firstThatIs(true, [value, fallback]),
  or: (args) => firstThatIs(true, args),
  coalesce: (args) => firstThatIs(true, args),
  and: (args) => firstThatIs(false, args),
  not: ([value]) => truthOf(value) === undefined ? UNKNOWN : !truthOf(value),
  eq: ofText(isEqual),
  ne: ofText((args) => !isEqual(args)),
  index: ([list, at]) => typeof list === "object" ? list[Number(at)] ?? UNKNOWN : UNKNOWN,
  join: ([joint, list], { budget }) => {
    if (typeof list !== "object") return UNKNOWN;
    budget.spend(list.length * textOfValue(joint).length);
    return list.join(textOfValue(joint));
  },
  OS: () => currentOs(),
  exeExt: () => onWindows() ? ".exe" : "",
  env: ofText(([name = ""], input) => input.environment(name)),
  shellQuote: ([value]) => shellWord(textOfValue(value)),
  q: ([value]) => shellWord(textOfValue(value)),
  quote: ([value]) => `"${textOfValue(value).replace(/["\\]/g, "\\$&")}"`,
  toSlash: ([path = ""]) => path,
  fromSlash: ([path = ""]) => path,
  joinPath: ofText(([first = "", ...rest]) => join(first, ...rest)),
  base: ofText(([path = ""]) => basename(path)),
  dir: ofText(([path = ""]) => dirname(path)),
  trim: ofText(([text = ""]) => text.trim()),
  upper: ofText(([text = ""]) => text.toUpperCase()),
  lower: ofText(([text = ""]) => text.toLowerCase()),
  replace: ofText(([from = "", to = "", text = ""], { budget }) =>
    budget.replaceAll(text, from, to)
  ),
}));

function operandValue(token: string, input: TemplateInput): Value {
  if (/^\.\w+$/.test(token)) return input.variable(token.slice(1));
  if (token.startsWith("`")) return token.slice(1, -1);
  if (token.startsWith('"')) return String(attempt(() => JSON.parse(token)) ?? UNKNOWN);
  if (token === "true" || token === "false") return token === "true";
  return /^-?\d/.test(token) ? token : FUNCTIONS.get(token)?.([], input) ?? UNKNOWN;
}

/** Takes a pipeline from `tokens`, which are in reverse, up to and over its closing bracket. */
function pipeline(tokens: string[], input: TemplateInput, depth = 0): Value {
  let piped: Value[] = [];
  let token: string | undefined;
  do {
    const name = /^[A-Za-z]/.test(tokens.at(-1) ?? "") ? tokens.pop() : undefined;
    const args: Value[] = [];
    while ((token = tokens.pop()) !== undefined && token !== "|" && token !== ")") {
      const isGroup = token === "(" && depth < MAX_NESTING;
      args.push(isGroup ? pipeline(tokens, input, depth + 1) : operandValue(token, input));
      input.budget.spend(textOfValue(args.at(-1)).length);
    }
    if (name === undefined) piped = [args.length === 1 ? args[0]! : UNKNOWN];
    else piped = [FUNCTIONS.get(name)?.([...args, ...piped], input) ?? operandValue(name, input)];
  } while (token === "|");
  return piped[0]!;
}

export function evaluate(source: string, input: TemplateInput): Value {
  return pipeline((source.match(TOKEN) ?? []).reverse(), input);
}

/** An open `if`, `range` or `with`. */
interface Block {
  isWriting: boolean;
  /** No later `else` is taken. */
  isSettled: boolean;
}

export function render(template: string, input: TemplateInput): string {
  const blocks: Block[] = [];
  const isWriting = (): boolean => blocks.at(-1)?.isWriting ?? true;
  let output = "";
  const write = (text: string): void => {
    if (isWriting()) output += input.budget.paid(text);
  };
  const open = (isReached: boolean, keyword: string, source: string): void => {
    let holds: boolean | undefined = isReached;
    if (isReached && keyword) {
      holds = keyword === "if" ? truthOf(evaluate(source, input)) : undefined;
    }
    if (holds === undefined) write(UNKNOWN);
    blocks.push({ isWriting: holds === true, isSettled: !isReached || holds !== false });
  };

  let [position, trimsNext] = [0, false];
  for (const match of input.budget.paid(template).matchAll(ACTION)) {
    const [whole, trimsBefore, action = "", trimsAfter] = match;
    const text = template.slice(position, match.index);
    const start = trimsNext ? text.trimStart() : text;
    write(trimsBefore ? start.trimEnd() : start);
    [position, trimsNext] = [match.index + whole.length, trimsAfter !== undefined];

    const [, isElse, keyword = "", source = ""] = /^(else\b\s*)?(?:(if|range|with|end)\b)?(.*)/s
      .exec(action.trim())!;
    if (keyword === "end") blocks.pop();
    else if (isElse) open(blocks.pop()?.isSettled === false, keyword, source);
    else if (keyword) open(isWriting(), keyword, source);
    else if (isWriting() && !/^\/\*|^\$\w+\s*:?=/.test(source)) {
      write(textOfValue(evaluate(source, input)));
    }
  }
  write(trimsNext ? template.slice(position).trimStart() : template.slice(position));
  return output;
}
