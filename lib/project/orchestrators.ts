import { fieldsOf } from "../tasks/data.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { nearestWith } from "./folders.ts";
import { manifestIn } from "./manifests.ts";
import { installedTool, projectName, type Task } from "./tasks.ts";

/** A task as a monorepo's cache runs it. */
export interface Orchestrated {
  readonly tool: "turbo" | "nx";
  /** The top of the monorepo, where the commands start. */
  readonly folder: string;
  /** Runs it in the task's own package, when that has a name. */
  readonly one: readonly string[] | undefined;
  readonly all: readonly string[];
}

function byTurbo(workspace: Workspace, task: Task): Orchestrated | undefined {
  const folder = topWith(workspace, task.folder, "turbo.json", "turbo.jsonc");
  if (folder === undefined || task.runner !== "npm") return undefined;
  const config = {
    ...manifestIn(workspace, folder, "turbo.json"),
    ...manifestIn(workspace, folder, "turbo.jsonc"),
  };
  // Turborepo 1 calls its tasks a pipeline.
  if (!Object.hasOwn(fieldsOf(config.tasks ?? config.pipeline), task.name)) return undefined;
  const all = [...installedTool(workspace, folder, "turbo"), "run", task.name];
  const name = projectName(workspace, task.folder);
  return { tool: "turbo", folder, all, one: name ? [...all, `--filter=${name}`] : undefined };
}

function byNx(workspace: Workspace, task: Task): Orchestrated | undefined {
  const folder = topWith(workspace, task.folder, "nx.json");
  if (folder === undefined || (task.runner !== "npm" && task.runner !== "nx")) return undefined;
  const nx = installedTool(workspace, folder, "nx");
  const name = projectName(workspace, task.folder);
  return {
    tool: "nx",
    folder,
    all: [...nx, "affected", "-t", task.name],
    one: name ? [...nx, "run", `${name}:${task.name}`] : undefined,
  };
}

/** The folder above a package that configures the monorepo; a package may have its own file too. */
function topWith(workspace: Workspace, folder: string, ...names: string[]): string | undefined {
  if (folder === (workspace.repositoryAt(folder)?.root ?? workspace.root)) return undefined;
  return nearestWith(workspace, folder.slice(0, folder.lastIndexOf("/")) || "/", ...names);
}

/** How Turborepo or Nx runs a package's task, where one of them manages it. */
export function orchestrated(workspace: Workspace, task: Task): Orchestrated | undefined {
  return byTurbo(workspace, task) ?? byNx(workspace, task);
}
