import { hasUnknown, withoutUnset } from "../unknown.ts";
import type { Expander } from "./expander.ts";
import { closingIndex, splitArguments } from "./syntax.ts";
import type { Scope } from "./variables.ts";

/** Nothing stands for "only running something could tell". */
type Truth = boolean | undefined;

const TEST = /^if(n?)(eq|def)(?![^\s("'])\s*(.*)/s;
const QUOTED_PAIR = /^(["'])(.*?)\1\s+(["'])(.*)\3$/;

function both(a: Truth, b: Truth): Truth {
  if (a === false || b === false) return false;
  return a && b;
}

const not = (truth: Truth): Truth => truth === undefined ? undefined : !truth;

/** Follows `ifeq`, `ifdef`, `else` and `endif` through one file. */
export class Conditionals {
  /** For each open one: whether this branch is read, and whether a later branch could be. */
  readonly #open: { isRead: Truth; isLeft: Truth }[] = [];

  constructor(readonly expander: Expander, readonly scope: Scope) {}

  /** Whether make reads the lines here. */
  get isRead(): Truth {
    return this.#open.length === 0 || this.#open.at(-1)!.isRead;
  }

  /** Takes in a line, if it is one of those directives. */
  accept(line: string): boolean {
    if (TEST.test(line)) this.#branch(this.isRead, line);
    else if (/^else(\s|$)/.test(line)) this.#branch(this.#open.pop()?.isLeft, line.slice(4).trim());
    else if (/^endif(\s|$)/.test(line)) this.#open.pop();
    else return false;
    return true;
  }

  #branch(isReached: Truth, test: string): void {
    const holds = isReached !== false && this.#holds(test);
    this.#open.push({ isRead: both(isReached, holds), isLeft: both(isReached, not(holds)) });
  }

  #holds(test: string): Truth {
    const [, negated, kind, operands = ""] = TEST.exec(test) ?? [];
    if (kind === undefined) return true;
    const holds = kind === "def" ? this.#isDefined(operands) : this.#areEqual(operands);
    return negated ? not(holds) : holds;
  }

  #expanded(text = ""): string {
    return withoutUnset(this.expander.expand(text, this.scope));
  }

  #isDefined(name: string): Truth {
    const value = this.expander.variable(this.#expanded(name).trim(), this.scope)?.value ?? "";
    return hasUnknown(value) ? undefined : withoutUnset(value) !== "";
  }

  #areEqual(operands: string): Truth {
    const quoted = QUOTED_PAIR.exec(operands);
    const [left, right] = quoted
      ? [quoted[2], quoted[4]]
      : splitArguments(operands.slice(1, closingIndex(operands, 0)), 2).map((side) => side.trim());
    const sides = [this.#expanded(left), this.#expanded(right)];
    return sides.some(hasUnknown) ? undefined : sides[0] === sides[1];
  }
}
