import { ancestry, isWithin } from "../base/paths.ts";
import { oneOf } from "../base/text.ts";
import { worktreeRoots } from "../workspace/repository.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** `workspace` takes in every worktree of the workspace's repository. */
export type Zone = "workspace" | "temp" | "system" | "outside";

const SYSTEM_TREE =
  /^(\/private)?\/(bin|boot|dev|etc|lib\w*|nix|opt|proc|run|sbin|snap|srv|sys|usr|var|Applications|Library|System)(\/|$)|^\/(root|tmp|private(\/tmp)?|(home|Users|mnt|media|Volumes)(\/[^/]+)?)?$|^([a-z]:|\/[a-z])(\/(Windows|Program Files|ProgramData)(\/.*)?|\/Users|\/)?$/i;

const isCacheFolder = oneOf(
  `node_modules __pycache__ .pytest_cache .mypy_cache .ruff_cache .tox .nox .venv
  .cache _cacache Caches DerivedData .turbo .next .nuxt .svelte-kit .parcel-cache .vite .gradle .nyc_output
  .ipynb_checkpoints .hypothesis htmlcov .eggs .dart_tool .zig-cache`,
);
const CACHE_FILE =
  /(\.(py[co]|tsbuildinfo|o|class)|\.egg-info(\/.*)?|(^|\/)(\.DS_Store|Thumbs\.db|\.coverage|\.eslintcache))$/;

/** Names that are build output when git ignores them, and may be source when it does not. */
export const isOutputFolder = oneOf(
  "dist build out target coverage vendor venv obj bin _build .terraform",
);

export function isSystemPath(path: string): boolean {
  return SYSTEM_TREE.test(path);
}

/** Whether a path is, by its name alone, something that a tool makes again. */
export function isCache(path: string): boolean {
  const names = path.split("/");
  return !names.includes("..") && (CACHE_FILE.test(path) || names.some(isCacheFolder));
}

export function checkoutRoots(workspace: Workspace): string[] {
  const { disk, repository, root } = workspace;
  return workspace.memo(
    "checkouts",
    () => [root, ...repository ? worktreeRoots(disk, repository) : []],
  );
}

/** The innermost of the places that a path lies in, so a workspace under /tmp is still a workspace. */
export function zoneOf(path: string, workspace: Workspace): Zone {
  const { home, tempFolders, repository } = workspace;
  for (const folder of ancestry(path)) {
    const isTemp = tempFolders.includes(folder) && folder !== "/";
    // Working in /tmp, in the home folder or in / does not make all of it a project.
    const isProject = repository !== undefined || !(isTemp || isWithin(home, folder));
    if (isProject && checkoutRoots(workspace).includes(folder)) return "workspace";
    if (folder === home && home !== "/") return "outside";
    if (isTemp) return "temp";
  }
  return isSystemPath(path) ? "system" : "outside";
}
