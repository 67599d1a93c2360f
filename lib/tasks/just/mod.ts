// just.
import { dirname } from "@std/path";
import { MAX_NESTING } from "../../base/limits.ts";
import { remember } from "../../base/memo.ts";
import { absolute } from "../../base/paths.ts";
import type { Plan } from "../plan.ts";
import type { ReaderInput, TaskFile } from "../reader.ts";
import type { Variables } from "../request.ts";
import { runBy, shebangOf } from "../shell_text.ts";
import { UNKNOWN } from "../unknown.ts";
import { interpolated, type Lookup } from "./expression.ts";
import type { Site } from "./functions.ts";
import {
  type Dependency,
  type Module,
  readModule,
  type Recipe,
  type Variable,
} from "./justfile.ts";

interface Found {
  readonly module: Module;
  readonly recipe: Recipe;
}

function defaultRecipe({ recipes }: Module): Recipe | undefined {
  const all = [...recipes.values()];
  return all.find(({ attributes }) => attributes.has("default")) ?? all[0];
}

/** The recipe that a path such as `db::reset` names. One that ends at a module means its default. */
function find(start: Module, path: readonly string[]): Found | undefined {
  const [first, ...others] = path;
  const names = first === undefined ? [] : [...start.aliases.get(first) ?? [first], ...others];
  let module = start;
  for (const name of names) {
    const inner = module.modules.get(name);
    const recipe = module.recipes.get(module.aliases.get(name)?.[0] ?? name);
    if (!inner) return recipe && { module, recipe };
    module = inner;
  }
  const recipe = defaultRecipe(module);
  return recipe && { module, recipe };
}

function isStartable({ name, attributes, parameters }: Recipe): boolean {
  return !name.startsWith("_") && !attributes.has("private") && !attributes.has("confirm") &&
    parameters.every(({ fallback, repeats }) => fallback || repeats === "*");
}

/** Each line is run by a shell of its own, unless the recipe is a script. */
function commandsOf({ module, recipe }: Found, fill: (text: string) => string): string[] {
  const text = recipe.body.join("\n");
  const named = recipe.attributes.get("script");
  if (named || text.startsWith("#!")) {
    const script = fill(text);
    const usual = module.settings.get("script-interpreter")?.[0];
    return [runBy(named?.[0] ?? shebangOf(script) ?? usual, script)];
  }
  return text.replace(/\\\n[ \t]*/g, "").split("\n")
    .map((line) => fill(line.replace(/^[@-]{1,2}/, "")))
    .filter((line) => !/^\s*(#[^\n]*)?$/.test(line))
    .map((line) => runBy(module.settings.get("shell")?.[0], line));
}

export function readJustfile(input: ReaderInput): TaskFile {
  const { request, budget } = input;
  const root = readModule(input, [input.file]);
  const overrides = new Map(Object.entries(request.variables ?? {}));
  const values = new Map<Variable, string>();
  const evaluating = new Set<Variable>();

  function siteOf({ settings }: Module, file: string): Site {
    return { input, file, loadsDotenv: [...settings.keys()].some((key) => /^dotenv/.test(key)) };
  }

  function valueIn(module: Module, name: string): string {
    const variable = module.variables.get(name);
    if (!variable || evaluating.has(variable) || evaluating.size > MAX_NESTING) return UNKNOWN;
    if (module === root && overrides.has(name)) return overrides.get(name)!;
    evaluating.add(variable);
    try {
      const lookup: Lookup = (other) => valueIn(module, other);
      return remember(
        values,
        variable,
        () => variable.value(lookup, siteOf(module, variable.file)),
      );
    } finally {
      evaluating.delete(variable);
    }
  }

  function environment({ module, recipe }: Found, lookup: Lookup): Variables {
    const names = [...module.variables].map(([name, { isExported }]) => ({ name, isExported }));
    budget.spend(names.length);
    const exported = [...names, ...recipe.parameters]
      .filter(({ isExported }) => isExported || module.settings.has("export"))
      .map(({ name }) => [name, lookup(name)]);
    const pairs = recipe.attributes.get("env") ?? [];
    for (let at = 0; at + 1 < pairs.length; at += 2) exported.push(pairs.slice(at, at + 2));
    return Object.fromEntries(exported);
  }

  function folderOf({ module, recipe: { attributes } }: Found): string {
    if (attributes.has("no-cd") || module.settings.has("no-cd")) return request.folder;
    const usual = module.settings.get("working-directory")?.[0] ?? ".";
    const own = attributes.get("working-directory")?.[0] ?? ".";
    return absolute(absolute(dirname(module.file), usual), own);
  }

  function follow(plan: Plan, found: Found, args: readonly string[]): void {
    const { module, recipe } = found;
    const site = siteOf(module, recipe.file);
    const bound = new Map<string, string>();
    const lookup: Lookup = (name) => bound.get(name) ?? valueIn(module, name);
    const followAll = (dependencies: readonly Dependency[]): void => {
      for (const { path, args } of dependencies) {
        const needed = find(module, path);
        if (needed) follow(plan, needed, args.map((arg) => arg(lookup, site)));
      }
    };
    plan.runOnce(JSON.stringify([module.file, recipe.name, args]), () => {
      const positional: string[] = [];
      for (const [index, { name, repeats, fallback }] of recipe.parameters.entries()) {
        const given = args.slice(index, repeats ? undefined : index + 1);
        if (given.length === 0 && (fallback || repeats !== "*")) {
          given.push(fallback?.(lookup, site) ?? UNKNOWN);
        }
        bound.set(name, budget.paid(given.join(" ")));
        positional.push(...given);
      }
      followAll(recipe.before);
      const isPositional = module.settings.has("positional-arguments") ||
        recipe.attributes.has("positional-arguments");
      const step = {
        task: recipe.name,
        file: recipe.file,
        folder: folderOf(found),
        env: environment(found, lookup),
        args: isPositional ? positional : undefined,
      };
      for (const command of commandsOf(found, (text) => interpolated(text, lookup, site))) {
        plan.add({ ...step, command });
      }
      followAll(recipe.after);
    });
  }

  return {
    startable: () =>
      [...root.recipes.values()].filter(isStartable).map(({ name }) => ({ name, outputs: [] })),
    follow(plan, names, args) {
      const words = [...names, ...args];
      do {
        // A module's name may be followed by its recipe's as a word of its own.
        const path: string[] = [];
        for (let module: Module | undefined = root; module && words.length > 0;) {
          for (const name of words.shift()!.split("::")) {
            path.push(name);
            module = module?.modules.get(name);
          }
        }
        const found = find(root, path);
        if (!found) return;
        const { parameters } = found.recipe;
        const count = parameters.at(-1)?.repeats ? words.length : parameters.length;
        follow(plan, found, words.splice(0, count));
      } while (words.length > 0);
    },
  };
}
