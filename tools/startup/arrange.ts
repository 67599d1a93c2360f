// V8 skims every function of a script before running any, and reads again each one that is called.
// So a function that ordinary calls run is put in parentheses, which has it compiled on the first
// reading and kept in Deno's code cache. The rest move into a comment, where each costs nothing
// until a stand-in compiles it on its first call.
import { type Edit, edited, type Unit, usesPrivateNames } from "./functions.ts";

/** A stand-in that has to stay where its function was is not worth it for less code than this. */
const MIN_DEFERRED_IN_PLACE = 160;

/** Stands for a line break, which would end the comment. */
const BREAK = "\x01";

const RUNTIME = `var $$text,$$made=new Map,
$$code=(at,size)=>($$text??=String($$deferred).replace(/^[^/]*../,"")).substr(at,size).replaceAll("${BREAK}","\\n"),
$$keep=(at,made)=>($$made.set(at,made),made),
$$top=($$at,$$size,$$owner)=>eval($$code($$at,$$size)),
$$later=(at,size,owner,made)=>function(){return(made??=$$top(at,size,owner)).apply(this,arguments)}`
  .replaceAll(
    "\n",
    "",
  );

const RESERVED = /[\x01\r]|\$\$(text|made|code|keep|top|later|deferred|at|size|owner|args)/;

class Arranger {
  deferred = "";
  /** Top-level declarations become variables, which must be set before anything runs. */
  readonly hoisted: string[] = [];

  constructor(readonly code: string, readonly isHot: (unit: Unit) => boolean) {}

  /** The function as an expression with no name, so that its name keeps meaning the stand-in. */
  #expression({ node, parent }: Unit, edits: readonly Edit[] = []): string {
    const isMethod = parent.type === "MethodDefinition" ||
      (parent.type === "Property" && parent.method);
    if (node.type !== "FunctionDeclaration" && !isMethod) {
      return `(${edited(this.code, edits, node.start, node.end)})`;
    }
    const rest = edited(this.code, edits, node.id?.end ?? node.start, node.end);
    return `(${node.async ? "async " : ""}function${node.generator ? "*" : ""}${rest})`;
  }

  /** `className` is what the function calls its class, which it is then handed. */
  #defer(unit: Unit, className?: string): string {
    const expression = this.#expression(unit).replaceAll("\n", BREAK);
    const text = className ? `(${className}=>${expression})($$owner)` : expression;
    this.deferred += text;
    return `${this.deferred.length - text.length},${text.length}`;
  }

  /** A stand-in that compiles the function where it stood, so that it sees the same names. */
  #inPlace(unit: Unit): Edit[] {
    const { node } = unit;
    if (node.end - node.start < MIN_DEFERRED_IN_PLACE || node.generator) return [];
    const at = this.deferred.length;
    const made = `($$made.get(${at})??$$keep(${at},eval($$code(${this.#defer(unit)}))))`;
    if (node.type === "ArrowFunctionExpression") {
      return [[node.start, node.end, `(...$$args)=>${made}(...$$args)`]];
    }
    return [[
      node.id?.end ?? this.code.indexOf("(", node.start),
      node.end,
      `(){return${made}.apply(this,arguments)}`,
    ]];
  }

  /** Puts `value` where the function was; nothing when its form allows no expression there. */
  #replacement({ node, parent, made }: Unit, value: () => string): Edit | undefined {
    if (node.type === "FunctionDeclaration") {
      if (parent.type !== "Program" || made !== "top") return undefined;
      this.hoisted.push(`${node.id!.name}=${value()}`);
      return [node.start, node.end, ""];
    }
    if (parent.type !== "MethodDefinition" && !(parent.type === "Property" && parent.method)) {
      return [node.start, node.end, ` ${value()}`];
    }
    if (parent.computed || parent.key.type !== "Identifier") return undefined;
    const { name } = parent.key;
    if (parent.type === "Property") return [parent.start, parent.end, `${name}:${value()}`];
    return parent.static || made === "many"
      ? undefined
      : [parent.start, parent.end, `static{this.prototype.${name}=${value()}}`];
  }

  edits(unit: Unit): Edit[] {
    const { node, parent, owner, made, inner } = unit;
    const isHot = this.isHot(unit);
    const innerEdits = isHot ? inner.flatMap((each) => this.edits(each)) : [];
    const isAccessor = "kind" in parent && /^(get|set|constructor)$/.test(parent.kind);
    const isModule = inner.some((each) => each.made !== "many");
    if (
      isAccessor ||
      (!isModule && /\bsuper\b|new\.target/.test(this.code.slice(node.start, node.end)))
    ) return innerEdits;
    if (isHot) {
      const eager = this.#replacement(unit, () => this.#expression(unit, innerEdits));
      return eager ? [eager] : innerEdits;
    }
    if (made === "many") return [];
    const className = owner?.id?.name;
    const standIn = (): string =>
      `$$later(${this.#defer(unit, className)}${className ? ",this" : ""})`;
    const later = made === "once" || usesPrivateNames(node)
      ? undefined
      : this.#replacement(unit, standIn);
    return later ? [later] : this.#inPlace(unit);
  }
}

/** The same program, laid out so that an ordinary call compiles only what it runs. */
export function arranged(
  code: string,
  units: readonly Unit[],
  isHot: (unit: Unit) => boolean,
): string {
  if (RESERVED.test(code)) throw new Error("The bundle holds text that the layout reserves");
  const arranger = new Arranger(code, isHot);
  const body = edited(code, units.flatMap((unit) => arranger.edits(unit)));
  return `${RUNTIME},${arranger.hoisted.join()};${body}\nfunction $$deferred(){//${arranger.deferred}\n}\n`;
}
