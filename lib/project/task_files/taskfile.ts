import { dirname, join } from "@std/path";
import { child, type Entry, listOf, outlineOf } from "./outline.ts";
import { interpolated, type ReadFile, type Recipe, type TaskReader } from "./task_file.ts";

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

function ownTasks(root: Entry): Recipe[] {
  const tasks = child(root, "tasks")?.children ?? [];
  return tasks.filter((task) => child(task, "internal")?.value !== "true" && !child(task, "prompt"))
    .map((task) => {
      const valueOf = (reference: string): string | undefined => {
        if (reference === ".CLI_ARGS") return "";
        if (/^\.(ROOT|TASKFILE)_DIR$/.test(reference)) return ".";
        const name = reference.slice(1);
        const variable = child(child(task, "vars"), name) ?? child(child(root, "vars"), name);
        return variable?.value || undefined;
      };
      // The second round fills in a variable that is made from another.
      const filled = (text: string): string => interpolated(interpolated(text, valueOf), valueOf);
      return {
        name: task.key,
        commands: commandsOf(task).map(filled),
        dir: filled(child(task, "dir")?.value ?? "."),
        outputs: listOf(child(task, "generates")).map(filled),
      };
    });
}

function includedTasks(include: Entry, from: string, read: ReadFile): Recipe[] {
  if (child(include, "internal")?.value === "true") return [];
  const path = join(dirname(from), include.value || (child(include, "taskfile")?.value ?? ""));
  const file = [path, ...TASKFILE_NAMES.map((name) => join(path, name))].find(read);
  const prefix = child(include, "flatten")?.value === "true" ? "" : `${include.key}:`;
  const dir = child(include, "dir")?.value ?? ".";
  return ownTasks(outlineOf((file && read(file)) ?? "")).map((task) => ({
    ...task,
    name: prefix + task.name,
    dir: join(dir, task.dir ?? "."),
    outputs: task.outputs?.map((output) => join(dir, output)),
  }));
}

export const taskfileTasks: TaskReader = (file, read) => {
  const root = outlineOf(read(file) ?? "");
  const includes = child(root, "includes")?.children ?? [];
  return [...ownTasks(root), ...includes.flatMap((include) => includedTasks(include, file, read))];
};
