// Python, from Lezer's tree to the common form.
import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/python";
import { attempt } from "../../../base/errors.ts";
import {
  assign,
  binary,
  block,
  branch,
  call,
  exit,
  type Field,
  literal,
  member,
  name,
  type Node,
  type Parameter,
  repeat,
  unescaped,
  UNKNOWN,
} from "../syntax.ts";

const strictParser = parser.configure({ strict: true });

/** Lezer's tree is flat: keywords, commas and operands are all children, in order. */
type Parts = readonly SyntaxNode[];

const IGNORED = new Set([
  "Comment",
  "TypeDef",
  "TypeParamList",
  "async",
  ";",
  "(",
  ")",
  "[",
  "]",
  "{",
  "}",
]);

function partsOf(node: SyntaxNode): Parts {
  const parts: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (!IGNORED.has(child.name)) parts.push(child);
  }
  return parts;
}

/** The runs of parts between separators. */
function split(parts: Parts, separator: string): Parts[] {
  const runs: SyntaxNode[][] = [[]];
  for (const part of parts) {
    if (part.name === separator) runs.push([]);
    else runs.at(-1)!.push(part);
  }
  return runs.filter((run) => run.length > 0);
}

/** Each body of a compound statement, with the keyword and the parts before it. */
function clausesOf(parts: Parts): { keyword: string; head: Parts; body: SyntaxNode }[] {
  let start = 0;
  return parts.flatMap((body, index) => {
    if (body.name !== "Body") return [];
    const clause = { keyword: parts[start]!.name, head: parts.slice(start + 1, index), body };
    start = index + 1;
    return [clause];
  });
}

class Converter {
  /** The names that the current function has declared `global` or `nonlocal`. */
  #outerNames = new Set<string>();

  constructor(readonly source: string) {}

