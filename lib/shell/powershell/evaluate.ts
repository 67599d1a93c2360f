// Works out an expression's value, and runs the commands in it on the way.
import { type Context, nested, spend } from "../context.ts";
import { callCmdlet } from "./cmdlet.ts";
import { indexed, methodResult, property } from "./members.ts";
import { applied, negation } from "./operators.ts";
import {
  type Access,
  type Assignment,
  type Expression,
  expressionOf,
  type Operation,
  type Statement,
} from "./syntax.ts";
import {
  anyNumber,
  blockOf,
  captured,
  fromObject,
  fromTruth,
  joined,
  sessionOf,
  type Table,
  tableOf,
  truthOf,
  unknown,
  type Value,
} from "./values.ts";
import { keyOf, setVariable, variableValue } from "./variables.ts";
import { runBlock, runOnEach, runStatement } from "./walk.ts";

function isList(expression: Expression | undefined, context: Context): boolean {
  switch (expression?.type) {
    case "variable":
      return sessionOf(context).lists.has(keyOf(expression.name));
    case "operation":
      return isList(expression.first, context) && expression.rest[0]?.operator === "+";
    case "cast":
      return isList(expression.operand, context);
    default:
      return expression?.type === "list";
  }
}

function operationValue({ first, rest }: Operation, context: Context): Value {
  const value = evaluate(first, context);
  if (rest[0]?.operator === "?") {
    const items = rest.flatMap(({ operand }) => evaluate(operand, context));
    return items.length === 2 ? [context.walk.line.holes.either(items)] : items;
  }
  return rest.reduce(
    (left, { operator, operand }) =>
      applied(left, operator, evaluate(operand, context), isList(first, context), context),
    value,
  );
}

/** A .NET call is run as the cmdlet named `[type]::method` or `.method`, if there is one. */
function dotNetCall(name: string, args: readonly Value[], context: Context): Value | undefined {
  const cmdlet = sessionOf(context).cmdlets(name);
  const given = args.map((value) => ({ value }));
  return cmdlet &&
    captured(
      (inner) => callCmdlet(cmdlet, given, { ...inner, stdin: { kind: "closed" } }),
      context,
    );
}

function methodValue(value: Value, name: string, args: Value[], context: Context): Value {
  const [own, given] = [blockOf(value[0], context), blockOf(args[0]?.[0], context)];
  if (own && name === "invoke") {
    return captured((inner) => runBlock(own, args.map((value) => ({ value })), inner), context);
  }
  if (given) {
    const results = captured((inner) => runOnEach(given, value, inner), context);
    return name === "where" ? value : results;
  }
  return dotNetCall(`.${name}`, [value, ...args], context) ??
    methodResult(value, name, args, context);
}

function accessValue({ target, steps }: Access, context: Context): Value {
  return steps.reduce((value, step, index): Value => {
    spend(context.walk, value.length);
    if (step.type === "index") return indexed(value, evaluate(step.index, context), context);
    const name = evaluate(step.name, context).join().toLowerCase();
    if (step.type === "property") return property(value, name, context);
    const args = step.args.map((arg) => evaluate(arg, context));
    if (index === 0 && target.type === "type") {
      return dotNetCall(`[${target.name}]::${name}`, args, context) ?? unknown(context);
    }
    if (index === 0 && target.type === "variable" && /^add(range)?$/.test(name)) {
      setVariable(target.name, [...value, ...args.flat()], context);
      return [];
    }
    return methodValue(value, name, args, context);
  }, evaluate(target, context));
}

function unaryValue(operator: string, operand: Expression, context: Context): Value {
  const value = evaluate(operand, context);
  if (operator === "!" || operator === "-not") return fromTruth(negation(truthOf(value)), context);
  if (operator === "++" || operator === "--") {
    assign(operand, anyNumber(context), context);
    return [];
  }
  if (operator === "-") return value.map((item) => `-${item}`);
  return operator === "," ? value : applied(value, operator, [], false, context);
}

export function evaluate(expression: Expression, context: Context): Value {
  spend(context.walk, 1);
  switch (expression.type) {
    case "text":
      return [expression.value];
    case "template":
      return [
        expression.parts.map((part) => joined(evaluate(part, context), " ", context)).join(""),
      ];
    case "variable":
      return variableValue(expression.name, context);
    case "list": {
      const items = expression.items.flatMap((item) => evaluate(item, context));
      spend(context.walk, items.length);
      return items;
    }
    case "group":
      return expression.body.flatMap((statement) => statementValue(statement, nested(context, {})));
    case "table": {
      const table: Table = new Map();
      for (const { key, value } of expression.entries) {
        table.set(evaluate(key, context).join().toLowerCase(), statementValue(value, context));
      }
      return fromObject(table, context);
    }
    case "block":
      return fromObject(expression, context);
    case "type":
      return unknown(context);
    case "cast": {
      const value = evaluate(expression.operand, context);
      if (expression.name === "void") return [];
      return expression.name === "bool" ? fromTruth(truthOf(value), context) : value;
    }
    case "unary":
      return unaryValue(expression.operator, expression.operand, context);
    case "operation":
      return operationValue(expression, context);
    case "access":
      return accessValue(expression, context);
  }
}

export function statementValue(statement: Statement, context: Context): Value {
  const expression = expressionOf(statement);
  if (expression) return evaluate(expression, context);
  if (statement.type === "assignment") return runAssignment(statement, context);
  return captured((inner) => runStatement(statement, inner), context);
}

function assignMember({ target, steps }: Access, value: Value, context: Context): void {
  const owner = accessValue({ type: "access", target, steps: steps.slice(0, -1) }, context);
  const step = steps.at(-1)!;
  const key = evaluate(step.type === "index" ? step.index : step.name, context).join()
    .toLowerCase();
  const table = tableOf(owner[0], context);
  // The assignment may stand in a branch, so what was there before stays possible.
  if (table) table.set(key, [...table.get(key) ?? [], ...value]);
  else if (step.type === "index" && steps.length === 1) {
    assign(target, [...owner, ...value], context);
  }
}

function assign(target: Expression, value: Value, context: Context): void {
  if (target.type === "variable") setVariable(target.name, value, context);
  else if (target.type === "cast") assign(target.operand, value, context);
  else if (target.type === "access") assignMember(target, value, context);
  else if (target.type === "list") {
    target.items.forEach((item, index) =>
      assign(item, indexed(value, [String(index)], context), context)
    );
  }
}

export function runAssignment(
  { target, operator, value: source }: Assignment,
  context: Context,
): Value {
  const { lists } = sessionOf(context);
  let value = statementValue(source, context);
  if (operator !== "=") {
    const before = evaluate(target, context);
    value = applied(before, operator.slice(0, -1), value, isList(target, context), context);
  } else if (target.type === "variable") {
    if (isList(expressionOf(source), context)) lists.add(keyOf(target.name));
    else lists.delete(keyOf(target.name));
  }
  assign(target, value, context);
  return value;
}
