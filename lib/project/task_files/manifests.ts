import { fieldsOf, parseManifest, stringsOf } from "../json.ts";
import type { TaskReader } from "./task_file.ts";

export const packageScripts: TaskReader = (file, read) => {
  const scripts = fieldsOf(parseManifest(read(file)).scripts);
  // `pretest` runs as a part of `test`, and is nothing to start by itself.
  const isHook = (name: string): boolean =>
    Object.hasOwn(scripts, /^(?:pre|post)(.*)/.exec(name)?.[1] ?? "");
  return Object.entries(scripts).filter(([name]) => !isHook(name))
    .map(([name, script]) => ({ name, commands: stringsOf(script) }));
};

export const denoTasks: TaskReader = (file, read) =>
  Object.entries(fieldsOf(parseManifest(read(file)).tasks))
    .map(([name, task]) => ({ name, commands: stringsOf(task, fieldsOf(task).command) }));
