// How a cmdlet is described, and how its arguments are bound to its parameters.
import { remember } from "../../base/memo.ts";
import { words } from "../../base/text.ts";
import { type Context, nested, type Outcome } from "../context.ts";
import { type Input, type Invocation, newStream } from "../invocation.ts";
import type { OptionName, OptionSpec } from "../options.ts";
import { recordAside, runEquivalent } from "../steps.ts";
import { pathWord } from "../windows.ts";
import { literal, type Word } from "../word.ts";
import { captured, itemsOn, print, TRUE, truthOf, type Value } from "./values.ts";

/** An argument, evaluated: `-name`, `-name:value` or a value. */
export interface Given {
  readonly name?: string;
  readonly value?: Value;
}

/** A cmdlet, or a .NET method named `[type]::method` or `.method`. `Name` is a parameter. */
export interface Cmdlet<Name extends string = string> {
  /** Its name and then its aliases, in lower case and space-separated. */
  readonly names: string;
  /** Spelled as a program's options are. One that is not listed takes a value. */
  readonly parameters?: OptionSpec;
  /** The parameters that unnamed arguments go to, in order. The last takes all that are left. */
  readonly positional?: readonly Name[];
  /** Does the same with ordinary programs, whose declarations say what comes of it. */
  readonly run: (call: Call<Name>) => Outcome | void;
}

/** Finds a cmdlet by a lower-case name. The arguments may show that a program is meant. */
export type Cmdlets = (name: string, args?: readonly Given[]) => Cmdlet | undefined;

/** Declares a cmdlet. Naming a parameter that it lacks is a type error. */
export function cmdlet<const Spec extends OptionSpec = "">(
  declaration: Cmdlet<NoInfer<OptionName<Spec>>> & { readonly parameters?: Spec },
): Cmdlet {
  return declaration as Cmdlet;
}

const COMMON_PARAMETERS = "WhatIf|wi Confirm|cf Verbose|vb Debug|db ErrorAction|ea=";

/** The drives that hold no files. */
const OTHER_DRIVE = /^(env|function|variable|alias|cert|wsman|hk[a-z]{1,2}|registry:):/i;

/** A name may be cut short. One that could then be several is taken as the first of them. */
export function parameterNamed(spelling: string, names: readonly string[]): string | undefined {
  const wanted = spelling.toLowerCase();
  return names.find((name) => name.toLowerCase() === wanted) ??
    names.find((name) => name.toLowerCase().startsWith(wanted));
}

type Parameters = Map<string, { readonly name: string; readonly isSwitch: boolean }>;

const parsedSpecs = new Map<OptionSpec, Parameters>();

/** A cmdlet's parameters, by each of their spellings. */
function parametersOf(spec: OptionSpec): Parameters {
  const parameters: Parameters = new Map();
  for (const entry of words(`${spec} ${COMMON_PARAMETERS}`)) {
    const spellings = entry.replace("=", "").split("|");
    const parameter = { name: spellings[0]!, isSwitch: !entry.endsWith("=") };
    for (const spelling of spellings) parameters.set(spelling, parameter);
  }
  return parameters;
}

function bind(
  { parameters = "", positional = [] }: Cmdlet,
  args: readonly Given[],
): Map<string, Value> {
  const entries = remember(parsedSpecs, parameters, () => parametersOf(parameters));
  const spellings = [...entries.keys()];
  const bound = new Map<string, Value>();
  const operands: Value[] = [];
  for (let index = 0; index < args.length; index++) {
    const { name: spelling, value } = args[index]!;
    if (spelling === undefined) {
      operands.push(value ?? []);
      continue;
    }
    const entry = entries.get(parameterNamed(spelling, spellings) ?? "");
    const takesNext = !value && !entry?.isSwitch && args[index + 1]?.name === undefined;
    bound.set(entry?.name ?? spelling, value ?? (takesNext ? args[++index]?.value ?? [] : [TRUE]));
  }
  const isTaken = (name: string): boolean =>
    bound.has(name) || (name === "Path" && bound.has("LiteralPath"));
  const open = positional.filter((name) => !isTaken(name));
  open.slice(0, operands.length).forEach((name, index) =>
    bound.set(name, index === open.length - 1 ? operands.slice(index).flat() : operands[index]!)
  );
  return bound;
}

