// Walks PowerShell's statements, and records the programs that they run.
import { isSettled } from "../branches.ts";
import { negated } from "../conditions.ts";
import { type Context, given, nested, type Outcome, readsPartsOnce, spend } from "../context.ts";
import { newStream } from "../invocation.ts";
import { runAlternatives, runChain, runForEach, type Step } from "../steps.ts";
import { type Given, parameterNamed } from "./cmdlet.ts";
import { runPipeline } from "./commands.ts";
import { evaluate, runAssignment, statementValue } from "./evaluate.ts";
import { parseScript } from "./parse_statements.ts";
import {
  type Block,
  type Chain,
  type Expression,
  expressionOf,
  type If,
  type Loop,
  soleStatement,
  type Statement,
  type Switch,
  type Try,
} from "./syntax.ts";
import { fromObject, isKnown, itemsOn, sessionOf, TRUE, truthOf, type Value } from "./values.ts";
import { keyOf, setVariable } from "./variables.ts";

const stepOf = (body: readonly Statement[]): Step => (context) => runStatements(body, context);

/** Whether it is `$?`, or `$LASTEXITCODE -eq 0`. */
function asksForSuccess(expression: Expression): boolean {
  if (expression.type === "variable") return expression.name === "?";
  if (expression.type !== "operation" || expression.rest.length > 1) return false;
  const { first, rest: [test] } = expression;
  return first.type === "variable" && first.name === "lastexitcode" && test?.operator === "-eq" &&
    test.operand.type === "text" && test.operand.value === "0";
}

function expressionTest(expression: Expression, context: Context): Outcome {
  if (asksForSuccess(expression)) return { succeeded: sessionOf(context).last.succeeded };
  if (expression.type === "unary" && /^(!|-not)$/.test(expression.operator)) {
    return negated(expressionTest(expression.operand, context));
  }
  const inner = expression.type === "group" ? soleStatement(expression) : undefined;
  return inner ? runTest(inner, context) : { truth: truthOf(evaluate(expression, context)) };
}

/** Runs a condition. A command counts by what it writes, so its success says nothing. */
function runTest(condition: Statement, context: Context): Outcome {
  const expression = expressionOf(condition);
  if (expression) return expressionTest(expression, context);
  const { absence } = runStatement(condition, { ...context, stdout: newStream("nowhere") });
  return { absence };
}

function runIf({ clauses }: If, start: Context): Outcome {
  const branches: Step[] = [];
  let [context, exhaustive] = [start, false];
  for (const { condition, body } of clauses) {
    const test = condition ? runTest(condition, context) : {};
    if (isSettled(test.truth, context) && !test.truth) continue;
    const { absent } = given(test, true, context);
    branches.push((inner) => {
      inner.scope.succeeded = test.succeeded ?? inner.scope.succeeded;
      return runStatements(body, { ...inner, absent });
    });
    context = given(test, false, context);
    exhaustive = !condition || isSettled(test.truth, context);
    if (exhaustive) break;
  }
  return runAlternatives(branches, start, exhaustive);
}

/** Only in a script file are the clauses that cannot match left out. */
function runSwitch({ subject, isExact, clauses }: Switch, context: Context): void {
  const value = statementValue(subject, context);
  const labels = clauses.map(({ label }) => evaluate(label, context).join().toLowerCase());
  const wanted = value.map((item) => item.toLowerCase());
  const isCertain = isSettled(true, context) && isExact && isKnown([...value, ...labels]);
  if (!wanted.some((item) => labels.includes(item))) wanted.push("default");
  const chosen = clauses.filter((_, index) => !isCertain || wanted.includes(labels[index]!));
  setVariable("_", value, context);
  runAlternatives(chosen.map(({ body }) => stepOf(body)), context);
}

function runLoop(loop: Loop, outer: Context): void {
  const { kind, text, header, variable, body } = loop;
  if (variable) {
    const items = header.flatMap((statement) => statementValue(statement, outer));
    return runForEach(loop, keyOf(variable), items, stepOf(body), outer);
  }
  const context = { ...outer, loop: { kind, text, outer: outer.loop } };
  for (const statement of header) statementValue(statement, context);
  runAlternatives([stepOf(body)], context);
}

function runTry({ body, handlers, cleanup }: Try, context: Context): void {
  runStatements(body, nested(context, {}));
  if (handlers.length > 0) runAlternatives(handlers.map(stepOf), context);
  runStatements(cleanup, nested(context, {}));
}

