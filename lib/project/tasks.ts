import { childOf } from "../base/paths.ts";
import { MISE_SCRIPT_FOLDERS, TASK_FILE_NAMES } from "../tasks/locate.ts";
import { declaredTasks, stepsOf } from "../tasks/mod.ts";
import type { DeclaredTask, Step } from "../tasks/request.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { manifestIn } from "./manifests.ts";
import { nxTargets } from "./nx.ts";
import { scriptManager } from "./package_managers.ts";

/** Earlier ones win a tie. npm stands for whichever manager runs the scripts of package.json. */
const RUNNERS = ["just", "task", "mise", "make", "deno", "npm", "composer", "nx"] as const;

export interface Task extends DeclaredTask {
  readonly runner: typeof RUNNERS[number];
  /** The name of the file that declares it, or that includes the one that does. */
  readonly file: string;
  /** Where its runner is started. */
  readonly folder: string;
}

/** A name that a runner would take for an option or a setting cannot be suggested. */
const STARTABLE = /^[\w@][^=\n]*$/;

function fileNamesOf(runner: Task["runner"]): readonly string[] {
  if (runner === "nx") return ["project.json"];
  if (runner === "mise") return [...TASK_FILE_NAMES.mise, ...MISE_SCRIPT_FOLDERS];
  return TASK_FILE_NAMES[runner].filter((name) => runner === "npm" || name !== "package.json");
}

/** The tasks that the files in one folder declare. */
export function tasksIn(workspace: Workspace, folder: string): Task[] {
  const { disk } = workspace;
  return workspace.memo(`tasks in:${folder}`, () => {
    // One listing is far cheaper than a failed look-up of each name.
    const present = new Set(disk.list(folder).map(({ name }) => name));
    return RUNNERS.flatMap((runner) => {
      const file = fileNamesOf(runner)
        .find((name) => present.has(name.split("/")[0]!) && disk.exists(childOf(folder, name)));
      if (file === undefined) return [];
      const tasks = runner === "nx"
        ? nxTargets(workspace, folder)
        : declaredTasks(workspace, runner, folder);
      return tasks.filter(({ name }) => STARTABLE.test(name))
        .map((task) => ({ ...task, runner, file, folder }));
    });
  });
}

/** All that a task runs when nothing is up to date, the tasks that it needs included. */
export function allSteps(workspace: Workspace, task: Task): readonly Step[] {
  const { runner, name, file, folder, commands } = task;
  if (runner !== "nx") return stepsOf(workspace, { runner, folder, names: [name], force: true });
  return commands.map((command) => ({
    task: name,
    file: childOf(folder, file),
    folder,
    env: {},
    command,
  }));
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
  const program = runner === "npm" ? scriptManager(workspace, folder) : runner;
  if (program === "deno") return [program, "task", name];
  if (runner === "npm") {
    // `bun test` is Bun's own test runner, and never the script.
    return name === "test" && program !== "bun" ? [program, name] : [program, "run", name];
  }
  return runner === "mise" || runner === "composer" ? [program, "run", name] : [program, name];
}
