// The common part of Tera's templates, as mise uses them. The rest has an unknown value.
import type { Budget } from "../budget.ts";
import { UNKNOWN, withoutUnset } from "../unknown.ts";

export interface TemplateInput {
  /** The value of a name such as `config_root` or `env.HOME`. */
  variable(name: string): string | undefined;
  /** The passed argument that `arg()` stands for. */
  argument?(name: string | undefined, isRest: boolean): string | undefined;
  readonly budget: Budget;
}

const TAG = /\{\{-?(.*?)(?:-?\}\}|$)|\{%-?\s*(\w*).*?(?:%\}|$)|\{#.*?(?:#\}|$)/gs;
const NAMED_ARGUMENT = /\b(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\w+))/g;

function namedArguments(text: string): Map<string, string> {
  const found = [...text.matchAll(NAMED_ARGUMENT)];
  return new Map(found.map(([, name, double, single, bare]) => [name!, double ?? single ?? bare!]));
}

function evaluate(source: string, input: TemplateInput): string {
  const [head = "", ...filters] = source.split("|").map((part) => part.trim());
  const args = namedArguments(head);
  let value: string | undefined;
  let fallback = args.get("default");
  if (head.startsWith("arg(")) {
    value = input.argument?.(args.get("name"), args.get("var") === "true");
  } else if (head.startsWith("get_env(")) value = input.variable(`env.${args.get("name")}`);
  else if (/^[\w.]+$/.test(head)) value = input.variable(head);
  else return UNKNOWN;
  for (const filter of filters) {
    if (!filter.startsWith("default(")) return UNKNOWN;
    fallback ??= namedArguments(filter).get("value");
  }
  const isSet = value !== undefined && withoutUnset(value) !== "";
  return (isSet ? value : fallback ?? value) ?? UNKNOWN;
}

/** A block such as `{% if %}` is unknown as a whole. */
export function render(template: string, input: TemplateInput): string {
  let [output, position, depth] = ["", 0, 0];
  for (const match of input.budget.paid(template).matchAll(TAG)) {
    const [whole, expression, keyword = ""] = match;
    const opens = ["if", "for", "raw", "filter"].includes(keyword);
    if (depth === 0) {
      output += template.slice(position, match.index);
      if (opens) output += UNKNOWN;
      if (expression !== undefined) output += input.budget.paid(evaluate(expression, input));
    }
    if (opens) depth++;
    else if (keyword.startsWith("end") && depth > 0) depth--;
    position = match.index + whole.length;
  }
  return output + template.slice(position);
}
