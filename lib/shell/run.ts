import { remember } from "../base/memo.ts";
import { words } from "../base/text.ts";
import { derived, type Invocation } from "./invocation.ts";
import { Options, type OptionSpec, type OptionStyle } from "./options.ts";
import type { Program, Run } from "./program.ts";
import type { Word } from "./word.ts";

/** The declaration of a program that magus does not know, or that is asked to do nothing. */
export const NO_FACTS: Program = { names: "", rawArguments: true };

/** The program, or one of its subcommands, with what is left of the arguments. */
interface Level {
  readonly declaration: Program;
  readonly subcommand: string;
  readonly args: readonly Word[];
  readonly spec: OptionSpec;
  readonly style: OptionStyle;
  /** The options given before the subcommand. */
  readonly outer?: Options;
  readonly globals?: Options;
}

const subcommandIndexes = new Map<readonly Program[], Map<string, Program>>();

function among(subcommands: readonly Program[] | undefined, name: string): Program | undefined {
  if (!subcommands) return undefined;
  const index = remember(
    subcommandIndexes,
    subcommands,
    () => new Map(subcommands.flatMap((each) => words(each.names).map((key) => [key, each]))),
  );
  return index.get(name);
}

/** Call it under `whenReady`. */
export function subcommandNamed(program: Program, name: string): Program | undefined {
  return among(program.subcommands, name) ?? among(program.moreSubcommands?.get(), name);
}

function descend(level: Level): Level | undefined {
  const { declaration: { subcommands, separateOptions }, args, spec, style } = level;
  if (!subcommands) return undefined;
  // What stands where the subcommand should may be the value of an option that is not listed.
  const mayHideBehindValue = args[0]?.text.startsWith("-") && !separateOptions;
  for (const attempt of mayHideBehindValue ? [spec, `${spec} *=`] : [spec]) {
    const leading = { ...style, leading: true };
    const before = new Options(args, attempt, leading);
    if (asksForHelp(before)) return undefined;
    const [name, ...rest] = before.operands;
    const declaration = name && subcommandNamed(level.declaration, name.text);
    if (!declaration) continue;
    const own = declaration.options ?? "";
    return {
      declaration,
      subcommand: `${level.subcommand} ${name.text}`.trimStart(),
      args: rest,
      spec: separateOptions ? own : `${spec} ${own}`,
      style: styleOf(declaration, style),
      ...separateOptions ? { globals: before } : { outer: before.after(level.outer) },
    };
  }
}

function styleOf(
  { abbreviates, singleDash, leading, wraps }: Program,
  outer: OptionStyle,
): OptionStyle {
  return {
    exact: abbreviates === undefined ? outer.exact : !abbreviates,
    singleDash: singleDash ?? outer.singleDash,
    leading: leading || (wraps !== undefined && !wraps.afterDashes),
    operandsFirst: wraps?.optionsAgain ? wraps.skips : 0,
  };
}

function asksForHelp(options: Options): boolean {
  // With a value, `--version` picks the version to act on.
  return options.has("help") || (options.has("version") && !options.value("version"));
}

function parse(invocation: Invocation): Run {
  const program = invocation.declaration;
  let level: Level = {
    declaration: program,
    subcommand: "",
    args: program.normalize?.(invocation.args) ?? invocation.args,
    spec: `help ${program.abbreviates ? "version" : "version="} ${program.options ?? ""}`,
    style: styleOf(program, { exact: true }),
  };
  for (let inner = descend(level); inner; inner = descend(level)) level = inner;

  const { declaration, subcommand, args, spec, style, outer, globals } = level;
  const options = new Options(declaration.rawArguments ? [] : args, spec, style).after(outer);
  const isIdle = asksForHelp(options) || options.holds(declaration.idleWith);
  return {
    invocation,
    declaration: isIdle ? NO_FACTS : declaration,
    subcommand,
    args,
    options,
    globals,
    isIdle,
  };
}

/** An invocation as its program reads it. The arguments are parsed once, when first asked for. */
export function runOf(invocation: Invocation): Run {
  return derived(invocation, parse);
}
