import { indexOutside } from "./syntax.ts";

/** As `$(origin)` names them, weakest first. */
const ORIGINS = [
  "default",
  "environment",
  "file",
  "command line",
  "override",
  "automatic",
] as const;

export type Origin = typeof ORIGINS[number];

export interface Variable {
  readonly value: string;
  /** Set with `:=`, so its value is expanded already. */
  readonly isSimple: boolean;
  readonly origin: Origin;
}

export function outranks(origin: Origin, other: Origin): boolean {
  return ORIGINS.indexOf(origin) > ORIGINS.indexOf(other);
}

/** The variables of a makefile, a target or a function call, over those of what encloses it. */
export class Scope {
  readonly own = new Map<string, Variable>();
  /** The names that this scope exports, or unexports. */
  readonly exports = new Map<string, boolean>();

  constructor(readonly parent?: Scope) {}

  get(name: string): Variable | undefined {
    return this.own.get(name) ?? this.parent?.get(name);
  }

  set(name: string, value: string, origin: Origin): void {
    this.own.set(name, { value, isSimple: true, origin });
  }

  /** An inner scope with these automatic variables. */
  with(values: Iterable<readonly [string, string]>): Scope {
    const scope = new Scope(this);
    for (const [name, value] of values) scope.set(name, value, "automatic");
    return scope;
  }

  /** The outermost first. */
  chain(): Scope[] {
    return [...this.parent?.chain() ?? [], this];
  }
}

export interface Assignment {
  readonly name: string;
  /** Such as `:=` or `+=`. */
  readonly operator: string;
  readonly value: string;
  /** `export`, `override` and `private`. */
  readonly modifiers: readonly string[];
}

const MODIFIERS = /^\s*(?:(?:export|override|private)\s+(?![\s:+?!=]))*/;

export function assignmentIn(line: string): Assignment | undefined {
  const first = indexOutside(line, ":=");
  const equals = first < 0 ? undefined : /^:{0,3}=/.exec(line.slice(first))?.[0];
  if (equals === undefined) return undefined;
  const start = /[+?!]/.test(line[first - 1] ?? "") ? first - 1 : first;
  const modifiers = MODIFIERS.exec(line)![0];
  return {
    name: line.slice(modifiers.length, start).trim(),
    operator: line.slice(start, first) + equals,
    value: line.slice(first + equals.length).trimStart(),
    modifiers: modifiers.split(/\s+/),
  };
}
