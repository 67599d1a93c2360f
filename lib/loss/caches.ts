// What a tool makes again, and so is never a loss.
import { basename } from "@std/path";
import { remember } from "../base/memo.ts";
import { ancestry, childOf, isBeneath, isWithin } from "../base/paths.ts";
import { oneOf } from "../base/text.ts";
import type { Disk } from "../workspace/disk.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { checkoutRoots } from "./zones.ts";

const isCacheFolderName = oneOf(
  `node_modules __pycache__ .pytest_cache .mypy_cache .ruff_cache .tox .nox .venv .cache _cacache
  DerivedData .turbo .next .nuxt .svelte-kit .parcel-cache .vite .gradle .nyc_output .nx .angular
  .astro .docusaurus .stack-work .ipynb_checkpoints .hypothesis htmlcov .eggs .dart_tool .zig-cache
  .vs`,
);
const CACHE_FOLDER_ENDING = /(\.egg-info|\/Library\/Caches)$/;
/** Windows has no one folder for caches, so each tool names its own. */
const WINDOWS_CACHE = /\/AppData\/Local\/([\w.-]+[-/]cache|go-build|node-gyp)$/i;
const isCacheFileName = oneOf(".DS_Store Thumbs.db .coverage .eslintcache");
const CACHE_FILE_ENDING = /\.(py[co]|tsbuildinfo|o|class)$/;

/** The lists and downloads of the system's package managers. */
const PACKAGE_CACHE =
  /^\/var\/(lib\/apt\/lists|cache\/(apt|apk|yum|dnf|libdnf5|pacman|zypp))(\/|$)/;

/** How a `CACHEDIR.TAG` file starts, by the Cache Directory Tagging Specification. */
const CACHE_TAG = "Signature: 8a477f597d28d172789f06886806bc55";

function isNamedAsCache(folder: string): boolean {
  return isCacheFolderName(basename(folder)) || CACHE_FOLDER_ENDING.test(folder) ||
    WINDOWS_CACHE.test(folder);
}

function isCacheFile(path: string): boolean {
  return isCacheFileName(basename(path)) || CACHE_FILE_ENDING.test(path);
}

/** Whether this very folder is a cache, by its name or by what marks it. */
export function isCacheFolder(folder: string, disk: Disk): boolean {
  if (isNamedAsCache(folder)) return true;
  return disk.head(childOf(folder, "CACHEDIR.TAG"), CACHE_TAG.length) === CACHE_TAG;
}

export function isPackageCache(path: string): boolean {
  return PACKAGE_CACHE.test(path) && !path.includes("/..");
}

/**
 * Whether a path is a cache or lies in one. The home folder and the checkouts are no caches, even
 * when they are kept beneath one.
 */
export function isCache(path: string, workspace: Workspace): boolean {
  const { disk, home } = workspace;
  const isFolder = disk.isFolder(path);
  if ((!isFolder && isCacheFile(path)) || isPackageCache(path)) return true;
  const owned = [home, ...checkoutRoots(workspace)];
  const holders = owned.filter((folder) => isWithin(path, folder));
  if (owned.some((folder) => isWithin(folder, path))) return false;
  const known = workspace.memo("cache folders", () => new Map<string, boolean>());
  return ancestry(path).some((folder) =>
    holders.every((holder) => isBeneath(folder, holder)) &&
    (folder === path && !isFolder
      ? isNamedAsCache(path)
      : remember(known, folder, () => isCacheFolder(folder, disk)))
  );
}

/** Whether an operand that cannot be looked up is spelled like a cache. */
export function isSpelledAsCache(operand: string): boolean {
  if (operand.split("/").includes("..")) return false;
  return isCacheFile(operand) || isPackageCache(operand) || ancestry(operand).some(isNamedAsCache);
}

/** Logs and other leavings of a running program. */
export function isLog(path: string): boolean {
  return /\.(log|pid|tmp)$/.test(path);
}