  #text(node: SyntaxNode): string {
    return this.source.slice(node.from, node.to);
  }

  convert(node: SyntaxNode | undefined): Node {
    if (!node) return UNKNOWN;
    const parts = partsOf(node);
    return this.#expression(node, parts) ?? this.#statement(node, parts) ??
      { kind: "other", parts: this.#all(parts) };
  }

  #all(parts: Parts): Node[] {
    return parts.map((part) => this.convert(part));
  }

  #expression(node: SyntaxNode, parts: Parts): Node | undefined {
    const [first, second, third] = parts;
    switch (node.name) {
      case "VariableName":
        return name(this.#text(node));
      case "Number":
        return literal(Number(this.#text(node)));
      case "Boolean":
        return literal(this.#text(node) === "True");
      case "None":
        return literal(null);
      case "String":
      case "FormatString":
        return this.#string(node, parts);
      case "ContinuedString":
        return { kind: "template", parts: this.#all(parts) };
      case "ParenthesizedExpression":
      case "AwaitExpression":
        return this.convert(parts.at(-1));
      case "TupleExpression":
      case "ArrayExpression":
      case "SetExpression":
        return { kind: "list", items: this.#items(parts) };
      case "DictionaryExpression":
        return { kind: "record", fields: split(parts, ",").map((run) => this.#field(run)) };
      case "ComprehensionExpression":
      case "ArrayComprehensionExpression":
      case "SetComprehensionExpression":
      case "DictionaryComprehensionExpression":
        return this.#comprehension(parts);
      case "MemberExpression":
        return this.#member(parts);
      case "CallExpression":
        return this.#call(this.convert(first), partsOf(second!));
      case "BinaryExpression":
        return this.#binary(parts);
      case "UnaryExpression":
        if (first!.name === "not") return { kind: "not", operand: this.convert(second) };
        return second!.name === "Number" ? literal(Number(this.#text(node))) : undefined;
      case "ConditionalExpression":
        return branch(this.convert(third), this.convert(first), this.convert(parts[4]));
      case "NamedExpression":
        return assign(this.convert(first), this.convert(third));
      case "LambdaExpression": {
        const body = exit("function", this.convert(parts.at(-1)));
        return { kind: "function", parameters: this.#parameters(second!), body };
      }
    }
  }

  #statement(node: SyntaxNode, parts: Parts): Node | undefined {
    switch (node.name) {
      case "Script":
      case "Body":
      case "StatementGroup":
      case "ExpressionStatement":
        return block(this.#all(parts));
      case "AssignStatement": {
        const sides = split(parts, "AssignOp").map((side) => this.#tuple(side));
        return sides.reduceRight((value, target) => this.#assign(target, value));
      }
      case "UpdateStatement": {
        const target = this.convert(parts[0]);
        const operator = this.#text(parts[1]!).slice(0, -1);
        return this.#assign(target, binary(operator, target, this.#tuple(parts.slice(2))));
      }
      case "ScopeStatement":
        for (const part of parts) this.#outerNames.add(this.#text(part));
        return UNKNOWN;
      case "ImportStatement":
        return this.#import(parts);
      case "IfStatement":
        return clausesOf(parts).reduceRight<Node>(
          (otherwise, { keyword, head, body }) =>
            keyword === "else"
              ? this.convert(body)
              : branch(this.convert(head[0]), this.convert(body), otherwise),
          UNKNOWN,
        );
      case "WhileStatement":
        return repeat(branch(this.convert(parts[1]), this.convert(parts[2])));
      case "ForStatement": {
        const { head, body } = clausesOf(parts)[0]!;
        return this.#loop(head, this.convert(body));
      }
      case "TryStatement":
        return this.#try(parts);
      case "WithStatement": {
        const managers = split(parts.slice(1, -1), ",").map(([value, , target]) =>
          assign(this.convert(target), this.convert(value))
        );
        return block([...managers, this.convert(parts.at(-1))]);
      }
      case "MatchStatement":
        return this.#match(this.convert(parts.at(-2)), partsOf(parts.at(-1)!));
      case "DecoratedStatement":
        return this.convert(parts.at(-1));
      case "FunctionDefinition":
        return assign(this.convert(parts[1]), this.#function(parts[2]!, parts.at(-1)!));
      case "ClassDefinition": {
        const bases = parts[2]!.name === "ArgList" ? this.#items(partsOf(parts[2]!)) : [];
        const body = this.convert(parts.at(-1));
        return assign(this.convert(parts[1]), { kind: "class", bases, body });
      }
      // A generator stands for the first thing that it yields.
      case "YieldStatement":
      case "ReturnStatement":
        return exit("function", parts.length > 1 ? this.#tuple(parts.slice(1)) : undefined);
      case "RaiseStatement":
        return exit("program", this.convert(parts[1]));
      case "BreakStatement":
      case "ContinueStatement":
        return exit("loop");
    }
  }

  #assign(target: Node, value: Node): Node {
    return assign(target, value, !(target.kind === "name" && this.#outerNames.has(target.name)));
  }

  #items(parts: Parts): Node[] {
    return split(parts, ",").map((run) => this.#item(run));
  }

  #item(run: Parts): Node {
    if (run.length === 1) return this.convert(run[0]);
    if (run[1]!.name === "for") return this.#comprehension(run);
    return { kind: "spread", list: this.convert(run.at(-1)) };
  }

  /** `a, b` without brackets is a list, and `a` is itself. */
  #tuple(parts: Parts): Node {
    return parts.length === 1
      ? this.convert(parts[0])
      : { kind: "list", items: this.#items(parts) };
  }

  #field(run: Parts): Field {
    const isSpread = this.#text(run[0]!) === "**";
    return [isSpread ? undefined : this.convert(run[0]), this.convert(run.at(-1))];
  }

  #string(node: SyntaxNode, parts: Parts): Node {
    const opening = this.source.slice(node.from, node.from + 5);
    const [, prefix = "", quote = ""] = /^(\w*)("""|'''|.)/.exec(opening) ?? [];
    const piece = (from: number, to: number): Node => {
      const written = this.source.slice(from, to);
      const text = /f/i.test(prefix) ? written.replace(/([{}])\1/g, "$1") : written;
      return literal(/r/i.test(prefix) ? text : unescaped(text));
    };
    const pieces: Node[] = [];
    let start = node.from + prefix.length + quote.length;
    for (const part of parts.filter((part) => part.name === "FormatReplacement")) {
      pieces.push(piece(start, part.from), this.convert(partsOf(part)[0]));
      start = part.to;
    }
    const last = piece(start, node.to - quote.length);
    return pieces.length === 0 ? last : { kind: "template", parts: [...pieces, last] };
  }

  #member([first, second, third]: Parts): Node {
    const object = this.convert(first);
    if (third?.name === "PropertyName") return member(object, this.#text(third));
    const index = second?.name === "Subscript" ? partsOf(second)[0] : second;
    if (index?.name !== "Slice") return { kind: "member", object, key: this.convert(index) };
    const bounds = partsOf(index);
    const colon = bounds.findIndex((bound) => bound.name === ":");
    const start = colon > 0 ? this.convert(bounds[0]) : literal(0);
    return call(member(object, "slice"), [start, ...this.#all(bounds.slice(colon + 1, colon + 2))]);
  }

  #call(callee: Node, parts: Parts): Node {
    const args: Node[] = [];
    const named: Field[] = [];
    for (const run of split(parts, ",")) {
      if (run[1]?.name === "AssignOp") {
        named.push([literal(this.#text(run[0]!)), this.convert(run[2])]);
      } else if (run[0]!.name === "**") named.push(this.#field(run));
      else args.push(this.#item(run));
    }
    return { kind: "call", callee, args, named };
  }

  #binary(parts: Parts): Node {
    const words = parts.slice(1, -1).map((part) => this.#text(part));
    const operator = words.find((word) => word !== "not")!;
    const [left, right] = [this.convert(parts[0]), this.convert(parts.at(-1))];
    const operand = binary(operator === "is" ? "==" : operator, left, right);
    return words.includes("not") ? { kind: "not", operand } : operand;
  }

  /** `head` is `target in values`. */
  #loop(head: Parts, body: Node): Node {
    const [target = [], over = []] = split(head, "in");
    return { kind: "loop", target: this.#tuple(target), over: this.#tuple(over), body };
  }

  #comprehension(parts: Parts): Node {
    const [element = [], ...loops] = split(parts, "for");
    const results = split(element, ":").map((run) => this.#item(run));
    const nested = loops.reduceRight<Node>((inner, loop, index) => {
      const [head = [], ...tests] = split(loop, "if");
      const skips = tests.map(([test]) => branch(this.convert(test), UNKNOWN, exit("loop")));
      const value: Node = index < loops.length - 1 ? { kind: "spread", list: inner } : inner;
      return this.#loop(head, block([...skips, value]));
    }, results.length === 1 ? results[0]! : { kind: "list", items: results });
    const value = results.length === 1 ? nested : call(name("dict"), [nested]);
    return { kind: "block", body: [value], hasScope: true };
  }

  #import(parts: Parts): Node {
    const joined = (run: Parts): string => run.map((part) => this.#text(part)).join("");
    const keyword = parts.findIndex((part) => part.name === "import");
    const from = joined(parts.slice(1, keyword));
    const listed = parts.slice(keyword + 1).flatMap((part) =>
      part.name === "importList" ? partsOf(part) : [part]
    );
    if (listed.every((part) => part.name === "*")) {
      return { kind: "import", module: from, opens: true };
    }
    return block(
      split(listed, ",").map((run) => {
        const [path = "", alias] = split(run, "as").map(joined);
        if (from) {
          return assign(name(alias ?? path), member({ kind: "import", module: from }, path));
        }
        const module = alias ? path : path.split(".")[0]!;
        return assign(name(alias ?? module), { kind: "import", module });
      }),
    );
  }

  #try(parts: Parts): Node {
    const bodies = (...keywords: string[]): Node[] =>
      clausesOf(parts).filter(({ keyword }) => keywords.includes(keyword))
        .map(({ body }) => this.convert(body));
    const arms = [block(bodies("try", "else")), ...bodies("except")];
    // A generator is read as far as its `yield`, where its clean-up has yet to run.
    const isPaused = /\byield\b/.test(this.#text(parts[1]!));
    return { kind: "try", arms, cleanup: isPaused ? UNKNOWN : block(bodies("finally")) };
  }

  #match(value: Node, clauses: Parts): Node {
    const subject = name("match subject");
    const cases = clauses.filter((clause) => clause.name === "MatchClause").map(partsOf)
      .reduceRight<Node>((otherwise, parts) => {
        const pattern = parts[1]!.name === "LiteralPattern" ? parts[1]!.firstChild! : undefined;
        const test = binary("==", subject, this.convert(pattern));
        return branch(test, this.convert(parts.at(-1)), otherwise);
      }, UNKNOWN);
    return block([assign(subject, value), cases]);
  }

  #parameters(list: SyntaxNode): Parameter[] {
    return split(partsOf(list), ",").flatMap(([first, second, third]): Parameter[] => {
      if (first!.name === "VariableName") {
        // A decorator may supply what the caller leaves out.
        return [{ target: this.convert(first), fallback: this.convert(third) }];
      }
      const gathers = this.#text(first!) === "**" ? "named" : "positional";
      return second ? [{ target: this.convert(second), gathers }] : [];
    });
  }

  #function(list: SyntaxNode, code: SyntaxNode): Node {
    const enclosing = this.#outerNames;
    this.#outerNames = new Set();
    const body = this.convert(code);
    this.#outerNames = enclosing;
    const parameters = this.#parameters(list);
    const first = parameters[0]?.target;
    if (first?.kind !== "name" || !["self", "cls"].includes(first.name)) {
      return { kind: "function", parameters, body };
    }
    const method = block([assign(first, name("this")), body]);
    return { kind: "function", parameters: parameters.slice(1), body: method };
  }
}

const BRACKETED_WITH = /^([ \t]*)((?:async )?with )\([ \t]*\n((?:\1[ \t].*\n){1,40}?)\1\):/gm;

/** Respells the valid Python that Lezer's grammar lacks. */
function respelled(code: string): string {
  return code
    .replace(/^([ \t]*yield)[ \t]*(#.*)?$/gm, "$1 None")
    .replace(/^([ \t]*(?:el)?if )(\w+ := .*):$/gm, "$1($2):")
    .replace(/^([ \t]*with )(\(.*\) as )/gm, "$1None or $2")
    .replace(/\b(\d+)\.(?=[-+*,) ])/g, "$1.0")
    .replace(
      BRACKETED_WITH,
      (_, indent: string, keyword: string, items: string) =>
        `${indent}${keyword}${items.replace(/([ \t]#[ \t].*)?\n/g, " ").replace(/, $/, "")}:`,
    );
}

function parse(source: string): Node | undefined {
  return attempt(() => new Converter(source).convert(strictParser.parse(source).topNode));
}

/** Nothing when the code does not parse. */
export function parsePython(code: string): Node | undefined {
  return parse(`${code}\n`) ?? parse(`${respelled(code)}\n`);
}