function runChained({ first, rest, background }: Chain, outer: Context): Outcome {
  const context = background ? { ...outer, background, scope: outer.scope.child() } : outer;
  const steps = rest.map(({ operator, pipeline }) => ({ operator, step: stepOf([pipeline]) }));
  return runChain((inner) => runPipeline(first, inner), steps, context);
}

export function runStatement(statement: Statement, context: Context): Outcome {
  switch (statement.type) {
    case "pipeline":
      return runPipeline(statement, context);
    case "chain":
      return runChained(statement, context);
    case "if":
      return runIf(statement, context);
    case "leave":
      if (statement.value) runStatement(statement.value, context);
      return { leaves: true };
    case "assignment":
      runAssignment(statement, context);
      break;
    case "switch":
      runSwitch(statement, context);
      break;
    case "loop":
      runLoop(statement, context);
      break;
    case "try":
      runTry(statement, context);
      break;
    case "function": {
      const name = statement.name.replace(/^(global|script):/, "");
      setVariable(`function:${name}`, fromObject(statement.block, context), context);
    }
  }
  return {};
}

function runStatements(statements: readonly Statement[], context: Context): Outcome {
  const { scope } = context;
  let outcome: Outcome = {};
  for (const statement of statements) {
    outcome = sessionOf(context).last = runStatement(statement, context);
    if (scope.exitsOnError) scope.ifFailed = undefined;
    if (statement !== statements.at(-1)) scope.settle();
    if (outcome.leaves && context.script !== undefined) break;
  }
  return outcome;
}

/** Sets a block's parameters, and `$args`, from what it is given. */
function bindParameters({ parameters }: Block, args: readonly Given[], context: Context): void {
  const names = parameters.map(({ name }) => name);
  const switches = parameters.filter(({ isSwitch }) => isSwitch).map(({ name }) => name);
  const bound = new Map<string, Value>();
  const operands: Value[] = [];
  for (let index = 0; index < args.length; index++) {
    const { name: spelling, value } = args[index]!;
    const name = spelling && parameterNamed(spelling, names);
    if (!name) operands.push(spelling ? [`-${spelling}`, ...value ?? []] : value ?? []);
    else bound.set(name, value ?? (switches.includes(name) ? [TRUE] : args[++index]?.value ?? []));
  }
  const piped = itemsOn(context.stdin, context);
  for (const { name, isSwitch, initial } of parameters) {
    const value = bound.get(name) ?? (isSwitch ? [] : operands.shift());
    setVariable(name, value ?? (initial ? evaluate(initial, context) : piped), context);
  }
  setVariable("args", operands.flat(), context);
  if (piped.length > 0) ["_", "input"].forEach((name) => setVariable(name, piped, context));
}

/** Runs a block in the context's own scope. */
export function runBlock(block: Block, args: readonly Given[], outer: Context): Outcome {
  const { running } = sessionOf(outer);
  if (running.has(block)) return {};
  spend(outer.walk, block.text.length);
  bindParameters(block, args, outer);
  running.add(block);
  try {
    const stdin = outer.stdin.kind === "stream" ? { kind: "closed" } as const : outer.stdin;
    return { succeeded: runStatements(block.body, nested(outer, { stdin })).succeeded };
  } finally {
    running.delete(block);
  }
}

/** Runs a function or a script. What it sets may be local, so the old values stay possible. */
export function callBlock(block: Block, args: readonly Given[], context: Context): Outcome {
  const { entered } = context.walk;
  const key = `block ${block.text}`;
  if (readsPartsOnce(context) && entered.has(key)) return {};
  entered.add(key);
  const { scope: outer } = context;
  const scope = outer.child();
  const outcome = runBlock(block, args, { ...context, scope });
  for (const name of ["args", ...block.parameters.map(({ name }) => name)]) {
    scope.assign(keyOf(name), outer.variable(keyOf(name))?.values ?? []);
  }
  outer.join([scope], false, context.walk.line.holes);
  return outcome;
}

/** Runs a block with `$_` set to each item in turn. */
export function runOnEach(block: Block, items: Value, outer: Context): void {
  const context = { ...outer, stdin: { kind: "closed" } as const };
  const before = context.scope.variable("$_")?.values ?? [];
  runForEach({ kind: "for", text: block.text }, "$_", items, stepOf(block.body), context);
  context.scope.assign("$_", before);
}

/** Parses a script, and notes on the line if some of it cannot be read. */
export function readScript(source: string, { walk }: Context): Block {
  const { script, faults: [fault] } = parseScript(source.replace(/^\ufeff/, ""));
  if (fault) walk.line.unread.push({ message: fault.message, pos: fault.pos, source });
  return script;
}
