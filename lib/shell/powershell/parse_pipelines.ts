// Commands with their arguments, and the pipelines, chains and assignments that hold them.
import { splitWords } from "../windows.ts";
import {
  NUMBER,
  parseAccess,
  parseExpression,
  parseList,
  parseValue,
} from "./parse_expressions.ts";
import { parseStatement } from "./parse_statements.ts";
import { parseBareWord } from "./parse_strings.ts";
import type { Scanner } from "./scanner.ts";
import {
  type Argument,
  type Command,
  type Expression,
  expressionOf,
  type Output,
  type Pipeline,
  type Redirection,
  type Statement,
  text,
} from "./syntax.ts";

const COMMAND_END = /[\r\n;|&)}]|$/y;
const WORD_END = /[\s{}();,|&]|$/y;
const EXPRESSION_START = /[$@("'[{!,+]|-(?:not|bnot|[ci]?split|join|[^a-z])/iy;
const PARAMETER = /-[\p{L}_?][^\s{}();,|&.[:'"`$]*(?::|(?=[\s{}();,|&]|$))/uy;

/** One argument, short of any comma. */
export function parseOperand(scanner: Scanner): Expression {
  const start = scanner.pos;
  const value = parseValue(scanner);
  const accessed = value && parseAccess(scanner, value);
  // `$root\src` is one word, while a string or a group ends the argument that it starts.
  if (accessed && (accessed.type !== "variable" || scanner.sees(WORD_END))) return accessed;
  scanner.pos = start;
  return parseBareWord(scanner);
}

/** Takes a redirection, and adds it to `found` unless it only merges two streams. */
function takeRedirection(scanner: Scanner, found: Redirection[]): boolean {
  if (scanner.take(/[1-6*]?>&[12]/y)) return true;
  if (scanner.sees("<")) scanner.fail("PowerShell has no `<`");
  const operator = scanner.take(/[1-6*]?>>?/y);
  if (!operator) return false;
  const target = parseOperand(scanner.skipBlanks());
  found.push({ takesOutput: /^[1*>]/.test(operator), appends: operator.endsWith(">>"), target });
  return true;
}

function parseArgument(scanner: Scanner): Argument {
  const splat = scanner.take(/@\w+(?=[\s;|)}]|$)/y)?.slice(1).toLowerCase();
  if (splat) return { type: "splat", value: { type: "variable", name: splat } };
  const name = scanner.take(PARAMETER)?.slice(1);
  if (name && !name.endsWith(":")) return { type: "parameter", name };
  const value = parseList(scanner.skipBlanks(), parseOperand);
  return name ? { type: "parameter", name: name.slice(0, -1), value } : { type: "value", value };
}

function parseCommand(scanner: Scanner): Command {
  const operator = scanner.take(/&(?!&)|\.(?=[\s$"'({])/y);
  const name = operator ? parseOperand(scanner.skipBlanks()) : parseBareWord(scanner);
  const args: Argument[] = [];
  const redirections: Redirection[] = [];
  while (!scanner.skipBlanks().sees(COMMAND_END)) {
    // After `--%` the rest is handed on as it stands.
    const verbatim = scanner.take(/--%\s[^\r\n|]*/y)?.slice(3);
    if (verbatim) {
      for (const word of splitWords(verbatim)) args.push({ type: "value", value: text(word) });
    } else if (!takeRedirection(scanner, redirections) && !scanner.take(",")) {
      args.push(parseArgument(scanner));
    }
  }
  return { type: "command", name, isDotSourced: operator === ".", args, redirections };
}

function parseOutput(scanner: Scanner): Output {
  const value = parseExpression(scanner);
  const redirections: Redirection[] = [];
  while (takeRedirection(scanner.skipBlanks(), redirections));
  return { type: "output", value, redirections };
}

function parsePipeline(scanner: Scanner): Pipeline {
  const isExpression = scanner.sees(EXPRESSION_START) || scanner.sees(NUMBER);
  const elements = [isExpression ? parseOutput(scanner) : parseCommand(scanner)];
  while (scanner.takeAhead(/\|(?!\|)/y)) elements.push(parseCommand(scanner.skipLines()));
  return { type: "pipeline", elements };
}

/** A statement that starts with no keyword. */
export function parseSimpleStatement(scanner: Scanner): Statement {
  const first = parsePipeline(scanner);
  const target = expressionOf(first);
  const operator = target && scanner.skipBlanks().take(/(?:[-+*/%]|\?\?)?=/y);
  if (target && operator) {
    const value = scanner.nested(() => parseStatement(scanner.skipLines()));
    return { type: "assignment", target, operator, value };
  }
  const rest: { operator: "&&" | "||"; pipeline: Pipeline }[] = [];
  while (scanner.skipBlanks().sees(/&&|\|\|/y)) {
    const operator = scanner.take(/../y) === "&&" ? "&&" : "||";
    rest.push({ operator, pipeline: parsePipeline(scanner.skipLines()) });
  }
  const background = scanner.take("&") !== undefined;
  return rest.length > 0 || background ? { type: "chain", first, rest, background } : first;
}
