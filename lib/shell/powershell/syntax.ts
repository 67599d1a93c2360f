// The syntax tree of a PowerShell script. Names of variables, types and operators are lower-case.

export type Expression =
  /** A string, a number or a bare word. */
  | { readonly type: "text"; readonly value: string }
  /** A string with variables or subexpressions in it. */
  | { readonly type: "template"; readonly parts: readonly Expression[] }
  | { readonly type: "variable"; readonly name: string }
  | { readonly type: "list"; readonly items: readonly Expression[] }
  /** `(...)` or `$(...)`. */
  | { readonly type: "group"; readonly body: readonly Statement[] }
  | { readonly type: "table"; readonly entries: readonly Entry[] }
  | { readonly type: "type"; readonly name: string }
  | { readonly type: "cast"; readonly name: string; readonly operand: Expression }
  | { readonly type: "unary"; readonly operator: string; readonly operand: Expression }
  | Block
  | Operation
  | Access;

export interface Entry {
  readonly key: Expression;
  readonly value: Statement;
}

/** A script block, the body of a function, or a whole script. */
export interface Block {
  readonly type: "block";
  readonly parameters: readonly Parameter[];
  readonly body: readonly Statement[];
  readonly text: string;
}

export interface Parameter {
  readonly name: string;
  readonly isSwitch: boolean;
  readonly initial: Expression | undefined;
}

/** Operators of one precedence, applied from left to right. A list keeps a long one shallow. */
export interface Operation {
  readonly type: "operation";
  readonly first: Expression;
  readonly rest: readonly { readonly operator: string; readonly operand: Expression }[];
}

/** Properties, method calls and indexes, applied from left to right. */
export interface Access {
  readonly type: "access";
  readonly target: Expression;
  readonly steps: readonly Step[];
}

export type Step =
  | { readonly type: "property"; readonly name: Expression }
  | { readonly type: "method"; readonly name: Expression; readonly args: readonly Expression[] }
  | { readonly type: "index"; readonly index: Expression };

export type Argument =
  | { readonly type: "value"; readonly value: Expression }
  /** `-Name`, or `-Name:value`. */
  | { readonly type: "parameter"; readonly name: string; readonly value?: Expression }
  | { readonly type: "splat"; readonly value: Expression };

export interface Redirection {
  readonly takesOutput: boolean;
  readonly appends: boolean;
  readonly target: Expression;
}

export interface Command {
  readonly type: "command";
  readonly name: Expression;
  /** It is run by `.`, in the caller's own scope. */
  readonly isDotSourced: boolean;
  readonly args: readonly Argument[];
  readonly redirections: readonly Redirection[];
}

/** An expression at the head of a pipeline, whose value is written out. */
export interface Output {
  readonly type: "output";
  readonly value: Expression;
  readonly redirections: readonly Redirection[];
}

export interface Pipeline {
  readonly type: "pipeline";
  readonly elements: readonly (Command | Output)[];
}

export interface Chain {
  readonly type: "chain";
  readonly first: Pipeline;
  readonly rest: readonly { readonly operator: "&&" | "||"; readonly pipeline: Pipeline }[];
  readonly background: boolean;
}

export interface Assignment {
  readonly type: "assignment";
  readonly target: Expression;
  readonly operator: string;
  readonly value: Statement;
}

export interface If {
  readonly type: "if";
  /** The `else` comes last, and has no condition. */
  readonly clauses: readonly {
    readonly condition?: Statement;
    readonly body: readonly Statement[];
  }[];
}

export interface Switch {
  readonly type: "switch";
  readonly subject: Statement;
  /** Its labels are compared as they are, and are no patterns. */
  readonly isExact: boolean;
  readonly clauses: readonly { readonly label: Expression; readonly body: readonly Statement[] }[];
}

export interface Loop {
  readonly type: "loop";
  readonly kind: "for" | "while" | "until";
  readonly header: readonly Statement[];
  /** The variable of a `foreach`, which takes each value of the header. */
  readonly variable?: string;
  readonly body: readonly Statement[];
  readonly text: string;
}

export interface Try {
  readonly type: "try";
  readonly body: readonly Statement[];
  readonly handlers: readonly (readonly Statement[])[];
  readonly cleanup: readonly Statement[];
}

export type Statement =
  | Pipeline
  | Chain
  | Assignment
  | If
  | Switch
  | Loop
  | Try
  | { readonly type: "function"; readonly name: string; readonly block: Block }
  /** `return`, `exit`, `throw`, `break` or `continue`. */
  | { readonly type: "leave"; readonly keyword: string; readonly value: Statement | undefined }
  /** A class, an enum or a `using`. None of its parts runs where it stands. */
  | { readonly type: "declaration"; readonly parts: readonly Expression[] };

export function text(value: string): Expression {
  return { type: "text", value };
}

/** The expression that a statement is, when it is no more than that. */
export function expressionOf(statement: Statement): Expression | undefined {
  const only = statement.type === "pipeline" && statement.elements.length === 1
    ? statement.elements[0]
    : undefined;
  return only?.type === "output" && only.redirections.length === 0 ? only.value : undefined;
}

/** What `(...)` or `{...}` holds, when that is one statement. */
export function soleStatement(expression: Expression): Statement | undefined {
  const isEnclosed = expression.type === "group" || expression.type === "block";
  return isEnclosed && expression.body.length === 1 ? expression.body[0] : undefined;
}
