// The small form that every language is brought into, so that one evaluator reads them all.

export type Language = "python" | "javascript" | "ruby" | "perl";

export interface Parameter {
  /** A name, or a list or record of them to unpack into. */
  readonly target: Node;
  readonly fallback?: Node;
  /** It gathers the remaining arguments: `*args` and `...rest`, or `**options`. */
  readonly gathers?: "positional" | "named";
}

export interface FunctionNode {
  readonly kind: "function";
  readonly parameters: readonly Parameter[];
  readonly body: Node;
}

/** With no key, the value's own fields are spread in. */
export type Field = readonly [key: Node | undefined, value: Node];

export interface CallNode {
  readonly kind: "call";
  readonly callee: Node;
  readonly args: readonly Node[];
  readonly named: readonly Field[];
}

/** How far a `break`, a `return` or an uncaught error goes. */
export type Exit = "loop" | "function" | "program";

/** A statement or an expression. */
export type Node =
  /** Something that is not followed. Its parts still run. */
  | { readonly kind: "other"; readonly parts: readonly Node[] }
  | { readonly kind: "literal"; readonly value: string | number | boolean | null }
  | { readonly kind: "template"; readonly parts: readonly Node[] }
  | { readonly kind: "name"; readonly name: string }
  /** With `opens`, the module's names can be used bare from here on. */
  | { readonly kind: "import"; readonly module: string; readonly opens?: boolean }
  | { readonly kind: "member"; readonly object: Node; readonly key: Node }
  | { readonly kind: "list"; readonly items: readonly Node[] }
  | { readonly kind: "spread"; readonly list: Node }
  | { readonly kind: "record"; readonly fields: readonly Field[] }
  /** Operators have Python's names: `and`, `or`, `==`, `in`. */
  | {
    readonly kind: "binary";
    readonly operator: string;
    readonly left: Node;
    readonly right: Node;
  }
  | { readonly kind: "not"; readonly operand: Node }
  | {
    readonly kind: "assign";
    readonly target: Node;
    readonly value: Node;
    readonly declares: boolean;
  }
  /** A target that gets `fallback` when its value is missing. */
  | { readonly kind: "optional"; readonly target: Node; readonly fallback: Node }
  | { readonly kind: "class"; readonly bases: readonly Node[]; readonly body: Node }
  /** Its value is that of its last part. */
  | { readonly kind: "block"; readonly body: readonly Node[]; readonly hasScope?: boolean }
  | { readonly kind: "if"; readonly test: Node; readonly then: Node; readonly otherwise: Node }
  /** The arms are its body and its handlers, of which one runs to the end. */
  | { readonly kind: "try"; readonly arms: readonly Node[]; readonly cleanup: Node }
  /** Its value is the list of its body's values, which makes it a comprehension too. */
  | { readonly kind: "loop"; readonly target: Node; readonly over: Node; readonly body: Node }
  | { readonly kind: "exit"; readonly from: Exit; readonly value: Node }
  | FunctionNode
  | CallNode;

export const UNKNOWN: Node = { kind: "other", parts: [] };

export function other(...parts: Node[]): Node {
  return { kind: "other", parts };
}

export function literal(value: string | number | boolean | null): Node {
  return { kind: "literal", value };
}

export function name(name: string): Node {
  return { kind: "name", name };
}

export function member(object: Node, key: string): Node {
  return { kind: "member", object, key: literal(key) };
}

export function call(callee: Node, args: readonly Node[]): Node {
  return { kind: "call", callee, args, named: [] };
}

export function binary(operator: string, left: Node, right: Node): Node {
  return { kind: "binary", operator, left, right };
}

export function assign(target: Node, value: Node, declares = true): Node {
  return { kind: "assign", target, value, declares };
}

export function block(body: readonly Node[]): Node {
  return { kind: "block", body };
}

export function branch(test: Node, then: Node, otherwise: Node = UNKNOWN): Node {
  return { kind: "if", test, then, otherwise };
}

export function exit(from: Exit, value: Node = literal(null)): Node {
  return { kind: "exit", from, value };
}

/** A loop that runs an unknown number of times. */
export function repeat(body: Node): Node {
  return { kind: "loop", target: UNKNOWN, over: UNKNOWN, body };
}

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", r: "\r", "\n": "" };

/** A string's text with the escapes resolved that Python, Ruby and Perl share. */
export function unescaped(text: string): string {
  return text.replace(/\\([ntr\n\\'"$@])/g, (_, letter: string) => ESCAPES[letter] ?? letter);
}
