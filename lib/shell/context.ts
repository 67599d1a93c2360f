import type { ParsedScript } from "unbash";
import { LimitError } from "../base/errors.ts";
import { MAX_NESTING } from "../base/limits.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Input, Invocation, Line, Loop, Place, Stream, TaskStep } from "./invocation.ts";
import type { Registry } from "./program.ts";
import type { Definition, Scope } from "./scope.ts";

/** What running a piece of the line says about what follows it. */
export interface Outcome {
  /** The invocation whose success is this piece's success. */
  readonly succeeded?: Invocation;
  /** The exit status as a condition, when it is beyond doubt. */
  readonly truth?: boolean;
  /** It tests for a file, and has the status `when` only if nothing is at `path`. */
  readonly absence?: { readonly path: string; readonly when: boolean };
  /** It does not come back: `exit`, `return`, `continue`. */
  readonly leaves?: boolean;
}

/** What one walk through a line shares from start to end. */
export interface Walk {
  readonly line: Line;
  readonly workspace: Workspace;
  readonly registry: Registry;
  /** The variables in which the host gives the project's root, to its hooks and its shell alike. */
  readonly projectVariables: readonly string[];
  /** The work that expansion may still cause, in characters. */
  budget: number;
  /** The same for the steps of tasks. Past it they go unread, and the line is not refused. */
  taskBudget: number;
  /** The `>(...)` substitutions that wait for the command which writes to them. */
  readonly waitingReaders: (() => void)[];
  /** The functions and script files that are running, which are not entered twice. */
  readonly active: Set<Definition | string>;
  /** The script files, and the functions in them, that have been read at least once. */
  readonly entered: Set<Definition | string>;
  /** Shell aliases, and git's under `git <name>`, that the line has defined. */
  readonly aliases: Map<string, string>;
  /** The walker's entry points, for the parts of it that run nested code. */
  readonly runScript: (script: ParsedScript, context: Context) => Outcome;
  readonly runFunction: (definition: Definition, context: Context) => Outcome;
}

/** Where in the line the walker is. */
export interface Context {
  readonly walk: Walk;
  readonly scope: Scope;
  /** The text that node positions index. */
  readonly source: string;
  readonly stdin: Input;
  readonly stdout: Stream;
  readonly terminal: Stream;
  readonly place: Place;
  readonly via: Invocation | undefined;
  readonly absent: readonly string[];
  readonly script: string | undefined;
  readonly task: TaskStep | undefined;
  readonly translated: boolean;
  /** In a function, the values that its local variables hide. */
  readonly hidden?: Map<string, readonly string[]>;
  readonly loop: Loop | undefined;
  readonly background: boolean;
  /** The text is certainly bash, so a syntax error in it is a fault of the line. */
  readonly strict: boolean;
  readonly depth: number;
}

/** One level further in, with some things changed. */
export function nested(context: Context, changes: Partial<Context>): Context {
  if (context.depth >= MAX_NESTING) {
    throw new LimitError(`The command nests deeper than the limit of ${MAX_NESTING} levels`);
  }
  return Object.assign({ ...context }, changes, { depth: context.depth + 1 });
}

/** The context of what runs once `outcome` has had the given status. */
export function given({ absence }: Outcome, status: boolean, context: Context): Context {
  return absence?.when === status
    ? { ...context, absent: [...context.absent.slice(-8), absence.path] }
    : context;
}

/** Build scripts nest their helpers and loops so deeply that following every path takes seconds. */
const MAX_INVOCATIONS_READ_IN_FULL = 1500;

/** Whether a script file has cost enough that from here on each part of it is read only once. */
export function readsPartsOnce({ script, walk }: Context): boolean {
  return script !== undefined && walk.line.invocations.length > MAX_INVOCATIONS_READ_IN_FULL;
}

export function skipsRepeat(part: Definition | string, context: Context): boolean {
  const { entered } = context.walk;
  const isRepeat = entered.has(part);
  entered.add(part);
  return isRepeat && readsPartsOnce(context);
}

export function spend(walk: Walk, characters: number): void {
  walk.budget -= characters;
  if (walk.budget < 0) {
    throw new LimitError("The command expands past the limit of what can be judged");
  }
}
