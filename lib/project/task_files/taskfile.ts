import { dirname, join } from "@std/path";
import { child, type Entry, listOf, outlineOf } from "./outline.ts";
import {
  type Allowance,
  interpolated,
  type ReadFile,
  type Recipe,
  type TaskReader,
} from "./task_file.ts";

export const TASKFILE_NAMES = ["", ".dist"].flatMap((dist) =>
  ["Taskfile", "taskfile"].flatMap((stem) => [`${stem}${dist}.yml`, `${stem}${dist}.yaml`])
);

/** A task is a command, a list of them, or a mapping with `cmd` or `cmds`. */
function commandsOf(task: Entry): string[] {
  const list = child(task, "cmds") ?? task;
  if (list.value) return list.value.startsWith("[") ? listOf(list) : [list.value];
  const steps = child(list, "-") ? list.children : [task];
  return steps.map((step) => step.value || (child(step, "cmd")?.value ?? ""));
}

function variablesOf(holder: Entry): Map<string, string> {
  return new Map(child(holder, "vars")?.children.map(({ key, value }) => [key, value]));
}

function ownTasks(root: Entry, fits: Allowance): Recipe[] {
  const shared = variablesOf(root);
  const tasks = child(root, "tasks")?.children ?? [];
  return tasks.filter((task) => child(task, "internal")?.value !== "true" && !child(task, "prompt"))
    .map((task) => {
      const own = variablesOf(task);
      const valueOf = (reference: string): string | undefined => {
        if (reference === ".CLI_ARGS") return "";
        if (/^\.(ROOT|TASKFILE)_DIR$/.test(reference)) return ".";
        const name = reference.slice(1);
        return (own.get(name) ?? shared.get(name)) || undefined;
      };
      // The second round fills in a variable that is made from another.
      const filled = (text: string): string =>
        interpolated(interpolated(text, valueOf, fits), valueOf, fits);
      return {
        name: task.key,
        commands: commandsOf(task).map(filled),
        dir: filled(child(task, "dir")?.value ?? "."),
        outputs: listOf(child(task, "generates")).map(filled),
      };
    });
}

function includedTasks(include: Entry, from: string, read: ReadFile, fits: Allowance): Recipe[] {
  if (child(include, "internal")?.value === "true") return [];
  const path = join(dirname(from), include.value || (child(include, "taskfile")?.value ?? ""));
  const file = [path, ...TASKFILE_NAMES.map((name) => join(path, name))].find(read);
  const prefix = child(include, "flatten")?.value === "true" ? "" : `${include.key}:`;
  const dir = child(include, "dir")?.value ?? ".";
  const tasks = ownTasks(outlineOf((file && read(file)) ?? ""), fits);
  return tasks.filter(({ outputs = [] }) => fits(dir.length * (1 + outputs.length))).map((
    task,
  ) => ({
    ...task,
    name: prefix + task.name,
    dir: join(dir, task.dir ?? "."),
    outputs: task.outputs?.map((output) => join(dir, output)),
  }));
}

export const taskfileTasks: TaskReader = (file, read, fits) => {
  const root = outlineOf(read(file) ?? "");
  const includes = child(root, "includes")?.children ?? [];
  return [
    ...ownTasks(root, fits),
    ...includes.flatMap((include) => includedTasks(include, file, read, fits)),
  ];
};
