import type { Invocation } from "../shell/invocation.ts";
import type { Sources } from "../shell/output.ts";
import { orchestrated } from "./orchestrators.ts";
import { startWords, type Task, tasksIn } from "./tasks.ts";
import { memberTask, wrappingTask } from "./wrapping_task.ts";

/** The project's own way to do what a bare tool was asked to do. */
export interface TaskStart {
  readonly task: Task;
  readonly start: readonly string[];
  /** Where `start` is run. */
  readonly folder: string;
  readonly cachedBy?: string;
}

/** At the top of a monorepo, its packages' task through Turborepo or Nx. */
function acrossPackages(invocation: Invocation, sources: Sources): TaskStart | undefined {
  const { workspace } = sources;
  const hasCache = ["turbo.json", "turbo.jsonc", "nx.json"]
    .some((name) => workspace.disk.exists(`${invocation.cwd}/${name}`));
  const task = hasCache ? memberTask(invocation, sources) : undefined;
  const cache = task && orchestrated(workspace, task);
  if (!cache) return undefined;
  const { tool, folder, all } = cache;
  const shortcut = tasksIn(workspace, folder).find(({ name, commands }) =>
    name === task.name && commands.some((command) => command.startsWith(`${tool} `))
  );
  return { task, folder, start: shortcut ? startWords(workspace, shortcut) : all, cachedBy: tool };
}

export function taskFor(invocation: Invocation, sources: Sources): TaskStart | undefined {
  const task = wrappingTask(invocation, sources);
  if (!task) return acrossPackages(invocation, sources);
  const cache = orchestrated(sources.workspace, task);
  return cache?.one
    ? { task, folder: cache.folder, start: cache.one, cachedBy: cache.tool }
    : { task, folder: task.folder, start: startWords(sources.workspace, task) };
}
