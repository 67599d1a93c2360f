import { remember } from "../../base/memo.ts";
import { interpolated, type TaskReader, unquoted } from "./task_file.ts";

/** A comment, one of TOML's four kinds of string, a bare key or value, or punctuation. */
const TOKEN =
  /#.*|"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|[\w-]+|[^ \t\r]/g;

/** A task's setting is `tasks.<name>.<field>`. */
const KEY_PARTS = 3;

function textOf(token: string): string {
  return /^("""|''')/.test(token) ? token.slice(3, -3).replaceAll("\r", "") : unquoted(token);
}

/** Each setting's key, with the strings and bare words of its value. */
function* settingsOf(toml: string): Generator<[key: string[], values: string[]]> {
  let table: string[] = [];
  let statement: string[] = [];
  let depth = 0;
  const texts = (tokens: string[]): string[] =>
    tokens.filter((token) => /^["'\w-]/.test(token)).map(textOf);
  for (const [token] of `${toml}\n`.matchAll(TOKEN)) {
    depth += Number(token === "[" || token === "{") - Number(token === "]" || token === "}");
    if (token !== "\n" || depth > 0) {
      statement.push(token);
      continue;
    }
    const equals = statement.indexOf("=");
    if (statement[0] === "[") table = texts(statement).slice(0, KEY_PARTS);
    else if (equals > 0) {
      yield [[...table, ...texts(statement.slice(0, equals))], texts(statement.slice(equals))];
    }
    statement = [];
  }
}

export const miseTasks: TaskReader = (file, read, fits) => {
  const tasks = new Map<string, Map<string, string[]>>();
  for (const [[section, name, field = "run"], values] of settingsOf(read(file) ?? "")) {
    if (section !== "tasks" || name === undefined) continue;
    const filled = values.map((value) =>
      interpolated(value, (key) => key === "config_root" ? "." : undefined, fits)
    );
    remember(tasks, name, () => new Map()).set(field, filled);
  }
  return [...tasks].filter(([, task]) => task.get("hide")?.[0] !== "true" && !task.has("confirm"))
    .map(([name, task]) => ({
      name,
      commands: task.get("run") ?? [],
      needs: task.get("depends"),
      dir: task.get("dir")?.[0],
      outputs: task.get("outputs"),
    }));
};
