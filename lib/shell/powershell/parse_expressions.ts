import { parseBlock, parseGroup, parseStatement, skipSeparators } from "./parse_statements.ts";
import { parseString, parseVariable } from "./parse_strings.ts";
import type { Scanner } from "./scanner.ts";
import { type Entry, type Expression, type Step, text } from "./syntax.ts";

const COMPARISONS = "eq|ne|g[te]|l[te]|(?:not)?(?:like|match|contains|in)|replace|split";

/** The binary operators, loosest first. */
const LEVELS: readonly RegExp[] = [
  /-(?:and|or|xor)\b/iy,
  /-b(?:and|or|xor)\b/iy,
  new RegExp(String.raw`-(?:[ci]?(?:${COMPARISONS})|join|is|isnot|as|sh[lr])(?![a-z])`, "iy"),
  /\?\?(?!=)/y,
  /\+(?!=)|-(?![=a-z])/iy,
  /[*/%](?![=>])/y,
  /-f(?![a-z])/iy,
  /\.\./y,
];
const UNARY = /-(?:not|bnot|[ci]?split|join)(?![a-z])|\+\+|--|[-+!,]/iy;

const DECIMAL = String.raw`(?:\d+(?:\.(?!\.)\d*)?|\.\d+)(?:e[-+]?\d+)?`;
const DIGITS = String.raw`(?:0x[\da-f]+|0b[01]+|${DECIMAL})(?:u?[lsy]?|[dn])(?:[kmgtp]b)?`;
/** Not `7z`, which is a command. */
export const NUMBER = new RegExp(String.raw`${DIGITS}(?![\w\\]|\.[a-z])`, "iy");

const TYPE_NAME = /[\p{L}_][\p{L}\p{N}_.+`]*/uy;
const MEMBER_NAME = /[\p{L}\p{N}_]+/uy;
/** After a type, one of these starts what is cast to it. */
const OPERAND_START = /[$@("'[{!\d]|-(?:not\b|split\b|join\b(?!\s*["'])|[\d$(])/iy;

/** What stands between a call's parentheses, after the first of them. */
function parseArguments(scanner: Scanner): Expression[] {
  const args: Expression[] = [];
  if (scanner.takeAhead(")")) return args;
  do {
    // An attribute's arguments may be named, and the name may stand alone.
    const isNamed = scanner.takeAhead(/[a-z]\w*/iy);
    if (!isNamed || scanner.takeAhead("=")) args.push(parseExpression(scanner.skipLines(), false));
  } while (scanner.takeAhead(","));
  scanner.expect(")");
  return args;
}

/** The name in `[type]` or `[Attribute(...)]`, without the `System.` that may be left out. */
export function parseType(scanner: Scanner): string {
  scanner.expect("[");
  const name = scanner.expect(TYPE_NAME, "the name of a type");
  if (scanner.take("(")) scanner.nested(() => parseArguments(scanner));
  for (let open = 1; open > 0;) {
    scanner.take(/[\w\s.,+`=]+/y);
    open += scanner.expect(/[[\]]/y, "`]`") === "[" ? 1 : -1;
  }
  return name.toLowerCase().replace(/^system\./, "");
}

function parseTable(scanner: Scanner): Expression {
  const entries: Entry[] = [];
  while (!skipSeparators(scanner).take("}")) {
    const name = scanner.take(/[\p{L}_][\p{L}\p{N}_]*/uy);
    const key = name ? text(name) : parseUnary(scanner);
    scanner.expect("=");
    entries.push({ key, value: parseStatement(scanner.skipLines()) });
  }
  return { type: "table", entries };
}

