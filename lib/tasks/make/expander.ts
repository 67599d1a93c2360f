import { MAX_NESTING } from "../../base/limits.ts";
import { environmentValue, type ReaderInput } from "../reader.ts";
import { hasUnknown, UNKNOWN, unset, withoutUnset } from "../unknown.ts";
import { applyFunction, FUNCTIONS, shellOutput } from "./functions.ts";
import { closingIndex, splitArguments, splitAt, wordsOf } from "./syntax.ts";
import { type Assignment, type Origin, outranks, type Scope, type Variable } from "./variables.ts";

/** Whether a condition holds, or nothing when that cannot be told. */
function truthOf(text: string): boolean | undefined {
  if (withoutUnset(text).replaceAll(UNKNOWN, "").trim() !== "") return true;
  return hasUnknown(text) ? undefined : false;
}

/** Expands make's references to variables and functions. */
export class Expander {
  readonly #expanding = new Set<Variable>();
  #depth = 0;

  /** `evaluate` reads text as a part of the makefile, for `$(eval)`. */
  constructor(
    readonly input: ReaderInput,
    readonly evaluate: (text: string, scope: Scope) => void,
  ) {}

  expand(text: string, scope: Scope): string {
    this.input.budget.spend(text.length);
    if (!text.includes("$")) return text;
    if (this.#depth >= 2 * MAX_NESTING) return UNKNOWN;
    this.#depth++;
    try {
      let [result, position] = ["", 0];
      for (let dollar = text.indexOf("$"); dollar >= 0; dollar = text.indexOf("$", position)) {
        const next = text[dollar + 1] ?? "$";
        const isBracketed = next === "(" || next === "{";
        const end = isBracketed ? closingIndex(text, dollar + 1) : dollar + 1;
        const reference = isBracketed ? text.slice(dollar + 2, end) : next;
        const value = next === "$" ? "$" : this.#reference(reference, scope);
        result += text.slice(position, dollar) + this.input.budget.paid(value);
        position = end + 1;
      }
      return result + text.slice(position);
    } finally {
      this.#depth--;
    }
  }

  variable(name: string, scope: Scope): Variable | undefined {
    const own = scope.get(name);
    if (own && own.origin !== "default") return own;
    const value = environmentValue(this.input, name);
    return value === undefined ? own : { value, isSimple: true, origin: "environment" };
  }

  valueOf(name: string, scope: Scope): string {
    const variable = this.variable(name, scope);
    if (!variable) return name.includes("MAGUS_UNKNOWN") ? UNKNOWN : unset(name);
    if (variable.isSimple) return variable.value;
    if (this.#expanding.has(variable)) return UNKNOWN;
    this.#expanding.add(variable);
    try {
      return this.expand(variable.value, scope);
    } finally {
      this.#expanding.delete(variable);
    }
  }

  /** Sets a variable in `into`. Under a condition that may not hold, its value becomes unknown. */
  assign(assignment: Assignment, into: Scope, scope = into, isCertain = true): void {
    const { operator, modifiers } = assignment;
    const name = withoutUnset(this.expand(assignment.name, scope));
    const origin: Origin = modifiers.includes("override") ? "override" : "file";
    const before = this.variable(name, into);
    if (modifiers.includes("export")) into.exports.set(name, true);
    if (before && (operator === "?=" || outranks(before.origin, origin))) return;

    const isSimple = operator === "+=" ? before?.isSimple === true : /^[:!]/.test(operator);
    let value = isSimple ? this.expand(assignment.value, scope) : assignment.value;
    if (operator === "!=") value = shellOutput(value, this.input);
    if (!isCertain && value !== before?.value) value = UNKNOWN;
    if (operator === "+=" && before?.value) value = `${before.value} ${value}`;
    into.own.set(name, { value, isSimple, origin });
  }

  #reference(reference: string, scope: Scope): string {
    const [head, name] = /^([a-z-]+)\s+/.exec(reference) ?? [];
    if (head && name) return this.#function(name, reference.slice(head.length), scope);
    const [variable, substitution = ""] = splitAt(reference, ":");
    const value = this.valueOf(withoutUnset(this.expand(variable, scope)), scope);
    const [from, to] = splitAt(substitution, "=");
    if (to === undefined) return value;
    const patterns = [from, to].map((part) => this.expand(part, scope));
    const stem = patterns[0]!.includes("%") ? "" : "%";
    return applyFunction("patsubst", [...patterns.map((part) => stem + part), value], this.input);
  }

  #function(name: string, text: string, scope: Scope): string {
    const expand = (part = ""): string => this.expand(part, scope);
    switch (name) {
      case "if": {
        const [condition, then, otherwise] = splitArguments(text, 3);
        const holds = truthOf(expand(condition));
        return holds === undefined ? UNKNOWN : expand(holds ? then : otherwise);
      }
      case "or":
      case "and": {
        let value = "";
        for (const part of splitArguments(text)) {
          value = expand(part.trim());
          if (truthOf(value) !== (name === "and")) break;
        }
        return value;
      }
      case "foreach": {
        const [variable, list, body = ""] = splitArguments(text, 3);
        const bound = expand(variable).trim();
        return wordsOf(withoutUnset(expand(list)))
          .map((word) => this.expand(body, scope.with([[bound, word]]))).join(" ");
      }
      case "call":
        return this.#call(splitArguments(text).map(expand), scope);
      case "eval":
        this.evaluate(expand(text), scope);
        return "";
      case "value":
        return this.variable(expand(text), scope)?.value ?? unset(text);
      case "origin":
        return this.variable(expand(text), scope)?.origin ?? "undefined";
      default: {
        const args = splitArguments(text, FUNCTIONS.get(name)?.arity).map(expand);
        return applyFunction(name, args, this.input);
      }
    }
  }

  #call(args: readonly string[], scope: Scope): string {
    const macro = scope.get(args[0]!.trim());
    if (!macro || macro.isSimple) return macro?.value ?? UNKNOWN;
    // An argument that is left out is empty, and not that of an outer call.
    const places = Array.from({ length: Math.max(args.length, 10) }, (_, place) => place);
    return this.expand(macro.value, scope.with(places.map((at) => [`${at}`, args[at] ?? ""])));
  }
}
