import { BUILD } from "../base/build.ts";
import { digest } from "../base/digest.ts";
import { absolute } from "../base/paths.ts";
import { readCache, writeCache } from "../state/cache.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { manifestIn } from "./json.ts";
import { scriptManager } from "./package_managers.ts";
import { justTasks } from "./task_files/just.ts";
import { makeTasks } from "./task_files/make.ts";
import { denoTasks, packageScripts } from "./task_files/manifests.ts";
import { miseTasks } from "./task_files/mise.ts";
import { nxTargets } from "./task_files/nx.ts";
import {
  type Allowance,
  allowance,
  type Recipe,
  type Runner,
  type TaskReader,
} from "./task_files/task_file.ts";
import { TASKFILE_NAMES, taskfileTasks } from "./task_files/taskfile.ts";

export interface Task extends Recipe {
  readonly runner: Runner;
  /** The name of the file that declares it, or that includes the one that does. */
  readonly file: string;
  /** Where its runner is started. */
  readonly folder: string;
}

/** Each runner takes the first of its names that is there. Earlier runners win a tie. */
const TASK_FILES: readonly [Runner, TaskReader, readonly string[]][] = [
  ["just", justTasks, ["justfile", "Justfile", ".justfile", "JUSTFILE"]],
  ["task", taskfileTasks, TASKFILE_NAMES],
  ["mise", miseTasks, ["mise.toml", ".mise.toml"]],
  ["make", makeTasks, ["GNUmakefile", "makefile", "Makefile"]],
  ["deno", denoTasks, ["deno.json", "deno.jsonc"]],
  ["package", packageScripts, ["package.json"]],
  ["nx", nxTargets, ["project.json"]],
];

/** A name that a runner would take for an option or a setting cannot be suggested. */
const STARTABLE = /^[\w@][^=\n]*$/;

interface Cached {
  readonly tasks: Task[];
  /** The identity of each file that was looked for, includes too. */
  readonly stamps: Record<string, string>;
}

function stampOf({ disk }: Workspace, path: string): string {
  const file = disk.stat(path);
  return file ? `${file.ino} ${file.size} ${file.mtime?.getTime()}` : "";
}

/** A task that only groups others, as `build: bin/app` does, is given their commands. */
function withGroupsFilled(recipes: readonly Recipe[], fits: Allowance): Recipe[] {
  const byName = new Map(recipes.map((recipe) => [recipe.name, recipe]));
  return recipes.map((recipe) => {
    const members = recipe.commands.length > 0
      ? [recipe]
      : recipe.needs?.flatMap((name) => byName.get(name) ?? []) ?? [];
    const commands = members.filter(({ dir, commands }) =>
      dir === recipe.dir && fits(commands.length)
    )
      .flatMap((one) => one.commands).filter(({ length }) => fits(length));
    return { ...recipe, commands, needs: undefined };
  });
}

function load(workspace: Workspace, folder: string): Task[] {
  const present = new Set(workspace.disk.list(folder).map(({ name }) => name));
  const files = TASK_FILES.flatMap(([runner, reader, names]) => {
    const file = names.find((name) => present.has(name));
    return file ? [{ runner, reader, file }] : [];
  });
  if (files.length === 0) return [];

  const [name, key] = [`tasks-${digest(folder)}`, JSON.stringify([BUILD.id, folder, files])];
  const cached = readCache<Cached>(workspace, name, key);
  const isCurrent = ([path, stamp]: [string, string]): boolean =>
    stampOf(workspace, path) === stamp;
  if (cached && Object.entries(cached.stamps).every(isCurrent)) return cached.tasks;

  const stamps: Cached["stamps"] = {};
  const read = (file: string, fits: Allowance): string | undefined => {
    const path = absolute(folder, file);
    stamps[path] = stampOf(workspace, path);
    const text = workspace.disk.text(path);
    return text && !fits(text.length) ? undefined : text;
  };
  const tasks = files.flatMap(({ runner, reader, file }) => {
    const [isRead, isKept] = [allowance(), allowance()];
    const recipes = reader(file, (name) => read(name, isRead), allowance());
    return withGroupsFilled(recipes, isKept)
      .filter(({ name, dir = "" }) => isKept(name.length + dir.length) && STARTABLE.test(name))
      .map((recipe) => ({ ...recipe, runner, file, folder }));
  });
  writeCache(workspace, name, key, { tasks, stamps });
  return tasks;
}

/** The tasks that the files in one folder declare. */
export function tasksIn(workspace: Workspace, folder: string): Task[] {
  return workspace.memo(`tasks:${folder}`, () => load(workspace, folder));
}

/** What Nx and Turborepo call the project in `folder`. */
export function projectName(workspace: Workspace, folder: string): string | undefined {
  const name = manifestIn(workspace, folder, "project.json").name ??
    manifestIn(workspace, folder, "package.json").name;
  return typeof name === "string" ? name : undefined;
}

/** The words that start a tool which the project in `folder` has installed from npm. */
export function installedTool(workspace: Workspace, folder: string, tool: string): string[] {
  const launchers = { npm: ["npx"], pnpm: ["pnpm", "exec"], yarn: ["yarn"], bun: ["bunx"] };
  const manager = scriptManager(workspace, folder);
  return manager === "deno" ? ["deno", "run", "-A", `npm:${tool}`] : [...launchers[manager], tool];
}

/** The command that starts a task from its folder. */
export function startWords(workspace: Workspace, { runner, name, folder }: Task): string[] {
  if (runner === "nx") {
    const project = projectName(workspace, folder);
    const target = project ? ["run", `${project}:${name}`] : [name];
    return [...installedTool(workspace, folder, "nx"), ...target];
  }
  const program = runner === "package" ? scriptManager(workspace, folder) : runner;
  if (program === "deno") return [program, "task", name];
  if (runner === "package") {
    // `bun test` is Bun's own test runner, and never the script.
    return name === "test" && program !== "bun" ? [program, name] : [program, "run", name];
  }
  return runner === "mise" ? [program, "run", name] : [program, name];
}
