import type { Case, CompoundList, TestCommand } from "unbash";
import { textMatcher } from "../base/glob.ts";
import type { Context } from "./context.ts";
import { expandPattern, expandText, runSubstitutions } from "./expand.ts";
import { HOLE_MARK } from "./word.ts";

/** The result of `test` on these arguments, when it compares known text. */
export function comparisonTruth(args: readonly string[]): boolean | undefined {
  if (args.some((arg) => arg.includes(HOLE_MARK))) return undefined;
  const [first, second, third] = args;
  if (args.length === 2 && (first === "-z" || first === "-n")) {
    return (second === "") === (first === "-z");
  }
  if (args.length === 3 && /^(==?|!=)$/.test(second!)) {
    return (first === third) === (second !== "!=");
  }
  return undefined;
}

/** The result of `[[ ... ]]`, when it compares known text. */
export function testTruth({ expression }: TestCommand, context: Context): boolean | undefined {
  if (expression.type === "TestUnary") {
    return comparisonTruth([expression.operator, expandText(expression.operand, context)]);
  }
  if (expression.type === "TestBinary" && !/[*?[(]/.test(expression.right.text)) {
    const { left, operator, right } = expression;
    return comparisonTruth([expandText(left, context), operator, expandText(right, context)]);
  }
  runSubstitutions(expression, context);
  return undefined;
}

/** Every body of a `case`, and the one that runs when that is known. */
export function chosenCases(
  node: Case,
  context: Context,
): { all: CompoundList[]; chosen: CompoundList[] | undefined } {
  const subject = expandText(node.word, context);
  const patterns = node.items.map((item) =>
    item.pattern.map((pattern) => expandPattern(pattern, context))
  );
  const all = node.items.map((item) => item.body);
  const fallsThrough = node.items.some(({ terminator }) => terminator?.endsWith("&"));
  if (
    fallsThrough || context.script === undefined || [subject, patterns].join().includes(HOLE_MARK)
  ) {
    return { all, chosen: undefined };
  }
  const index = patterns.findIndex((globs) => globs.some((glob) => textMatcher(glob)(subject)));
  return { all, chosen: index < 0 ? [] : [all[index]!] };
}
