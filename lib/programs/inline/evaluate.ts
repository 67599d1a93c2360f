import { LimitError } from "../../base/errors.ts";
import { MAX_NESTING } from "../../base/limits.ts";
import { spend } from "../../shell/context.ts";
import { applyCall, isKnownCall } from "./calls.ts";
import { type Token, tokenize } from "./tokens.ts";
import type { Translator, Value } from "./translator.ts";

const CLOSER: Record<string, string> = { "(": ")", "[": "]", "{": "}" };
const ESCAPES: Record<string, string> = { n: "\n", t: "\t" };
const ENVIRONMENT = /^(environ|env|\$?ENV)$/;
const ENDS_BARE_ARGUMENTS = /^(if|unless|or|and|do|for|foreach|while|end)$/;

/** How many tokens may stand before a comprehension's `for`. */
const COMPREHENSION_REACH = 48;

interface Arguments {
  args: Value[];
  named: Map<string, Value>;
}

/**
 * Reads code once from left to right, with no regard for control flow. It follows strings through
 * variables, concatenation and path helpers, and hands each call to the table of known ones.
 */
class Evaluator {
  #index = 0;
  #isLookingAhead = false;

  constructor(
    readonly tokens: readonly Token[],
    readonly translator: Translator,
    readonly variables: Map<string, Value>,
    private depth: number,
  ) {}

  #peek(ahead = 0): Token | undefined {
    return this.tokens[this.#index + ahead];
  }

