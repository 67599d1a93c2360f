import { fieldsOf, parseManifest } from "../json.ts";
import type { TaskReader } from "./task_file.ts";

function strings(...values: unknown[]): string[] {
  return values.flat().filter((value) => typeof value === "string");
}

export const packageScripts: TaskReader = (file, read) => {
  const scripts = fieldsOf(parseManifest(read(file)).scripts);
  // `pretest` runs as a part of `test`, and is nothing to start by itself.
  const isHook = (name: string): boolean =>
    Object.hasOwn(scripts, /^(?:pre|post)(.*)/.exec(name)?.[1] ?? "");
  return Object.entries(scripts).filter(([name]) => !isHook(name))
    .map(([name, script]) => ({ name, commands: strings(script) }));
};

export const denoTasks: TaskReader = (file, read) =>
  Object.entries(fieldsOf(parseManifest(read(file)).tasks))
    .map(([name, task]) => ({ name, commands: strings(task, fieldsOf(task).command) }));

/** What Nx's own executors run. */
const EXECUTORS: Readonly<Record<string, string>> = {
  "@nx/jest:jest": "jest",
  "@nx/vite:test": "vitest",
  "@nx/vitest:test": "vitest",
  "@nx/vite:build": "vite build",
  "@nx/eslint:lint": "eslint",
  "@nx/js:tsc": "tsc",
};

export const nxTargets: TaskReader = (file, read) =>
  Object.entries(fieldsOf(parseManifest(read(file)).targets)).map(([name, target]) => {
    const { command, executor, options } = fieldsOf(target);
    const given = fieldsOf(options);
    return {
      name,
      commands: strings(command, given.command, given.commands, EXECUTORS[String(executor)]),
    };
  });
