import type { Case, CompoundList, TestExpression } from "unbash";
import { fnmatchMatcher } from "../base/glob.ts";
import type { Context, Outcome } from "./context.ts";
import { expandPattern, expandText, runSubstitutions } from "./expand.ts";
import { pathOf } from "./output.ts";
import { HOLE_MARK, literal } from "./word.ts";

export function negated({ truth, absence }: Outcome): Outcome {
  return {
    truth: truth === undefined ? undefined : !truth,
    absence: absence && { ...absence, when: !absence.when },
  };
}

/** What `test` on these arguments tells: how known text compares, or that a file is absent. */
export function testOutcome(args: readonly string[], context: Context): Outcome {
  if (args.length > 4 || args.some((arg) => arg.includes(HOLE_MARK))) return {};
  const [first = "", second = "", third] = args;
  if (first === "!") return negated(testOutcome(args.slice(1), context));
  if (args.length === 3 && /^(==?|!=)$/.test(second)) {
    return { truth: (first === third) === (second !== "!=") };
  }
  if (args.length !== 2) return {};
  if (first === "-z" || first === "-n") return { truth: (second === "") === (first === "-z") };
  const { folders } = context.scope;
  const path = /^-[efs]$/.test(first) && folders.length === 1
    ? pathOf(literal(second), folders[0])
    : undefined;
  // `-f` also fails on a folder, which is far from absent.
  return path && !context.walk.workspace.disk.isFolder(path)
    ? { absence: { path, when: false } }
    : {};
}

export function doubleBracketOutcome(expression: TestExpression, context: Context): Outcome {
  if (expression.type === "TestNot" && expression.negations.length === 1) {
    return negated(doubleBracketOutcome(expression.operand, context));
  }
  if (expression.type === "TestUnary") {
    return testOutcome([expression.operator, expandText(expression.operand, context)], context);
  }
  if (expression.type === "TestBinary" && !/[*?[($]/.test(expression.right.text)) {
    const { left, operator, right } = expression;
    return testOutcome([expandText(left, context), operator, expandText(right, context)], context);
  }
  runSubstitutions(expression, context);
  return {};
}

/** The bodies of a `case` that may run, and whether one of them must. Only a script's are pruned. */
export function chosenCases(
  node: Case,
  context: Context,
): { bodies: CompoundList[]; exhaustive: boolean } {
  const subjects = context.walk.line.holes.possibilities(expandText(node.word, context));
  const patterns = node.items.map((item) =>
    item.pattern.map((pattern) => expandPattern(pattern, context))
  );
  const all = node.items.map((item) => item.body);
  const fallsThrough = node.items.some(({ terminator }) => terminator?.endsWith("&"));
  // A group such as `@(a|b)` has been widened to `*`, and would hide the items after it.
  const hasGroup = node.items.some(({ pattern }) => pattern.some(({ text }) => text.includes("(")));
  const variable = /\w+/.exec(node.word.text)?.[0];
  const changesInLoop = context.loop &&
    (context.loop.outer || context.loop.text.includes(`${variable}=`));
  if (
    !subjects || context.script === undefined || fallsThrough || changesInLoop || hasGroup ||
    patterns.join().includes(HOLE_MARK)
  ) {
    return { bodies: all, exhaustive: false };
  }
  const chosen = subjects.map((subject) =>
    patterns.findIndex((globs) => globs.some((glob) => fnmatchMatcher(glob)(subject)))
  );
  return {
    bodies: all.filter((_, index) => chosen.includes(index)),
    exhaustive: !chosen.includes(-1),
  };
}
