// JavaScript and TypeScript, from Acorn's tree to the common form.
import { type AnyNode, type Class, type Function, type Options, Parser } from "acorn";
import { Deferred } from "../../../base/deferred.ts";
import { attempt } from "../../../base/errors.ts";
import { HOLE_MARK, HOLES } from "../../../shell/word.ts";
import {
  assign,
  binary,
  block,
  branch,
  call,
  exit,
  type Field,
  literal,
  name,
  type Node,
  other,
  type Parameter,
  repeat,
  UNKNOWN,
} from "../syntax.ts";

const OPTIONS: Options = {
  ecmaVersion: "latest",
  allowReturnOutsideFunction: true,
  allowAwaitOutsideFunction: true,
  allowImportExportEverywhere: true,
};

const typescriptParser = new Deferred(async () =>
  Parser.extend((await import("@sveltejs/acorn-typescript")).tsPlugin())
);

const OPERATORS: Readonly<Record<string, string>> = {
  "===": "==",
  "!==": "!=",
  "&&": "and",
  "||": "or",
  "??": "or",
};

/** A hole is no JavaScript, so it is parsed as a name and put back where it is part of a string. */
function hideHoles(code: string): string {
  return code.replace(HOLES, (hole) => `_hole_${hole.charCodeAt(1)}_${hole.charCodeAt(2)}_`);
}

function text(written: string): Node {
  return literal(written.replace(
    /_hole_(\d+)_(\d+)_/g,
    (_, high: string, low: string) => HOLE_MARK + String.fromCharCode(Number(high), Number(low)),
  ));
}

function all(nodes: readonly (AnyNode | null)[]): Node[] {
  return nodes.map(convert);
}

function keyOf(key: AnyNode, computed = false): Node {
  const isWord = !computed && (key.type === "Identifier" || key.type === "PrivateIdentifier");
  return isWord ? literal(key.name) : convert(key);
}

function fieldOf(node: AnyNode): Field {
  if (node.type === "Property") return [keyOf(node.key, node.computed), convert(node.value)];
  return [undefined, "argument" in node ? convert(node.argument) : UNKNOWN];
}

function functionOf(node: Function): Node {
  const parameters = node.params.map((parameter): Parameter =>
    parameter.type === "RestElement"
      ? { target: convert(parameter.argument), gathers: "positional" }
      : { target: convert(parameter) }
  );
  const body = convert(node.body);
  return { kind: "function", parameters, body: node.expression ? exit("function", body) : body };
}

function classOf(node: Class): Node {
  const members = node.body.body.flatMap((part) =>
    "key" in part && "name" in part.key ? [assign(name(part.key.name), convert(part.value))] : []
  );
  return {
    kind: "class",
    bases: node.superClass ? [convert(node.superClass)] : [],
    body: block(members),
  };
}

/** Functions can be called above their declarations. */
function hoisted(body: readonly AnyNode[]): Node[] {
  const isFunction = (node: AnyNode | null | undefined): boolean =>
    node?.type === "FunctionDeclaration" ||
    (node?.type === "ExportNamedDeclaration" && isFunction(node.declaration));
  return all([...body.filter(isFunction), ...body.filter((node) => !isFunction(node))]);
}

function expression(node: AnyNode): Node | undefined {
  switch (node.type) {
    case "Identifier":
      return node.name === "undefined" ? literal(null) : name(node.name);
    case "ThisExpression":
      return name("this");
    case "MetaProperty":
      return name("import.meta");
    case "Literal": {
      const { value = null } = node;
      if (node.regex || value instanceof RegExp || typeof value === "bigint") return UNKNOWN;
      return typeof value === "string" ? text(value) : literal(value);
    }
    case "TemplateLiteral": {
      const parts = node.quasis.flatMap(({ value, tail }, index) =>
        tail
          ? [text(value.cooked ?? "")]
          : [text(value.cooked ?? ""), convert(node.expressions[index])]
      );
      return { kind: "template", parts };
    }
    case "TaggedTemplateExpression":
      return call(convert(node.tag), [convert(node.quasi)]);
    case "ArrayExpression":
    case "ArrayPattern":
      return { kind: "list", items: all(node.elements) };
    case "ObjectExpression":
    case "ObjectPattern":
      return { kind: "record", fields: node.properties.map(fieldOf) };
    case "SpreadElement":
    case "RestElement":
      return { kind: "spread", list: convert(node.argument) };
    case "AssignmentPattern":
      return { kind: "optional", target: convert(node.left), fallback: convert(node.right) };
    case "MemberExpression":
      return {
        kind: "member",
        object: convert(node.object),
        key: keyOf(node.property, node.computed),
      };
    case "CallExpression":
    case "NewExpression":
      return call(convert(node.callee), all(node.arguments));
    case "ImportExpression":
      return call(name("require"), [convert(node.source)]);
    case "AwaitExpression":
      return convert(node.argument);
    case "UnaryExpression": {
      const operand = convert(node.argument);
      if (node.operator === "!") return { kind: "not", operand };
      const isNegative = node.operator === "-" && operand.kind === "literal";
      return isNegative ? literal(-Number(operand.value)) : other(operand);
    }
    case "UpdateExpression":
      return assign(convert(node.argument), UNKNOWN, false);
    case "BinaryExpression":
    case "LogicalExpression":
      return binary(
        OPERATORS[node.operator] ?? node.operator,
        convert(node.left),
        convert(node.right),
      );
    case "AssignmentExpression": {
      const [target, value] = [convert(node.left), convert(node.right)];
      const operator = node.operator.slice(0, -1);
      return assign(
        target,
        operator ? binary(OPERATORS[operator] ?? operator, target, value) : value,
        false,
      );
    }
    case "SequenceExpression":
      return block(all(node.expressions));
    case "FunctionExpression":
    case "ArrowFunctionExpression":
      return functionOf(node);
    case "ClassExpression":
      return classOf(node);
  }
}

