import { basename } from "@std/path";
import { whenReady } from "../base/deferred.ts";
import { childOf } from "../base/paths.ts";
import type { Policy } from "../policy/policy.ts";
import { quote } from "../shell/quote.ts";
import { git } from "../git/git.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { generatedFile } from "./generated.ts";
import { lockFileNamed } from "./lock_files.ts";
import { managerChoice } from "./package_managers.ts";
import { regeneration } from "./regenerate.ts";
import { commandsOf } from "./task_commands.ts";
import { startWords, tasksIn } from "./tasks.ts";
import { toolUseOf } from "./tools.ts";

const MAX_FILES = 20_000;
const MAX_TASKS_READ = 300;
const GIT_TIMEOUT_MS = 30_000;

/** What a workspace declares about itself, with the field names of `init -o json`. */
export interface Survey {
  /** Those at the workspace's root. */
  readonly tasks: readonly { run: string; file: string; wraps: string[] }[];
  readonly package_managers: readonly { name: string; file: string }[];
  /** `run` is typed in `folder`. */
  readonly generated: readonly { path: string; run?: string; folder?: string }[];
}

async function filesOf(workspace: Workspace): Promise<string[]> {
  const { repository, root, disk } = workspace;
  const listed = repository && await git(workspace, repository, [
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
  ], { timeoutMs: GIT_TIMEOUT_MS });
  const paths = listed?.split("\0").filter(Boolean).map((name) => childOf(root, name)) ??
    disk.files(root, MAX_FILES, (name) => !/^(\..*|node_modules|target|vendor)$/.test(name)).paths;
  return paths.slice(0, MAX_FILES);
}

export async function survey(workspace: Workspace, policy: Policy): Promise<Survey> {
  const files = await filesOf(workspace);
  return whenReady(() => surveyOf(workspace, policy, files));
}

function surveyOf(workspace: Workspace, policy: Policy, files: readonly string[]): Survey {
  const { root } = workspace;
  const shown = (path: string): string => workspace.relative(path) ?? path;
  const managers = new Map<string, string>();
  const declared = managerChoice(workspace, root, "javascript");
  if (declared) managers.set(childOf(root, declared.evidence), declared.managers[0]!);
  for (const path of files) {
    const lock = lockFileNamed(basename(path));
    if (lock) managers.set(path, lock.manager);
  }
  return {
    tasks: tasksIn(workspace, root).filter(({ name, outputs }) => !outputs.includes(name))
      .map((task, index) => {
        const commands = index < MAX_TASKS_READ ? commandsOf(workspace, task) : [];
        const tools = commands.flatMap(({ invocation }) => toolUseOf(invocation)?.tool ?? []);
        const run = quote(startWords(workspace, task));
        return { run, file: task.file, wraps: [...new Set(tools)] };
      }),
    package_managers: [...managers].map(([path, name]) => ({ name, file: shown(path) })),
    generated: files.flatMap((path) => {
      const generated = generatedFile(workspace, policy, path);
      if (!generated) return [];
      const again = regeneration(workspace, path, generated);
      return { path: shown(path), run: again?.command, folder: again && shown(again.folder) };
    }),
  };
}
