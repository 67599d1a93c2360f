import { MAX_NESTING } from "../../base/limits.ts";
import { OverBudget } from "../budget.ts";
import { environmentValue } from "../reader.ts";
import { hasUnknown, UNKNOWN } from "../unknown.ts";
import { callFunction, type Site } from "./functions.ts";
import { stringOf, tokensOf } from "./tokens.ts";

/** Gives each variable's value. */
export type Lookup = (name: string) => string;

/** Parsed once, and worked out for each run of its recipe. */
export type Expression = (lookup: Lookup, site: Site) => string;

const NAME = /^[A-Za-z_][\w-]*$/;
const INTERPOLATION = /\{\{\{\{|\{\{((?:'[^']*'|"[^"]*"|.)*?)(?:\}\}|$)/gs;
const unknown: Expression = () => UNKNOWN;

/** What each binary operator does with two values that are known. */
const COMPARISONS: Readonly<Record<string, (left: string, right: string) => boolean | undefined>> =
  {
    "==": (left, right) => left === right,
    "!=": (left, right) => left !== right,
    "=~": (left, right) => containsPattern(left, right),
    "!~": (left, right) =>
      containsPattern(left, right) === undefined ? undefined : !left.includes(right),
  };

/** Someone else's regular expression could run for ever, so only plain text is matched. */
function containsPattern(text: string, pattern: string): boolean | undefined {
  return /^[\w-]*$/.test(pattern) ? text.includes(pattern) : undefined;
}

function combine(operator: string, left: string, right: string): string {
  if (operator === "+") return left + right;
  if (operator === "/") return `${left}/${right}`;
  if (left === UNKNOWN) return UNKNOWN;
  return operator === "&&" ? left && right : left || right;
}

/** `x'~/$NAME'`, which just expands as a shell would. */
function shellExpanded(text: string, { input }: Site): string {
  return text.replace(/^~(?=\/|$)/, "$HOME")
    .replace(
      /\$\{([^{}]*)\}|\$(\w+)/g,
      (_, braced, bare) => environmentValue(input, braced ?? bare) ?? UNKNOWN,
    );
}

/** Text with each `{{ expression }}` filled in. */
export function interpolated(text: string, lookup: Lookup, site: Site): string {
  const { budget } = site.input;
  return budget.paid(text).replace(INTERPOLATION, (_, source) => {
    if (source === undefined) return "{{";
    return budget.paid(new Parser(tokensOf(source)).expression()(lookup, site));
  });
}

/** A cursor over one statement's tokens. What it cannot read has an unknown value. */
export class Parser {
  #position = 0;
  #depth = 0;

  constructor(readonly tokens: readonly string[]) {}

  peek(ahead = 0): string | undefined {
    return this.tokens[this.#position + ahead];
  }

  next(): string | undefined {
    return this.tokens[this.#position++];
  }

  /** Steps over the next token if it is one of `wanted`. */
  accept(...wanted: string[]): string | undefined {
    return wanted.includes(this.peek() ?? "") ? this.next() : undefined;
  }

  name(): string | undefined {
    return NAME.test(this.peek() ?? "") ? this.next() : undefined;
  }

  /** Expressions, with or without commas between them, up to and over `closer`. */
  list(closer: string): Expression[] {
    const items: Expression[] = [];
    while (this.peek() !== undefined && !this.accept(closer)) {
      if (!this.accept(",")) items.push(this.expression());
    }
    return items;
  }

  expression(): Expression {
    if (++this.#depth > MAX_NESTING) throw new OverBudget();
    const first = this.peek() === "/" ? () => "" : this.value();
    const rest: [string, Expression][] = [];
    for (let operator; (operator = this.accept("+", "/", "&&", "||"));) {
      rest.push([operator, this.value()]);
    }
    this.#depth--;
    return (lookup, site) =>
      rest.reduce(
        (left, [operator, right]) =>
          combine(operator, left, site.input.budget.paid(right(lookup, site))),
        site.input.budget.paid(first(lookup, site)),
      );
  }

  value(): Expression {
    if (this.accept("if")) return this.#conditional();
    if (this.accept("(")) return this.list(")")[0] ?? unknown;
    const name = this.name();
    if (name !== undefined && this.accept("(")) {
      const args = this.list(")");
      return (lookup, site) => callFunction(name, args.map((arg) => arg(lookup, site)), site);
    }
    if (name !== undefined) return (lookup) => lookup(name);
    const token = this.next() ?? "";
    const text = stringOf(token);
    if (text === undefined) return unknown;
    if (token.startsWith("f")) return (lookup, site) => interpolated(text, lookup, site);
    return token.startsWith("x") ? (_, site) => shellExpanded(text, site) : () => text;
  }

  #conditional(): Expression {
    const left = this.expression();
    const operator = this.accept(...Object.keys(COMPARISONS));
    const right = operator ? this.expression() : unknown;
    const then = this.#branch();
    const otherwise = this.accept("else") ? this.#branch() : unknown;
    return (lookup, site) => {
      const sides = [left(lookup, site), right(lookup, site)] as const;
      const holds = operator && !sides.some(hasUnknown)
        ? COMPARISONS[operator]!(...sides)
        : undefined;
      if (holds === undefined) return UNKNOWN;
      return (holds ? then : otherwise)(lookup, site);
    };
  }

  #branch(): Expression {
    return this.accept("{") ? this.list("}")[0] ?? unknown : this.expression();
  }
}
