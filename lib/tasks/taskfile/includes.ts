import { dirname } from "@std/path";
import { absolute, childOf } from "../../base/paths.ts";
import { isObject } from "../../base/shape.ts";
import { entriesOf, type Fields, stringsOf } from "../data.ts";
import { TASK_FILE_NAMES } from "../locate.ts";
import { MAX_INCLUDE_DEPTH } from "../reader.ts";
import { parseYaml } from "../yaml.ts";
import type { Scope } from "./variables.ts";

/** A Taskfile, as the root or as one include of it. */
export interface Namespace {
  readonly file: string;
  readonly document: Fields;
  /** What its tasks' names start with, such as `docs:`. */
  readonly prefix: string;
  /** Where its tasks run. */
  readonly folder: string;
  readonly isInternal: boolean;
  /** The entry of `includes` that brings it in. */
  readonly include: Fields;
  readonly parent?: Namespace;
}

export interface Task {
  readonly name: string;
  readonly fields: Fields;
  readonly namespace: Namespace;
}

/** From the root down to `namespace`. */
export function lineage(namespace: Namespace): Namespace[] {
  return [...namespace.parent ? lineage(namespace.parent) : [], namespace];
}

function included(
  parent: Namespace,
  key: string,
  entry: unknown,
  scope: Scope,
): Namespace | undefined {
  const { files, budget } = scope.input;
  const include = isObject(entry) ? entry : { taskfile: entry };
  const pathOf = (template: unknown): string =>
    absolute(dirname(parent.file), files.workspace.expandHome(scope.render(template) ?? "."));
  const path = pathOf(include.taskfile);
  const file = [path, ...TASK_FILE_NAMES.task.map((name) => childOf(path, name))]
    .find((candidate) => files.isFile(candidate));
  const above = lineage(parent);
  if (!file || above.length > MAX_INCLUDE_DEPTH || above.some((one) => one.file === file)) return;
  return {
    file,
    document: parseYaml(budget.paid(files.text(file) ?? "")),
    prefix: parent.prefix + (include.flatten === true ? "" : `${key}:`),
    folder: isObject(entry) && entry.dir !== undefined ? pathOf(entry.dir) : parent.folder,
    isInternal: parent.isInternal || include.internal === true,
    include,
    parent,
  };
}

/** The tasks of a Taskfile and of all that it includes. */
export function* tasksOf(namespace: Namespace, scope: Scope): Generator<Task> {
  const excluded = new Set(stringsOf(namespace.include.excludes));
  for (const [name, task] of entriesOf(namespace.document.tasks)) {
    scope.budget.spend(namespace.prefix.length + name.length);
    // A task may be just its command, or the list of them.
    const fields = isObject(task) ? task : { cmds: task };
    if (!excluded.has(name)) yield { name: namespace.prefix + name, fields, namespace };
  }
  for (const [key, entry] of entriesOf(namespace.document.includes)) {
    const inner = included(namespace, key, entry, scope);
    if (inner) yield* tasksOf(inner, scope);
  }
}
