import { Journal } from "./scope.ts";
import type { Exit, Node } from "./syntax.ts";
import type { Translator } from "./translator.ts";
import { ANYTHING, isKnown, isWhole, itemsOf, list, truthOf, type Value } from "./value.ts";

const NEAREST_FIRST: readonly Exit[] = ["loop", "function", "program"];

/** A loop over more items than this is read once, for all of them together. */
const MAX_ROUNDS = 32;

/** The strings that a piece of code spells out. */
function stringsIn(node: unknown): string[] {
  if (typeof node !== "object" || node === null) return [];
  if ("value" in node && typeof node.value === "string") return [node.value];
  return Object.values(node).flatMap(stringsIn);
}

/** Which parts of the code run: branches, loops, and the ways out of them. */
export class Flow {
  readonly journal = new Journal();
  /** Set while the code is on its way out of a loop, a function or the program. */
  leaving: Exit | undefined;
  /** The current item of each loop that is being read. */
  readonly #items: Value[] = [];

  constructor(readonly translator: Translator) {}

  /** Whether `test` holds. If that is unknown, it may be picking among the items of a loop. */
  decide(test: Value, written: Node | undefined): boolean | undefined {
    const truth = truthOf(test);
    // A bare `if line:` only passes over blanks.
    const isFilter = truth === undefined && !test.isFileTest && !this.#items.includes(test);
    for (const item of isFilter ? this.#items.filter((each) => !isKnown(each)) : []) {
      this.translator.narrow(item, stringsIn(written));
    }
    return truth;
  }

  /** Reads each of `arms`, of which one runs, and gives a value that stands for theirs. */
  oneOf(arms: readonly (() => Value)[]): Value {
    const outcomes = arms.map((arm) => {
      let value = ANYTHING;
      const writes = this.journal.trial(() => value = arm());
      const { leaving } = this;
      this.leaving = undefined;
      return { value, writes, leaving };
    });
    this.leaving = outcomes.every(({ leaving }) => leaving)
      ? NEAREST_FIRST.find((exit) => outcomes.some(({ leaving }) => leaving === exit))
      : undefined;
    // What an arm sets before a `break` or a `return` is still there afterwards.
    const lasting = outcomes.filter(({ leaving }) => leaving !== "program");
    this.journal.join(
      lasting.map(({ writes }) => writes),
      (values) => this.translator.either(values),
    );
    return this.translator.either(
      outcomes.filter(({ leaving }) => !leaving).map(({ value }) => value),
    );
  }

  /** Reads code that may not run. */
  perhaps(arm: () => Value): Value {
    let value = ANYTHING;
    this.oneOf([() => value = arm(), () => ANYTHING]);
    return value;
  }

  /** Reads `body` for each item, or with `once` for all together, and gives the list of its values. */
  loop(values: Value, body: (item: Value) => Value[], once: boolean): Value {
    const all = itemsOf(values);
    const isMerged = all.length > (once ? 1 : MAX_ROUNDS);
    const isCertain = isWhole(values) && !isMerged;
    const results: Value[] = [];
    const round = (item: Value): Value => {
      this.#items.push(item);
      const given = body(item);
      this.#items.pop();
      if (!this.leaving) results.push(...given);
      if (this.leaving === "loop") this.leaving = undefined;
      return ANYTHING;
    };
    // A list that may be filled in a way that is not followed has some item.
    const rounds = all.length === 0 && !isCertain ? [ANYTHING] : [...all];
    for (const item of isMerged ? [this.translator.either(all)] : rounds) {
      if (this.leaving) break;
      if (isCertain) round(item);
      else this.perhaps(() => round(item));
    }
    return list(results, !isCertain);
  }
}
