import { dirname, join } from "@std/path";
import { words } from "../../base/text.ts";
import {
  interpolated,
  logicalLines,
  MAX_INCLUDE_DEPTH,
  type ReadFile,
  type TaskReader,
  unquoted,
} from "./task_file.ts";

const STRINGS = /"[^"]*"|'[^']*'/g;
const PARAMETER = /([*+]?)\$?([\w-]+)(?:=("[^"]*"|'[^']*'|\S+))?/g;

interface JustRecipe {
  readonly name: string;
  readonly body: string[];
  readonly needs: string[];
  readonly defaults: ReadonlyMap<string, string>;
  readonly dir: string | undefined;
}

interface Justfile {
  readonly variables: Map<string, string>;
  readonly recipes: JustRecipe[];
  readonly imported: Set<string>;
}

/** The recipe that a line opens, unless it is private or needs arguments. */
function recipeFrom(line: string, attributes: string): JustRecipe | undefined {
  const colon = line.replace(STRINGS, (string) => "_".repeat(string.length)).search(/:(?!=)/);
  const [, name, parameters = ""] = /^@?([a-z][\w-]*)(.*)/i.exec(line.slice(0, colon)) ?? [];
  if (colon < 0 || !name || /[[,]\s*(private|confirm)\b/.test(attributes)) return undefined;
  const defaults = new Map<string, string>();
  for (const [, repeat, parameter = "", value] of parameters.matchAll(PARAMETER)) {
    if (value === undefined && repeat !== "*") return undefined;
    defaults.set(parameter, unquoted(value ?? ""));
  }
  const dir = /working-directory[:(]\s*["']([^"']*)/.exec(attributes)?.[1];
  // A dependency in parentheses takes arguments, which change what it runs.
  const needs = words(line.slice(colon + 1).replace(/\(.*|#.*/, ""));
  return { name, body: [], needs, defaults, dir };
}

function readInto(justfile: Justfile, file: string, read: ReadFile, depth: number): void {
  if (depth > MAX_INCLUDE_DEPTH || justfile.imported.has(file)) return;
  justfile.imported.add(file);
  let open: JustRecipe | undefined;
  let attributes = "";
  for (const line of logicalLines(read(file) ?? "")) {
    if (/^(\s|#|$)/.test(line)) {
      if (/^\s+\S/.test(line)) open?.body.push(line.trim());
      continue;
    }
    const [, variable, value = ""] = /^(?:(?:export|set)\s+)?([\w-]+)\s*:=\s*(.*)/.exec(line) ?? [];
    const imported = /^import\??\s+(["'].*)/.exec(line)?.[1];
    open = variable || imported ? undefined : recipeFrom(line, attributes);
    attributes = line.startsWith("[") ? attributes + line : "";
    if (open) justfile.recipes.push(open);
    if (variable && /^["']/.test(value)) justfile.variables.set(variable, unquoted(value));
    if (imported) readInto(justfile, join(dirname(file), unquoted(imported)), read, depth + 1);
  }
}

export const justTasks: TaskReader = (file, read, fits) => {
  const justfile: Justfile = { variables: new Map(), recipes: [], imported: new Set() };
  readInto(justfile, file, read, 0);
  const { variables, recipes } = justfile;
  return recipes.map(({ name, body, needs, defaults, dir }) => {
    const lines = body.map((line) =>
      interpolated(line, (key) => defaults.get(key) ?? variables.get(key), fits)
    );
    return {
      name,
      needs,
      commands: lines[0]?.startsWith("#!")
        ? [lines.join("\n")]
        : lines.map((line) => line.replace(/^[@-]+/, "")),
      dir: dir ?? variables.get("working-directory"),
    };
  });
};