/** One call of a cmdlet, with its arguments bound. */
export class Call<Name extends string = string> {
  constructor(
    readonly bound: ReadonlyMap<string, Value>,
    /** The cmdlet itself, which stands to what it runs as a wrapper does. */
    readonly invocation: Invocation,
    readonly context: Context,
  ) {}

  get isPiped(): boolean {
    return this.context.stdin.kind === "stream";
  }

  get piped(): Value {
    return itemsOn(this.context.stdin, this.context);
  }

  /** Whether a parameter is given, and is not `$false`. */
  has(name: Name): boolean {
    return truthOf(this.values(name)) !== false;
  }

  values(name: Name): Value {
    return this.bound.get(name) ?? [];
  }

  words(name: Name): Word[] {
    return this.values(name).map((item) => this.word(item));
  }

  word(text: string): Word {
    return this.context.walk.line.holes.word(text);
  }

  path(text: string, hasWildcards = false): Word {
    const { workspace, line: { holes } } = this.context.walk;
    const path = text.replace(/^~(?=[\\/]|$)/, () => workspace.home).replace(/^-/, "./-");
    return pathWord(path, holes, hasWildcards);
  }

  /** The files that a parameter names, with no wildcards. */
  files(name: Name): Word[] {
    return this.values(name).filter((item) => !OTHER_DRIVE.test(item)).map((item) =>
      this.path(item)
    );
  }

  /** What the cmdlet works on, on any drive: `-Path`, `-LiteralPath`, or else what is piped in. */
  get items(): Value {
    return this.bound.get("Path") ?? this.bound.get("LiteralPath") ?? this.piped;
  }

  /** Those of `items` that are files. */
  get paths(): Word[] {
    return this.items.filter((item) => !OTHER_DRIVE.test(item))
      .map((item) => this.path(item, !this.bound.has("LiteralPath")));
  }

  /** Runs the equivalent program. */
  run(argv: readonly (string | Word)[], changes: Partial<Context> = {}): Outcome {
    return runEquivalent(argv, { ...this.context, ...changes });
  }

  /** What the equivalent program prints. */
  output(argv: readonly (string | Word)[]): Value {
    return captured(({ stdout }) => this.run(argv, { stdout }), this.context);
  }

  print(value: Value): void {
    print(value, this.context);
  }

  /** What a parameter holds, or else what is piped in, as a program's input. */
  input(name: Name): Input {
    if (!this.bound.has(name)) return this.context.stdin;
    const stream = newStream("pipe");
    print(this.values(name), { ...this.context, stdout: stream });
    return { kind: "stream", stream };
  }
}

/** The arguments as a program would get them. */
export function spelled(args: readonly Given[]): string[] {
  return args.flatMap(({ name, value }) => {
    if (name === undefined) return value ?? [];
    return value ? `-${name}:${value.join(",")}` : `-${name}`;
  });
}

export function callCmdlet(declared: Cmdlet, args: readonly Given[], outer: Context): Outcome {
  const { scope, walk: { line: { holes } } } = outer;
  const argv = [literal(words(declared.names)[0]!), ...spelled(args).map((arg) => holes.word(arg))];
  const invocation = recordAside(argv, outer);
  invocation.wraps = true;

  const bound = bind(declared, args);
  if (truthOf(bound.get("WhatIf") ?? []) === true) return {};
  const stdin: Input = outer.stdin.kind === "stream" ? outer.stdin : { kind: "closed" };
  const outcome = declared.run(
    new Call(bound, invocation, nested(outer, { via: invocation, stdin })),
  );
  if (/^stop$/i.test(bound.get("ErrorAction")?.[0] ?? "")) scope.ifFailed = undefined;
  return outcome ?? {};
}
