import { absolute, ancestry, childOf } from "../base/paths.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Runner, TaskRequest } from "./request.ts";

/** The names of each runner's task file, in the order that it tries them. */
export const TASK_FILE_NAMES: Readonly<Record<Runner, readonly string[]>> = {
  make: ["GNUmakefile", "makefile", "Makefile"],
  just: ["justfile", "Justfile", ".justfile", "JUSTFILE", ".Justfile"],
  task: [
    ...["Taskfile.yml", "taskfile.yml", "Taskfile.yaml", "taskfile.yaml"],
    ...["Taskfile.dist.yml", "taskfile.dist.yml", "Taskfile.dist.yaml", "taskfile.dist.yaml"],
  ],
  mise: [
    ...[".mise.local.toml", "mise.local.toml", ".mise.toml", "mise.toml"],
    ...["mise/config.toml", ".mise/config.toml", ".config/mise.toml", ".config/mise/config.toml"],
  ],
  npm: ["package.json"],
  pnpm: ["package.json"],
  yarn: ["package.json"],
  bun: ["package.json"],
  deno: ["deno.json", "deno.jsonc", "package.json"],
  composer: ["composer.json"],
};

/** Where mise finds tasks that are scripts, which need no configuration beside them. */
export const MISE_SCRIPT_FOLDERS: readonly string[] = [
  "mise-tasks",
  ".mise-tasks",
  "mise/tasks",
  ".mise/tasks",
  ".config/mise/tasks",
];

/** The task file that the runner would read. All but make look in the folders above too. */
export function taskFileOf(
  { disk }: Workspace,
  { runner, folder, file, members, rewritten = {} }: TaskRequest,
): string | undefined {
  const exists = (path: string): boolean => path in rewritten || disk.exists(path);
  const named = file === undefined ? undefined : absolute(folder, file);
  if (named !== undefined && !disk.isFolder(named)) return exists(named) ? named : undefined;
  const names = [
    ...TASK_FILE_NAMES[runner],
    ...runner === "mise" ? MISE_SCRIPT_FOLDERS : [],
    ...runner === "pnpm" && members ? ["pnpm-workspace.yaml"] : [],
  ];
  for (const above of runner === "make" ? [folder] : ancestry(named ?? folder)) {
    const found = names.map((name) => childOf(above, name)).find(exists);
    if (found) return found;
  }
}
