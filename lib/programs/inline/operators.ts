import { concatenated, contains, formatted } from "./library/data.ts";
import { joined } from "./library/paths.ts";
import type { Translator } from "./translator.ts";
import { ANYTHING, boolean, isKnown, string, type Value } from "./value.ts";

const PERCENT_PLACEHOLDER = /%(?:\((\w+)\)|[-\d.]*)[sdrf]/g;

function equals(left: Value, right: Value): boolean | undefined {
  if (left.type === "uncertain" || right.type === "uncertain") return undefined;
  if (isKnown(left) && isKnown(right)) return left.text === right.text;
  const isObject = ({ items, fields, closure }: Value): boolean =>
    Boolean(items ?? fields ?? closure);
  const [nothing, another] = left.type === "null" ? [left, right] : [right, left];
  return nothing.type === "null" && isObject(another) ? false : undefined;
}

const ORDERINGS: Readonly<Record<string, (left: number, right: number) => boolean>> = {
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  ">": (left, right) => left > right,
  ">=": (left, right) => left >= right,
};

/** The value of an operator that evaluates both its sides. */
export function operate(
  operator: string,
  left: Value,
  right: Value,
  translator: Translator,
): Value {
  switch (operator) {
    case "+":
      if (left.type === "number" && right.type === "number") return ANYTHING;
      return concatenated([left, right], translator);
    case "/":
      return left.isPath || right.isPath
        ? { ...string(joined([left, right])), isPath: true }
        : ANYTHING;
    case "%": {
      if (left.type === "number" || left.text === ANYTHING.text) return ANYTHING;
      const template = { text: left.text.replace(PERCENT_PLACEHOLDER, "%($1)") };
      const fill = (name: string, index: number): Value | undefined =>
        name ? right.fields?.get(name) : (right.items ?? [right])[index];
      return formatted(template, /%\((\w*)\)/, fill, translator);
    }
    case "==":
      return boolean(equals(left, right));
    case "!=": {
      const isEqual = equals(left, right);
      return isEqual === undefined ? ANYTHING : boolean(!isEqual);
    }
    case "in":
      return boolean(contains(right, left));
  }
  const areNumbers = left.type === "number" && right.type === "number";
  return boolean(
    areNumbers ? ORDERINGS[operator]?.(Number(left.text), Number(right.text)) : undefined,
  );
}
