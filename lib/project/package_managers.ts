import { pathMatcher } from "../base/glob.ts";
import { childOf, seenFrom } from "../base/paths.ts";
import { memberGlobs } from "../tasks/packages/member_globs.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { nearestWith, projectFolders } from "./folders.ts";
import { lockFileNamed, lockFilesOf } from "./lock_files.ts";
import { manifestIn } from "./manifests.ts";

const MANAGERS = {
  javascript: ["npm", "pnpm", "yarn", "bun", "deno"],
  python: ["pip", "uv", "poetry"],
} as const;

export type Ecosystem = keyof typeof MANAGERS;
export type Manager<Of extends Ecosystem = Ecosystem> = typeof MANAGERS[Of][number];

/** The package managers that a project has settled on. */
export interface Choice {
  /** More than one when it keeps several lock files. */
  readonly managers: readonly Manager[];
  readonly folder: string;
  /** The file that shows it. */
  readonly evidence: string;
}

function choiceIn(workspace: Workspace, folder: string, ecosystem: Ecosystem): Choice | undefined {
  const locks = lockFilesOf(MANAGERS[ecosystem]).filter((name) =>
    workspace.disk.exists(childOf(folder, name))
  );
  const field = ecosystem === "javascript" &&
    manifestIn(workspace, folder, "package.json").packageManager;
  const declared = MANAGERS.javascript.find((name) => String(field).startsWith(`${name}@`));
  const locked = locks.map((name) => lockFileNamed(name)!.manager as Manager);
  const managers = declared ? [declared, ...locked.filter((name) => name !== declared)] : locked;
  const evidence = locks[locked.indexOf(managers[0]!)] ?? "package.json";
  return managers.length > 0 ? { managers, folder, evidence } : undefined;
}

/** Whether the package in `folder` is no member of the monorepo at `top`. */
function isIndependent(workspace: Workspace, folder: string, top: Choice): boolean {
  const globs = memberGlobs(workspace, top.folder);
  const matches = (glob: string): boolean => pathMatcher(glob)(seenFrom(top.folder, folder));
  // Deno looks no further than the nearest configuration, unless that is a member.
  if (globs.length === 0) return top.managers[0] === "deno";
  return !globs.some(matches) || globs.some((glob) => glob[0] === "!" && matches(glob.slice(1)));
}

/** What the nearest lock file, or `packageManager` field, says for work in `cwd`. */
export function managerChoice(
  workspace: Workspace,
  cwd: string,
  ecosystem: Ecosystem,
): Choice | undefined {
  const folders = projectFolders(workspace, cwd);
  for (const [height, folder] of folders.entries()) {
    const choice = choiceIn(workspace, folder, ecosystem);
    if (!choice) continue;
    if (ecosystem === "python") return choice;
    const own = nearestWith(workspace, cwd, "package.json", "deno.json", "deno.jsonc");
    const isNested = own !== undefined && folders.indexOf(own) < height;
    return isNested && isIndependent(workspace, own, choice) ? undefined : choice;
  }
}

/** The manager that runs the package.json scripts in `folder`. */
export function scriptManager(workspace: Workspace, folder: string): Manager<"javascript"> {
  const chosen = managerChoice(workspace, folder, "javascript")?.managers[0];
  return MANAGERS.javascript.find((name) => name === chosen) ?? "npm";
}
