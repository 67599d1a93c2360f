import { dirname } from "@std/path";
import { absolute } from "../../base/paths.ts";
import { TASK_FILE_NAMES } from "../locate.ts";
import { MAX_INCLUDE_DEPTH, type ReaderInput } from "../reader.ts";
import { type Expression, Parser } from "./expression.ts";
import { OS, OS_FAMILY } from "./functions.ts";
import { statementsOf, stringOf, unindented } from "./tokens.ts";

export interface Parameter {
  readonly name: string;
  /** `*` or `+`, when it takes all the remaining arguments. */
  readonly repeats: string | undefined;
  readonly isExported: boolean;
  readonly fallback: Expression | undefined;
}

export interface Dependency {
  readonly path: readonly string[];
  readonly args: readonly Expression[];
}

/** Each attribute's name, with its strings. */
type Attributes = Map<string, string[]>;

export interface Recipe {
  readonly name: string;
  readonly file: string;
  readonly attributes: Attributes;
  readonly parameters: readonly Parameter[];
  readonly before: readonly Dependency[];
  /** The dependencies behind `&&`. */
  readonly after: readonly Dependency[];
  readonly body: readonly string[];
}

export interface Variable {
  readonly file: string;
  readonly value: Expression;
  readonly isExported: boolean;
}

/** A justfile or one of its `mod`s, with all that it imports. */
export interface Module {
  readonly file: string;
  readonly recipes: Map<string, Recipe>;
  readonly aliases: Map<string, string[]>;
  readonly variables: Map<string, Variable>;
  /** A switch that is on has no strings, and one that is off is absent. */
  readonly settings: Map<string, string[]>;
  readonly modules: Map<string, Module>;
}

const SYSTEMS = ["linux", "macos", "windows", "unix", "openbsd", "freebsd", "netbsd"];

function isForThisSystem(attributes: Attributes): boolean {
  return attributes.has(OS) || attributes.has(OS_FAMILY) ||
    !SYSTEMS.some((system) => attributes.has(system));
}

function readAttributes(parser: Parser, attributes: Attributes): void {
  let strings: string[] = [];
  while (parser.peek() !== undefined && !parser.accept("]")) {
    const name = parser.name();
    const text = name === undefined ? stringOf(parser.next()) : undefined;
    if (name !== undefined) attributes.set(name, strings = attributes.get(name) ?? []);
    if (text !== undefined) strings.push(text);
  }
}

function pathFrom(parser: Parser): string[] {
  const path = [parser.next() ?? ""];
  while (parser.accept("::")) path.push(parser.next() ?? "");
  return path;
}

function dependenciesFrom(parser: Parser): Dependency[] {
  const dependencies: Dependency[] = [];
  while (parser.peek() !== undefined && !parser.accept("&&")) {
    const hasArguments = parser.accept("(");
    dependencies.push({ path: pathFrom(parser), args: hasArguments ? parser.list(")") : [] });
  }
  return dependencies;
}

function parametersFrom(parser: Parser): Parameter[] | undefined {
  const parameters: Parameter[] = [];
  while (!parser.accept(":")) {
    const repeats = parser.accept("*", "+");
    const isExported = parser.accept("$") !== undefined;
    const name = parser.name();
    if (name === undefined) return undefined;
    const fallback = parser.accept("=") ? parser.value() : undefined;
    parameters.push({ name, repeats, isExported, fallback });
  }
  return parameters;
}

function moduleFile(
  input: ReaderInput,
  folder: string,
  name: string,
  path?: string,
): string | undefined {
  const inFolder = ["mod.just", ...TASK_FILE_NAMES.just].map((file) => `${path ?? name}/${file}`);
  return [path ?? `${name}.just`, ...inFolder]
    .map((candidate) => absolute(folder, input.files.workspace.expandHome(candidate)))
    .find((candidate) => input.files.isFile(candidate));
}

/** Adds an entry. A later one of the same file replaces it, and one that is imported does not. */
function declare<T extends { file: string }>(
  entries: Map<string, T>,
  name: string,
  entry: T,
): void {
  if ((entries.get(name)?.file ?? entry.file) === entry.file) entries.set(name, entry);
}

function readRecipe(
  parser: Parser,
  head: Pick<Recipe, "name" | "file" | "attributes">,
  body: readonly string[],
): Recipe | undefined {
  const parameters = parametersFrom(parser);
  if (!parameters || !isForThisSystem(head.attributes)) return undefined;
  const [before, after] = [dependenciesFrom(parser), dependenciesFrom(parser)];
  return { ...head, parameters, before, after, body: unindented(body) };
}

/** Takes the keyword that starts a statement, unless it is the name of a recipe or a variable. */
function keywordFrom(parser: Parser): string | undefined {
  if (parser.tokens.includes(":") || parser.peek(1) === ":=") return undefined;
  return parser.accept("alias", "set", "import", "mod", "export");
}

/** `chain` is the file to read, after those that led to it. */
function readInto(module: Module, input: ReaderInput, chain: readonly string[]): void {
  const file = chain.at(-1)!;
  if (chain.length > MAX_INCLUDE_DEPTH || chain.indexOf(file) < chain.length - 1) return;
  const imports: string[] = [];
  let attributes: Attributes = new Map();
  for (const { tokens, body } of statementsOf(input.budget.paid(input.files.text(file) ?? ""))) {
    const parser = new Parser(tokens);
    while (parser.accept("[")) readAttributes(parser, attributes);
    if (parser.peek() === undefined) continue;
    const keyword = keywordFrom(parser);
    parser.accept("?", "@");
    const name = parser.name() ?? "";
    const strings = tokens.flatMap((token) => stringOf(token) ?? []);
    if (keyword === "import") {
      imports.push(strings[0] ?? "");
    } else if (keyword === "mod") {
      const path = moduleFile(input, dirname(file), name, strings[0]);
      if (path) module.modules.set(name, readModule(input, [...chain, path]));
    } else if (keyword === "set") {
      if (tokens.at(-1) !== "false") module.settings.set(name, strings);
    } else if (!parser.accept(":=")) {
      const recipe = readRecipe(parser, { name, file, attributes }, body);
      if (recipe) declare(module.recipes, name, recipe);
    } else if (keyword === "alias") {
      module.aliases.set(name, pathFrom(parser));
    } else {
      const isExported = keyword === "export";
      declare(module.variables, name, { file, value: parser.expression(), isExported });
    }
    attributes = new Map();
  }
  for (const path of imports) {
    const imported = absolute(dirname(file), input.files.workspace.expandHome(path));
    readInto(module, input, [...chain, imported]);
  }
}

export function readModule(input: ReaderInput, chain: readonly string[]): Module {
  const module: Module = {
    file: chain.at(-1)!,
    recipes: new Map(),
    aliases: new Map(),
    variables: new Map(),
    settings: new Map(),
    modules: new Map(),
  };
  readInto(module, input, chain);
  return module;
}