/** A value that is written the same way in an expression and among a command's arguments. */
export function parseValue(scanner: Scanner): Expression | undefined {
  if (scanner.take(/\$?\(/y)) return parseGroup(scanner);
  if (scanner.take("@(")) return { type: "list", items: [parseGroup(scanner)] };
  if (scanner.take("@{")) return scanner.nested(() => parseTable(scanner));
  if (scanner.sees("{")) return parseBlock(scanner);
  return parseString(scanner) ?? parseVariable(scanner);
}

function parseStep(scanner: Scanner): Step | undefined {
  if (scanner.take(/\??\[/y)) {
    const index = scanner.nested(() => parseExpression(scanner.skipLines()));
    scanner.expect("]");
    return { type: "index", index };
  }
  if (!scanner.take(/(?:\??\.|::)(?:\s*\n\s*)?(?=[\p{L}\p{N}_$"'(])/uy)) return undefined;
  const name = parseValue(scanner) ?? text(scanner.expect(MEMBER_NAME, "the name of a member"));
  if (scanner.sees("{")) return { type: "method", name, args: [parseBlock(scanner)] };
  if (!scanner.take("(")) return { type: "property", name };
  return { type: "method", name, args: scanner.nested(() => parseArguments(scanner)) };
}

/** `target` with the properties, calls and indexes that follow it. */
export function parseAccess(scanner: Scanner, target: Expression): Expression {
  const steps: Step[] = [];
  for (let step = parseStep(scanner); step; step = parseStep(scanner)) steps.push(step);
  return steps.length > 0 ? { type: "access", target, steps } : target;
}

function parseUnary(scanner: Scanner): Expression {
  const operand = (): Expression => scanner.nested(() => parseUnary(scanner.skipLines()));
  const operator = scanner.take(UNARY)?.toLowerCase();
  if (operator) return { type: "unary", operator, operand: operand() };
  if (scanner.sees("[")) {
    const name = parseType(scanner);
    if (scanner.sees(/::|\./y)) return parseAccess(scanner, { type: "type", name });
    const isCast = scanner.skipBlanks().sees(OPERAND_START);
    return isCast ? { type: "cast", name, operand: operand() } : { type: "type", name };
  }
  const value = parseValue(scanner) ??
    text(scanner.take(NUMBER) ?? scanner.fail("expected a value"));
  const accessed = parseAccess(scanner, value);
  const counts = scanner.skipBlanks().take(/\+\+|--/y);
  return counts ? { type: "unary", operator: counts, operand: accessed } : accessed;
}

/** One item, or a list of several with commas between them. */
export function parseList(scanner: Scanner, parseItem: (from: Scanner) => Expression): Expression {
  const items = [parseItem(scanner)];
  while (scanner.skipBlanks().take(",")) items.push(parseItem(scanner.skipLines()));
  return items.length === 1 ? items[0]! : { type: "list", items };
}

function parseLevel(scanner: Scanner, level: number, takesCommas: boolean): Expression {
  const operators = LEVELS[level];
  if (!operators) return takesCommas ? parseList(scanner, parseUnary) : parseUnary(scanner);
  const first = parseLevel(scanner, level + 1, takesCommas);
  const rest: { operator: string; operand: Expression }[] = [];
  while (scanner.skipBlanks().sees(operators)) {
    const operator = scanner.take(operators)!.toLowerCase();
    rest.push({ operator, operand: parseLevel(scanner.skipLines(), level + 1, takesCommas) });
  }
  return rest.length > 0 ? { type: "operation", first, rest } : first;
}

/** Without `takesCommas`, a comma ends the expression, as it does among a method's arguments. */
export function parseExpression(scanner: Scanner, takesCommas = true): Expression {
  const first = parseLevel(scanner, 0, takesCommas);
  if (!scanner.take(/\?(?!\?)/y)) return first;
  const branch = (): Expression =>
    scanner.nested(() => parseExpression(scanner.skipLines(), takesCommas));
  const whenTrue = branch();
  scanner.expect(":");
  const rest = [{ operator: "?", operand: whenTrue }, { operator: ":", operand: branch() }];
  return { type: "operation", first, rest };
}
