import type { Function as ShellFunction } from "unbash";
import type { Environment, Invocation } from "./invocation.ts";
import type { Holes } from "./word.ts";

/** A shell variable. A scalar is a list of one. */
export interface Variable {
  readonly values: readonly string[];
  readonly exported: boolean;
}

export interface Definition {
  readonly node: ShellFunction;
  /** The text that the node's positions index. */
  readonly source: string;
}

/** The folders that the shell may be in; `undefined` is one that is not known. */
export type Folders = readonly (string | undefined)[];

const MAX_FOLDERS = 32;

function union(a: Folders, b: Folders): Folders {
  if (a === b) return a;
  const all = [...new Set([...a, ...b])];
  return all.length > MAX_FOLDERS ? [undefined] : all;
}

/** The shell's state at one point of a line. A branch or a subshell works on a child. */
export class Scope {
  folders: Folders;
  /** Where the shell still is if a `cd` in this statement has failed. */
  ifFailed: Folders | undefined;
  /** For `cd -` and `popd`, newest first. */
  earlier: { folders: Folders; pushed: boolean; rest: Scope["earlier"] } | undefined;
  /** `$0`, `$1` and so on, when they are known. */
  positional: readonly string[] | undefined;
  env: Environment | undefined;
  succeeded: Invocation | undefined;
  exitsOnError = false;
  /** The shell prints each command as it runs it, as after `set -x`. */
  traces = false;
  globsDotFiles = false;
  isZsh = false;
  /** An unquoted variable is split into words, which zsh does only when told to. */
  splitsVariables = true;
  /** The variables that were last given a list. Only zsh tells a list of one from a scalar. */
  readonly arrays: Set<string>;
  /** Trap actions, which the shell runs as it ends. */
  traps: (() => void)[] = [];
  readonly #parent: Scope | undefined;
  /** A new process, which inherits only what is exported. */
  readonly #isProcess: boolean;
  #variables: Map<string, Variable> | undefined;
  #functions: Map<string, Definition> | undefined;

  constructor(folders: Folders, parent?: Scope, isProcess = false) {
    this.folders = folders;
    this.#parent = parent;
    this.#isProcess = isProcess;
    this.arrays = parent && !isProcess ? parent.arrays : new Set();
    this.env = parent?.env;
    this.succeeded = parent?.succeeded;
    if (!parent || isProcess) return;
    this.earlier = parent.earlier;
    this.positional = parent.positional;
    this.exitsOnError = parent.exitsOnError;
    this.traces = parent.traces;
    this.globsDotFiles = parent.globsDotFiles;
    this.isZsh = parent.isZsh;
    this.splitsVariables = parent.splitsVariables;
    this.traps = parent.traps;
  }

  child(): Scope {
    return new Scope(this.folders, this);
  }

  /** Runs `body` in a copy of this shell, and then the traps that it has set. */
  subshell<T>(body: (scope: Scope) => T): T {
    const scope = this.child();
    scope.traps = [];
    const result = body(scope);
    for (const trap of scope.traps) trap();
    return result;
  }

  variable(name: string): Variable | undefined {
    const own = this.#variables?.get(name);
    if (own) return own;
    const inherited = this.#parent?.variable(name);
    return this.#isProcess && !inherited?.exported ? undefined : inherited;
  }

  assign(name: string, values: readonly string[], exports = false): void {
    const exported = exports || this.variable(name)?.exported === true;
    (this.#variables ??= new Map()).set(name, { values, exported });
    if (exported) this.env = { name, value: values[0], rest: this.env };
  }

  definition(name: string): Definition | undefined {
    return this.#functions?.get(name) ?? this.#parent?.definition(name);
  }

  define(name: string, definition: Definition): void {
    (this.#functions ??= new Map()).set(name, definition);
  }

  /** Ends a statement: a `cd` that may have failed leaves both folders possible. */
  settle(): void {
    if (this.ifFailed) this.folders = union(this.folders, this.ifFailed);
    this.ifFailed = undefined;
  }

  /** Takes on the state of whichever of `branches` ran; with `exhaustive`, one of them did. */
  join(branches: readonly Scope[], exhaustive: boolean, holes: Holes): void {
    const outcomes = exhaustive ? branches : [this, ...branches];
    if (branches.length === 0) return;
    for (const branch of branches) {
      branch.settle();
      for (const [name, definition] of branch.#functions ?? []) this.define(name, definition);
      this.env = branch.env;
      this.globsDotFiles ||= branch.globsDotFiles;
    }
    this.folders = outcomes.map((scope) => scope.folders).reduce(union);
    this.earlier = branches[0]!.earlier;
    const { positional } = outcomes[0]!;
    this.positional = outcomes.every((scope) => scope.positional === positional)
      ? positional
      : undefined;

    const assigned = new Map<string, Variable[]>();
    for (const branch of branches) {
      for (const [name, variable] of branch.#variables ?? []) {
        assigned.get(name)?.push(variable) ?? assigned.set(name, [variable]);
      }
    }
    for (const [name, variables] of assigned) {
      if (variables.length < outcomes.length) {
        variables.push(this.variable(name) ?? { values: [""], exported: false });
      }
      const values = variables.every((variable) => variable.values.length <= 1)
        ? [holes.either(variables.map((variable) => variable.values[0] ?? ""))]
        : [...new Set(variables.flatMap((variable) => variable.values))];
      const exported = variables.some((variable) => variable.exported);
      (this.#variables ??= new Map()).set(name, { values, exported });
    }
  }
}
