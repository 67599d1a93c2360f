// What a `Where-Object` asks of each item, put as a test for `find` or a pattern for `grep`.
import type { Context } from "../../shell/context.ts";
import { plainText } from "../../shell/powershell/operators.ts";
import { type Expression, expressionOf, soleStatement } from "../../shell/powershell/syntax.ts";
import { isKnown, TRUE, type Value } from "../../shell/powershell/values.ts";
import { keyOf, variableValue } from "../../shell/powershell/variables.ts";

export type Condition =
  /** A property, or with an empty name the item itself, matches one of these wildcards. */
  | { readonly kind: "like"; readonly property: string; readonly globs: readonly string[] }
  | { readonly kind: "not"; readonly operand: Condition }
  | { readonly kind: "and" | "or"; readonly operands: readonly Condition[] }
  | { readonly kind: "unknown" };

const UNKNOWN: Condition = { kind: "unknown" };

/** A regular expression as wildcards, when it is only plain texts, anchors and one choice. */
function globsOf(pattern: string): (string | undefined)[] {
  const group = /^([^()|]*)\((?:\?:)?([^()]*)\)([^()|]*)$/.exec(pattern);
  const [, before = "", choices = pattern, after = ""] = group ?? [];
  return choices.split("|").map((choice) => {
    const whole = before + choice + after;
    const plain = plainText(whole.replace(/^\^|\$$/g, ""));
    return plain && `${whole.startsWith("^") ? "" : "*"}${plain}${whole.endsWith("$") ? "" : "*"}`;
  });
}

export function comparison(property: string, operator: string, values: Value): Condition {
  const [, negative, test] = /^-[ci]?(not|n(?=e))?(eq?|like|match|in)$/.exec(operator) ?? [];
  const globs = test === "match" ? values.flatMap(globsOf) : values;
  if (!test || globs.length === 0 || !globs.every((glob) => glob !== undefined)) return UNKNOWN;
  const like: Condition = { kind: "like", property, globs };
  return negative ? { kind: "not", operand: like } : like;
}

/** The name in `$_.Name`, which is empty for `$_` alone. */
function propertyIn(expression: Expression): string | undefined {
  if (expression.type === "variable") return keyOf(expression.name) === "$_" ? "" : undefined;
  if (expression.type !== "access" || propertyIn(expression.target) !== "") return undefined;
  const [step, ...more] = expression.steps;
  const isPlain = step?.type === "property" && more.length === 0;
  return isPlain && step.name.type === "text" ? step.name.value.toLowerCase() : undefined;
}

function enclosed(expression: Expression): Expression | undefined {
  const statement = soleStatement(expression);
  return statement && expressionOf(statement);
}

/** The value of an expression that runs nothing, if it is known. */
function constant(expression: Expression | undefined, context: Context): Value | undefined {
  let value: Value | undefined;
  if (expression?.type === "text") value = [expression.value];
  else if (expression?.type === "variable") value = variableValue(expression.name, context);
  else if (expression?.type === "group") value = constant(enclosed(expression), context);
  else if (expression?.type === "list") {
    const items = expression.items.map((item) => constant(item, context));
    if (items.every((item) => item !== undefined)) value = items.flat();
  }
  return value && isKnown(value) ? value : undefined;
}

export function conditionOf(expression: Expression, context: Context): Condition {
  const inner = enclosed(expression);
  if (inner) return conditionOf(inner, context);
  if (expression.type === "unary" && /^(!|-not)$/.test(expression.operator)) {
    return { kind: "not", operand: conditionOf(expression.operand, context) };
  }
  const flag = propertyIn(expression);
  if (flag) return comparison(flag, "-eq", [TRUE]);
  if (expression.type !== "operation") return UNKNOWN;

  const { first, rest } = expression;
  const { operator, operand } = rest[0]!;
  if (rest.some((each) => each.operator !== operator)) return UNKNOWN;
  if (operator === "-and" || operator === "-or") {
    const operands = [first, ...rest.map((each) => each.operand)];
    const kind = operator === "-and" ? "and" : "or";
    return { kind, operands: operands.map((each) => conditionOf(each, context)) };
  }
  const [subject, wanted] = operator.endsWith("contains") ? [operand, first] : [first, operand];
  const [property, values] = [propertyIn(subject), constant(wanted, context)];
  if (property === undefined || !values || rest.length > 1) return UNKNOWN;
  return comparison(property, operator.replace("contains", "in"), values);
}

/** A test whose answer `find`'s reader takes as not known. */
const ANY_ANSWER = ["-mtime", "0"];

function fileTest(property: string, glob: string): string[] {
  const pattern = glob.replaceAll("\\", "/");
  if (property === "name") return ["-iname", pattern];
  if (property === "extension") return ["-iname", `*${pattern}`];
  if (property === "psiscontainer") return ["-type", /^true$/i.test(glob) ? "d" : "f"];
  // `find` prints a path from where it was told to look, so only its end can be compared.
  const isPath = property === "fullname" && pattern.startsWith("*");
  return isPath ? ["-ipath", pattern] : ANY_ANSWER;
}

export function findTest(condition: Condition): string[] {
  const grouped = (operator: string, tests: string[][]): string[] => [
    "(",
    ...tests.flatMap((test) => [operator, ...test]).slice(1),
    ")",
  ];
  switch (condition.kind) {
    case "like":
      return grouped("-o", condition.globs.map((glob) => fileTest(condition.property, glob)));
    case "not":
      return ["!", ...findTest(condition.operand)];
    case "unknown":
      return ANY_ANSWER;
    default:
      return grouped(condition.kind === "and" ? "-a" : "-o", condition.operands.map(findTest));
  }
}

/** A pattern that every line, variable or process which meets the condition matches. */
export function linePattern(condition: Condition): string | undefined {
  if (condition.kind === "and") return condition.operands.map(linePattern).find(Boolean);
  if (condition.kind === "or") {
    const patterns = condition.operands.map(linePattern);
    return patterns.includes(undefined) ? undefined : patterns.join("|");
  }
  if (condition.kind !== "like") return undefined;
  if (!/^(|name|key|processname|path|commandline|mainwindowtitle)$/.test(condition.property)) {
    return;
  }
  return condition.globs.map((glob) =>
    glob.replace(/^\*|\*$/g, "").replace(/[^\w*? -]/g, ".").replace(/\?/g, ".").replace(/\*/g, ".*")
  ).join("|");
}
