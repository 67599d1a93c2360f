// Gathers mise's tasks from its configuration files and its folders of scripts.
import { basename } from "@std/path";
import { parse } from "smol-toml";
import { attempt } from "../../base/errors.ts";
import { absolute, childOf, seenFrom } from "../../base/paths.ts";
import { isObject } from "../../base/shape.ts";
import { entriesOf, type Fields, fieldsOf, stringsOf } from "../data.ts";
import { MISE_SCRIPT_FOLDERS, TASK_FILE_NAMES } from "../locate.ts";
import type { ReaderInput } from "../reader.ts";

export interface Task {
  readonly name: string;
  readonly file: string;
  /** The project's folder, which mise calls `config_root`. */
  readonly root: string;
  readonly fields: Fields;
  /** It is a script of its own, and `file` is that script. */
  readonly isScript: boolean;
}

export interface Config {
  readonly root: string;
  readonly fields: Fields;
}

const SCRIPT_SETTING = /^(?:#|\/\/) ?(?:MISE|\[MISE\]|mise) +(.*)/gm;

function parseToml(text: string): Fields {
  return fieldsOf(attempt(() => parse(text)));
}

function declaredTasks(table: unknown, file: string, root: string): Task[] {
  // A task may be just its command, or the list of them.
  return entriesOf(table).map(([name, task]) => (
    { name, file, root, fields: isObject(task) ? task : { run: task }, isScript: false }
  ));
}

/** The tasks of a folder of scripts, or of a TOML file that holds only tasks. */
function includedTasks({ files, budget }: ReaderInput, path: string, root: string): Task[] {
  return (files.isFile(path) ? [path] : files.beneath(path)).flatMap((file) => {
    const text = budget.paid(files.text(file) ?? "");
    if (file.endsWith(".toml")) return declaredTasks(parseToml(text), file, root);
    if (!text.startsWith("#!")) return [];
    const settings = [...text.matchAll(SCRIPT_SETTING)].map(([, line]) => line).join("\n");
    const name = (file === path ? basename(file) : seenFrom(path, file))
      .replace(/\.\w+$/, "").replace(/\/_default$/, "").replaceAll("/", ":");
    return { name, file, root, fields: parseToml(settings), isScript: true };
  });
}

/** Every configuration from the top of the repository down to the runner's folder; later ones win. */
export function readConfigs(input: ReaderInput): { configs: Config[]; tasks: Map<string, Task> } {
  const { request, files, budget } = input;
  const configs: Config[] = [];
  const tasks = new Map<string, Task>();
  for (const root of files.upFrom(request.folder).reverse()) {
    const paths = TASK_FILE_NAMES.mise.map((name) => childOf(root, name)).reverse();
    const own: Task[] = [];
    let includes: unknown;
    for (const file of paths.filter((path) => files.isFile(path))) {
      const fields = parseToml(budget.paid(files.text(file) ?? ""));
      configs.push({ root, fields });
      for (const task of declaredTasks(fields.tasks, file, root)) own.push(task);
      includes = fieldsOf(fields.task_config).includes ?? includes;
    }
    const included = stringsOf(includes ?? MISE_SCRIPT_FOLDERS)
      .flatMap((path) => includedTasks(input, absolute(root, budget.paid(path)), root));
    for (const task of [...included, ...own]) {
      // A table with no command of its own adds settings to the script of that name.
      const script = task.fields.run === undefined ? tasks.get(task.name) : undefined;
      const fields = { ...script?.fields, ...task.fields };
      tasks.set(task.name, script?.isScript ? { ...script, fields } : task);
    }
  }
  return { configs, tasks };
}
