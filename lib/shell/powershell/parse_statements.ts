import { checkCommandCount } from "../size.ts";
import { parseExpression, parseType } from "./parse_expressions.ts";
import { parseOperand, parseSimpleStatement } from "./parse_pipelines.ts";
import { parseVariable } from "./parse_strings.ts";
import { ParseError, Scanner } from "./scanner.ts";
import type { Block, Expression, If, Loop, Parameter, Statement, Switch } from "./syntax.ts";

const STATEMENT_END = /[\r\n;)}]|$/y;
const KEYWORD = /[a-z]+(?=[\s({;})]|$)/iy;
const NAMED_BLOCK = /(?:begin|process|end|clean|dynamicparam)(?=\s*\{)/iy;

/** After this many faults, the rest of a script is left unread. */
const MAX_FAULTS = 16;

export function skipSeparators(scanner: Scanner): Scanner {
  while (scanner.skipLines().take(";"));
  return scanner;
}

function parseTerminated(scanner: Scanner): Statement {
  const statement = parseStatement(scanner);
  const needsEnd = statement.type === "pipeline";
  if (needsEnd && !scanner.skipBlanks().sees(STATEMENT_END)) scanner.fail("unexpected text");
  return statement;
}

/** Statements up to `closing`, which is taken too. */
function parseUntil(scanner: Scanner, closing: string): Statement[] {
  return scanner.nested(() => {
    const body: Statement[] = [];
    while (!skipSeparators(scanner).take(closing)) {
      if (scanner.isAtEnd) scanner.fail(`expected \`${closing}\``);
      body.push(parseTerminated(scanner));
    }
    return body;
  });
}

/** What follows an opening parenthesis. */
export function parseGroup(scanner: Scanner): Expression {
  return { type: "group", body: parseUntil(scanner, ")") };
}

function parseBody(scanner: Scanner): Statement[] {
  scanner.expect("{");
  return parseUntil(scanner, "}");
}

function parseCondition(scanner: Scanner): Statement {
  scanner.expect("(");
  const condition = scanner.nested(() => parseStatement(scanner.skipLines()));
  scanner.expect(")");
  return condition;
}

function parseTypes(scanner: Scanner): string[] {
  const names: string[] = [];
  while (scanner.skipLines().sees("[")) names.push(parseType(scanner));
  return names;
}

function parseParameter(scanner: Scanner): Parameter {
  const isSwitch = parseTypes(scanner).includes("switch");
  const variable = parseVariable(scanner);
  if (variable?.type !== "variable") return scanner.fail("expected a parameter");
  const initial = scanner.takeAhead("=") ? parseExpression(scanner.skipLines(), false) : undefined;
  return { name: variable.name, isSwitch, initial };
}

/** What follows the opening parenthesis of a list of parameters. */
function parseParameters(scanner: Scanner): Parameter[] {
  const parameters: Parameter[] = [];
  if (scanner.takeAhead(")")) return parameters;
  do parameters.push(parseParameter(scanner)); while (scanner.takeAhead(","));
  scanner.expect(")");
  return parameters;
}

/** The `param(...)` that a block may open with, after any attributes. */
function parseParamBlock(scanner: Scanner): Parameter[] {
  while (scanner.takeAhead(/using\s+(?:namespace|module|assembly)\b.*/iy));
  const start = scanner.pos;
  if (scanner.skipLines().sees(/\[[\w.]+\(/y)) parseTypes(scanner);
  if (scanner.takeAhead(/param\s*\(/iy)) return scanner.nested(() => parseParameters(scanner));
  scanner.pos = start;
  return [];
}

export function parseBlock(scanner: Scanner): Block {
  scanner.expect("{");
  const start = scanner.pos;
  const parameters = parseParamBlock(scanner);
  const body = parseUntil(scanner, "}");
  return { type: "block", parameters, body, text: scanner.source.slice(start, scanner.pos - 1) };
}

/** The block of a function or a method, whose parameters may stand before it. */
function parseRoutine(scanner: Scanner): Block {
  const parameters = scanner.takeAhead("(") ? parseParameters(scanner) : undefined;
  if (scanner.takeAhead(/:\s*base\s*\(/iy)) parseGroup(scanner);
  const block = parseBlock(scanner);
  return parameters ? { ...block, parameters } : block;
}

function parseIf(scanner: Scanner): If {
  const clauses: If["clauses"][number][] = [];
  do {
    clauses.push({ condition: parseCondition(scanner), body: parseBody(scanner) });
  } while (scanner.takeAhead(/elseif\b/iy));
  if (scanner.takeAhead(/else\b/iy)) clauses.push({ body: parseBody(scanner) });
  return { type: "if", clauses };
}

function parseSwitch(scanner: Scanner): Switch {
  const flags = scanner.takeAhead(/(?:-[a-z]+\s*){1,4}/iy) ?? "";
  const subject: Statement = /-f\w*\s*$/i.test(flags)
    ? {
      type: "pipeline",
      elements: [{ type: "output", value: parseOperand(scanner), redirections: [] }],
    }
    : parseCondition(scanner);
  const clauses: Switch["clauses"][number][] = [];
  scanner.expect("{");
  while (!skipSeparators(scanner).take("}")) {
    clauses.push({ label: parseOperand(scanner), body: parseBody(scanner) });
  }
  return { type: "switch", subject, isExact: flags === "", clauses };
}

function parseLoop(scanner: Scanner, keyword: string): Omit<Loop, "text"> {
  if (keyword === "do") {
    const body = parseBody(scanner);
    const isUntil = /^u/i.test(scanner.expect(/while|until/iy, "`while` or `until`"));
    const header = [parseCondition(scanner)];
    return { type: "loop", kind: isUntil ? "until" : "while", header, body };
  }
  scanner.expect("(");
  const variable = keyword === "foreach"
    ? scanner.expect(/\$\S+\s+in\b/iy, "a variable and `in`").slice(1, -2).trim().toLowerCase()
    : undefined;
  const header = parseUntil(scanner, ")");
  const kind = keyword === "while" ? "while" : "for";
  return { type: "loop", kind, header, variable, body: parseBody(scanner) };
}

/** The body of a `catch` or a `trap`, after the types that it handles. */
function parseHandler(scanner: Scanner): Statement[] {
  do parseTypes(scanner); while (scanner.take(","));
  return parseBody(scanner);
}

function parseTry(scanner: Scanner): Statement {
  const body = parseBody(scanner);
  const handlers: Statement[][] = [];
  while (scanner.takeAhead(/catch\b/iy)) handlers.push(parseHandler(scanner));
  const cleanup = scanner.takeAhead(/finally\b/iy) ? parseBody(scanner) : [];
  return { type: "try", body, handlers, cleanup };
}

function parseClass(scanner: Scanner): Statement {
  const parts: Expression[] = [];
  scanner.expect(/[^{]+\{/y, "`{`");
  while (!skipSeparators(scanner).take("}")) {
    do parseTypes(scanner); while (scanner.take(/(?:static|hidden)\b/iy));
    const part = scanner.take(/\w+/y) ? parseRoutine(scanner) : parseParameter(scanner).initial;
    if (part) parts.push(part);
  }
  return { type: "declaration", parts };
}

function parseAfterKeyword(scanner: Scanner, keyword: string): Statement | undefined {
  const start = scanner.pos - keyword.length;
  switch (keyword) {
    case "if":
      return parseIf(scanner);
    case "switch":
      return parseSwitch(scanner);
    case "foreach":
    case "for":
    case "while":
    case "do":
      return { ...parseLoop(scanner, keyword), text: scanner.source.slice(start, scanner.pos) };
    case "try":
      return parseTry(scanner);
    case "trap":
      return { type: "try", body: [], handlers: [parseHandler(scanner)], cleanup: [] };
    case "function":
    case "filter": {
      const name = scanner.expect(/[^\s({]+/y, "a name").toLowerCase();
      return { type: "function", name, block: parseRoutine(scanner) };
    }
    case "class":
      return parseClass(scanner);
    case "enum":
      scanner.expect(/[^{]+\{[^}]*\}/y, "the values of the enum");
      return { type: "declaration", parts: [] };
    case "break":
    case "continue":
      scanner.skipBlanks().take(/[\w$]+/y);
      return { type: "leave", keyword, value: undefined };
    case "return":
    case "exit":
    case "throw": {
      const isBare = scanner.skipBlanks().sees(STATEMENT_END);
      return { type: "leave", keyword, value: isBare ? undefined : parseSimpleStatement(scanner) };
    }
  }
}

export function parseStatement(scanner: Scanner): Statement {
  // `begin`, `process` and `end` are read as running one after the other.
  if (scanner.take(NAMED_BLOCK)) {
    return { type: "try", body: parseBody(scanner), handlers: [], cleanup: [] };
  }
  scanner.take(/:\w+\s+/y);
  const start = scanner.pos;
  const statement = parseAfterKeyword(scanner, scanner.take(KEYWORD)?.toLowerCase() ?? "");
  if (statement) return statement;
  scanner.pos = start;
  return parseSimpleStatement(scanner);
}

/** PowerShell takes typographic quotes and dashes for plain ones. */
function plainPunctuation(source: string): string {
  return source.replace(/[‘’‚‛]/g, "'").replace(/[“”„]/g, '"').replace(/(?<=\s)[–—―](?=\w)/g, "-");
}

/**
 * Parses a script. The fault may be this parser's and not the script's, so after one it takes up
 * again wherever a statement could start, and still finds most commands.
 */
export function parseScript(source: string): { script: Block; faults: ParseError[] } {
  const scanner = new Scanner(plainPunctuation(source));
  const [body, faults]: [Statement[], ParseError[]] = [[], []];
  const attempt = <T>(parse: () => T): T | undefined => {
    const start = scanner.pos;
    try {
      return parse();
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
      faults.push(error);
      scanner.pos = start;
      scanner.take(/[^\n;{]*[\n;{]?[\s)}]*/y);
    }
  };
  const parameters = attempt(() => parseParamBlock(scanner)) ?? [];
  while (!skipSeparators(scanner).isAtEnd && faults.length < MAX_FAULTS) {
    attempt(() => body.push(parseTerminated(scanner)));
    checkCommandCount(body.length);
  }
  return { script: { type: "block", parameters, body, text: source }, faults };
}
