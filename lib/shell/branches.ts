import type { AndOr, CompoundList, If } from "unbash";
import { type Context, given, type Outcome } from "./context.ts";
import type { Scope } from "./scope.ts";
import { run, runBody } from "./walk.ts";

/** Only a script file's dead branches are skipped: on the line itself, nothing is taken on trust. */
export function isSettled(truth: boolean | undefined, context: Context): truth is boolean {
  return truth !== undefined && context.script !== undefined && context.loop === undefined;
}

export function runAndOr({ commands, operators }: AndOr, context: Context): Outcome {
  const { scope: outer, walk: { line: { holes } } } = context;
  const before = outer.succeeded;
  let outcome = run(commands[0]!, context);
  // Holds what happens only if every step so far has succeeded.
  let onSuccess: Scope | undefined;
  let staysTrue = outcome.truth === true;
  operators.forEach((operator, index) => {
    const next = commands[index + 1]!;
    if (isSettled(outcome.truth, context) && outcome.truth === (operator === "||")) return;
    if (operator === "&&") {
      if (!staysTrue) onSuccess ??= outer.child();
      const scope = onSuccess ?? outer;
      scope.succeeded = outcome.succeeded ?? scope.succeeded;
      const step = run(next, { ...given(outcome, true, context), scope });
      outcome = staysTrue ? step : { succeeded: step.succeeded };
      staysTrue &&= step.truth === true;
      return;
    }
    context.stdout.branches = true;
    const success = onSuccess ?? outer.child();
    const reached = success.folders;
    const succeeded = outcome.succeeded ?? success.succeeded;
    outer.join([success], false, holes);
    outer.settle();
    const rescue = outer.child();
    rescue.succeeded = before;
    const { leaves } = run(next, { ...given(outcome, false, context), scope: rescue });
    if (leaves) success.folders = reached;
    outer.join([leaves ? success : rescue], leaves === true, holes);
    outer.succeeded = before;
    outcome = leaves ? { succeeded } : {};
    [onSuccess, staysTrue] = [undefined, false];
  });
  if (onSuccess) outer.join([onSuccess], false, holes);
  outer.succeeded = before;
  return outcome;
}

export function runIf(node: If, start: Context): Outcome {
  let context = start;
  const { scope: outer } = context;
  const branches: Scope[] = [];
  let [exhaustive, leaves] = [false, true];
  context.stdout.branches = true;
  for (const { clause, then } of [node, ...node.elif, { clause: undefined, then: node.else }]) {
    if (!then || exhaustive) break;
    const test = clause ? runBody(clause, context) : {};
    if (isSettled(test.truth, context) && !test.truth) continue;
    exhaustive = !clause || isSettled(test.truth, context);
    const scope = outer.child();
    scope.succeeded = test.succeeded ?? scope.succeeded;
    outer.settle();
    const body = runBody(then, given(test, true, context), { scope });
    context = given(test, false, context);
    if (body.leaves) continue;
    leaves = false;
    branches.push(scope);
  }
  outer.join(branches, exhaustive, context.walk.line.holes);
  return { leaves: exhaustive && leaves };
}

/** Runs bodies of which any one, or none, may run. */
export function runPossibly(
  bodies: readonly CompoundList[],
  context: Context,
  exhaustive = false,
): Outcome {
  context.stdout.branches = true;
  const branches = bodies.flatMap((body) => {
    const scope = context.scope.child();
    return runBody(body, context, { scope }).leaves && !context.loop ? [] : [scope];
  });
  context.scope.join(branches, exhaustive, context.walk.line.holes);
  return { leaves: exhaustive && branches.length === 0 };
}