function statement(node: AnyNode): Node | undefined {
  switch (node.type) {
    case "Program":
      return block(hoisted(node.body));
    case "BlockStatement":
      return { kind: "block", body: hoisted(node.body), hasScope: true };
    case "VariableDeclaration":
      return block(
        node.declarations.map(({ id, init }) =>
          assign(convert(id), init ? convert(init) : literal(null))
        ),
      );
    case "FunctionDeclaration":
      return assign(convert(node.id), functionOf(node));
    case "ClassDeclaration":
      return assign(convert(node.id), classOf(node));
    case "ImportDeclaration": {
      const module: Node = { kind: "import", module: String(node.source.value) };
      const bindings = node.specifiers.map((specifier) => {
        const key = "imported" in specifier ? keyOf(specifier.imported) : literal("default");
        const isWhole = specifier.type === "ImportNamespaceSpecifier";
        return assign(
          convert(specifier.local),
          isWhole ? module : { kind: "member", object: module, key },
        );
      });
      return block([module, ...bindings]);
    }
    case "ExportNamedDeclaration":
      return convert(node.declaration);
    case "ExportDefaultDeclaration":
      return assign(name("default"), convert(node.declaration));
    case "IfStatement":
    case "ConditionalExpression":
      return branch(convert(node.test), convert(node.consequent), convert(node.alternate));
    case "SwitchStatement":
      return switchOf(node);
    case "ForOfStatement":
    case "ForInStatement": {
      const { left, right } = node;
      const target = convert(left.type === "VariableDeclaration" ? left.declarations[0]?.id : left);
      const over = node.type === "ForOfStatement" ? convert(right) : other(convert(right));
      return { kind: "loop", target, over, body: convert(node.body) };
    }
    case "ForStatement":
      return block([convert(node.init), repeat(block(all([node.update ?? null, node.body])))]);
    case "WhileStatement":
    case "DoWhileStatement":
      return repeat(block([convert(node.test), convert(node.body)]));
    case "TryStatement": {
      const arms = all(node.handler ? [node.block, node.handler.body] : [node.block]);
      return { kind: "try", arms, cleanup: convert(node.finalizer) };
    }
    case "LabeledStatement":
      return convert(node.body);
    case "ReturnStatement":
      return exit("function", node.argument ? convert(node.argument) : undefined);
    case "ThrowStatement":
      return exit("program", convert(node.argument));
    case "BreakStatement":
    case "ContinueStatement":
      return exit("loop");
  }
}

/** A loop of one round, which `break` can leave. A case with no statements shares the next one's. */
function switchOf({ discriminant, cases }: AnyNode & { type: "SwitchStatement" }): Node {
  const subject = name("switch subject");
  let body = UNKNOWN;
  const chain = cases.reduceRight<Node>((otherwise, { test, consequent }) => {
    if (consequent.length > 0) body = block(all(consequent));
    return test ? branch(binary("==", subject, convert(test)), body, otherwise) : body;
  }, UNKNOWN);
  const over: Node = { kind: "list", items: [convert(discriminant)] };
  return { kind: "loop", target: subject, over, body: chain };
}

function convert(node: AnyNode | null | undefined): Node {
  if (!node) return UNKNOWN;
  const converted = expression(node) ?? statement(node);
  if (converted) return converted;
  // An expression as a statement, in an optional chain, or under TypeScript's `as` or `!`.
  return "expression" in node && typeof node.expression === "object"
    ? convert(node.expression)
    : UNKNOWN;
}

/** Nothing when the code does not parse. */
export function parseJavaScript(code: string, mayHaveTypes: boolean): Node | undefined {
  const source = hideHoles(code);
  const plain = attempt(() => convert(Parser.parse(source, OPTIONS)));
  if (plain || !mayHaveTypes) return plain;
  const parser = typescriptParser.get();
  return attempt(() =>
    convert(parser.parse(source, { ...OPTIONS, sourceType: "module", locations: true }))
  );
}