  #isMark(text: string, ahead = 0): boolean {
    const token = this.#peek(ahead);
    return token?.kind === "mark" && token.text === text;
  }

  #take(...marks: string[]): boolean {
    const found = marks.some((mark) => this.#isMark(mark));
    if (found) this.#index++;
    return found;
  }

  /** Evaluates everything up to `closer`, keeping each comma-separated item's value. */
  list(closer?: string): Arguments {
    if (++this.depth > MAX_NESTING) {
      throw new LimitError(`Inline code nests deeper than ${MAX_NESTING} levels`);
    }
    const { args, named }: Arguments = { args: [], named: new Map() };
    let isFresh = true;
    if (closer && this.translator.language === "python") this.#bindComprehension();
    while (this.#peek() && !(closer && this.#take(closer))) {
      if (this.#take(",")) isFresh = true;
      else if (this.#peek()!.kind === "newline") this.#index++;
      else if (!this.#import() && !this.#binding(named, closer === ")")) {
        const value = this.#expression(named);
        // An item with more to it than we follow, such as a conditional, has no known value.
        if (isFresh) args.push(value);
        else args[args.length - 1] = this.translator.unknown();
        isFresh = false;
      }
    }
    this.depth--;
    return { args, named };
  }

  /** In `[f(x) for x in values]`, the loop has to be read before what precedes it. */
  #bindComprehension(): void {
    const start = this.#index;
    for (let [ahead, depth] = [0, 0]; ahead < COMPREHENSION_REACH && depth >= 0; ahead++) {
      const { kind, text } = this.#peek(ahead) ?? { kind: "mark", text: ")" };
      if (kind === "mark") depth += Number("([{".includes(text)) - Number(")]}".includes(text));
      if (
        kind !== "name" || text !== "for" || depth > 0 || !this.#peek(ahead + 1) ||
        this.#isLookingAhead
      ) continue;
      [this.#index, this.#isLookingAhead] = [start + ahead + 1, true];
      this.#binding(new Map(), false);
      [this.#index, this.#isLookingAhead] = [start, false];
      return;
    }
  }

  /** `os as o` in Python's imports, and `files from "fs"` in JavaScript's. */
  #import(): boolean {
    const [first, link, last] = [this.#peek()!, this.#peek(1), this.#peek(2)];
    if (first.kind !== "name" || link?.kind !== "name" || !last) return false;
    const isPython = link.text === "as" && /^(import|,)$/.test(this.#peek(-1)?.text ?? "");
    if (!isPython && (link.text !== "from" || last.kind !== "string")) return false;
    const [alias, module] = isPython ? [last.text, first.text] : [first.text, last.text];
    this.variables.set(alias, { text: "", module: module.replace(/^node:|.*\//, "") });
    this.#index += 3;
    return true;
  }

  /** `name = value`, `name: value`, or a loop's `name in values`. */
  #binding(named: Map<string, Value>, inCall: boolean): boolean {
    const [name, sign] = [this.#peek()!, this.#peek(1)];
    const isLoop = sign?.kind === "name" && /^(in|of)$/.test(sign.text) && this.#followsFor();
    const isKey = this.#isMark(":", 1) && (inCall || this.translator.language === "javascript");
    if (name.kind !== "name" || !(isLoop || isKey || this.#isMark("=", 1))) return false;
    this.#index += 2;
    const value = this.#expression(named);
    named.set(name.text, value);
    if (isLoop) this.variables.set(name.text, this.#anyOf(value));
    else if (!isKey && !inCall) this.variables.set(name.text, value);
    return true;
  }

  #followsFor(): boolean {
    return [-1, -3].some((back) => this.#peek(back)?.text === "for");
  }

  #anyOf(value: Value): Value {
    return value.items ? { text: this.translator.walk.line.holes.either(value.items) } : value;
  }

  #expression(named: Map<string, Value>): Value {
    let value = this.#chain(named);
    for (;;) {
      const joint = value.isPath && this.#take("/") ? "/" : "";
      if (!joint && !this.#take(this.translator.language === "perl" ? "." : "+")) return value;
      const next = this.#chain(named);
      spend(this.translator.walk, next.text.length);
      value = value.items
        ? { text: value.text, items: [...value.items, ...this.translator.textsOf(next)] }
        : { text: value.text + joint + next.text, isPath: value.isPath };
    }
  }

  #string({ kind, text, interpolates }: Token): Value {
    const pieces = interpolates ? text.split(interpolates) : [text];
    const value = pieces.map((piece, index) =>
      index % 2 === 0
        ? piece.replace(/\\([^])/g, (_, letter) => ESCAPES[letter] ?? letter)
        : evaluate(piece, this.translator, this.variables, this.depth).text
    ).join("");
    spend(this.translator.walk, value.length);
    if (kind !== "backticks") return { text: value };
    this.translator.shell(value);
    return this.translator.unknown();
  }

  /** Ruby and Perl let a call's arguments stand without parentheses. */
  #bareArguments(name: string): Arguments | undefined {
    const next = this.#peek();
    const isBare = /^(ruby|perl)$/.test(this.translator.language) && isKnownCall(name);
    if (!isBare) return undefined;
    const { args, named }: Arguments = { args: [], named: new Map() };
    const opensList = this.#isMark("[") || this.#isMark("<");
    if (
      !opensList && (!next || /mark|newline/.test(next.kind) || ENDS_BARE_ARGUMENTS.test(next.text))
    ) return { args, named };
    if (++this.depth > MAX_NESTING) {
      throw new LimitError(`Inline code nests deeper than ${MAX_NESTING} levels`);
    }
    do {
      if (this.#peek()?.text === "my") this.#index++;
      args.push(this.#expression(named));
    } while (this.#take(","));
    this.depth--;
    return { args, named };
  }

  #primary(named: Map<string, Value>): Value | undefined {
    const token = this.tokens[this.#index++];
    if (token?.kind === "string" || token?.kind === "backticks") return this.#string(token);
    const closer = token?.kind === "mark" ? CLOSER[token.text] : undefined;
    if (!closer) return undefined;
    const inner = this.list(closer);
    if (closer === "}") { for (const [key, value] of inner.named) named.set(key, value); }
    if (closer === ")" && inner.args.length === 1) return inner.args[0];
    return closer === "}"
      ? undefined
      : { ...this.translator.unknown(), items: inner.args.map(({ text }) => text) };
  }

  /** A value followed by any number of `.name`, `(arguments)` and `[index]`. */
  #chain(named: Map<string, Value>): Value {
    const { translator } = this;
    while (/^(await|new)$/.test(this.#peek()?.text ?? "") && this.#peek()!.kind === "name") {
      this.#index++;
    }
    let value: Value | undefined;
    let owner = "";
    let isFirst = this.#peek()?.kind === "name";
    if (!isFirst) value = this.#primary(named);
    while (
      isFirst || this.#take("::", "->") || (translator.language !== "perl" && this.#take("."))
    ) {
      if (this.#peek()?.kind !== "name") break;
      const name = this.tokens[this.#index++]!.text;
      const call = this.#take("(") ? this.list(")") : this.#bareArguments(name);
      owner = value?.module ?? owner;
      const receiver = value?.module ? undefined : value;
      if (call) {
        value = applyCall(
          name === "new" ? owner : name,
          { owner, receiver, ...call },
          translator,
        );
      } else if (ENVIRONMENT.test(name)) value = this.#environment();
      else if (value?.module === "env") value = translator.variable(name);
      else if (isFirst) value = this.variables.get(name);
      else value = /^(text|content|name)$/.test(name) ? receiver : undefined;
      // Bun and zx run a template that is tagged with `$`.
      if (name === "$" && this.#peek()?.interpolates) translator.shell(this.#primary(named)!.text);
      owner = call ? "?" : name;
      isFirst = false;
      this.#bindCallback(value);
    }
    return value ?? translator.unknown();
  }

  #environment(): Value {
    const closer = this.#isMark("[")
      ? "]"
      : this.#isMark("{") && this.translator.language === "perl"
      ? "}"
      : undefined;
    if (!closer) return { ...this.translator.unknown(), module: "env" };
    const key = this.#peek(1)?.text ?? "";
    this.#index++;
    this.list(closer);
    return this.translator.variable(key);
  }

  /** Gives the parameter of `values.forEach(x => ...)` or `values.each { |x| ... }` its value. */
  #bindCallback(values: Value | undefined): void {
    if (!values || !/^(forEach|each|map)$/.test(this.#peek(1)?.text ?? "")) return;
    const parameter = [3, 4].map((ahead) => this.#peek(ahead)).find((token) =>
      token?.kind === "name"
    );
    if (parameter) this.variables.set(parameter.text, this.#anyOf(values));
  }
}

/** Hands each call in `code` to the translator, and gives the value of its first expression. */
export function evaluate(
  code: string,
  translator: Translator,
  variables = new Map<string, Value>(),
  depth = 0,
): Value {
  const tokens = tokenize(code, translator.language);
  return new Evaluator(tokens, translator, variables, depth).list().args[0] ?? translator.unknown();
}
