// The build alone needs this, so it is named here and no import map has to carry it.
// deno-lint-ignore no-import-prefix
import { type AnyNode, type Class, type Function as FunctionNode, parse } from "npm:acorn@8.19.2";

/** One function of the bundle. */
export interface Unit {
  readonly node: FunctionNode & AnyNode;
  readonly parent: AnyNode;
  /** The class, when it is a method of one. */
  readonly owner: Class | undefined;
  /**
   * `top`: made once, from top-level names alone, so it means the same anywhere at the top level.
   * `once`: made once, but it sees the names of a class or a CommonJS module.
   * `many`: made afresh each time that the code around it runs.
   */
  readonly made: "top" | "once" | "many";
  readonly inner: readonly Unit[];
}

export type Edit = readonly [start: number, end: number, text: string];

/** esbuild's two helpers that run a module's body once: for an ES module, and for CommonJS. */
const RUNS_ONCE = /^\([\w$]+,[\w$]+\)=>\(\)=>\(/;

function childrenOf(node: AnyNode): AnyNode[] {
  return Object.values(node).flat().filter((child): child is AnyNode =>
    typeof child?.type === "string"
  );
}

function isFunction(node: AnyNode): node is Unit["node"] {
  return /^(Arrow)?Function(Expression|Declaration)$/.test(node.type);
}

function declaresNames(node: AnyNode): boolean {
  return childrenOf(node).some((child) =>
    /Declaration$|^CatchClause$/.test(child.type) || (!isFunction(child) && declaresNames(child))
  );
}

export function usesPrivateNames(node: AnyNode): boolean {
  return node.type === "PrivateIdentifier" || childrenOf(node).some(usesPrivateNames);
}

/** The bundle's functions, as a tree. */
export function unitsOf(code: string): Unit[] {
  const helpers = new Set<string>();
  const visit = (parent: AnyNode, made: Unit["made"], depth: number, owner?: Class): Unit[] =>
    childrenOf(parent).flatMap((node): Unit[] => {
      if (/^(PropertyDefinition|StaticBlock|(For\w*|While|DoWhile)Statement)$/.test(node.type)) {
        return visit(node, "many", depth + 1);
      }
      if (node.type === "ClassExpression" || node.type === "ClassDeclaration") {
        return visit(node, made, depth, node);
      }
      if (!isFunction(node)) return visit(node, made, depth, owner);
      if (
        depth === 0 && parent.type === "VariableDeclarator" &&
        RUNS_ONCE.test(code.slice(node.start, node.end))
      ) {
        helpers.add(code.slice(parent.id.start, parent.id.end));
      }
      const isModule = depth === 0 && parent.type === "CallExpression" &&
        helpers.has(code.slice(parent.callee.start, parent.callee.end));
      // An arrow with no names of its own, such as a lazy table, adds none for its contents to see.
      const addsNoNames = node.type === "ArrowFunctionExpression" && node.params.length === 0 &&
        !declaresNames(node.body);
      const within = addsNoNames && made === "top" && !owner ? "top" : isModule ? "once" : "many";
      const isMethod = parent.type === "MethodDefinition";
      return [{
        node,
        parent,
        owner: isMethod ? owner : undefined,
        made: owner && !isMethod ? "many" : made,
        inner: visit(node, within, depth + 1),
      }];
    });
  return visit(parse(code, { ecmaVersion: "latest", sourceType: "module" }), "top", 0);
}

/** The text from `start` to `end`, with edits that do not overlap. */
export function edited(code: string, edits: readonly Edit[], start = 0, end = code.length): string {
  let [result, position] = ["", start];
  for (const [from, to, text] of edits.toSorted(([a], [b]) => a - b)) {
    result += code.slice(position, from) + text;
    position = to;
  }
  return result + code.slice(position, end);
}
