import { MAX_FILE_BYTES } from "../base/limits.ts";
import { childOf } from "../base/paths.ts";
import type { Disk } from "../workspace/disk.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { PolicyTexts } from "./parse.ts";
import { BUZZ_FILE, FUNCTIONS_FILE, POLICY_FILE } from "./policy.ts";

const NEAR_MISS = /^\.?magus(rc|(rc|file|[.-]config|[.-]policy)?\.(json[c5]?|ya?ml|toml))$/i;
const NEAR_MISS_OF_FUNCTIONS = /^\.?magus[._-]rules?\.[cm]?[jt]s$/i;
const OTHER_FORMAT = /\.(ya?ml|toml)$/i;
const POLICY_KEY = /^\[*(rules|commands|writes|spawns|generated|disposable)\b/m;

/** A folder of this size has thousands of entries, which are too many to list on every call. */
const MAX_LISTED_FOLDER_BYTES = 64 * 1024;

function whyUnreadable(disk: Disk, path: string): string {
  const file = disk.stat(path);
  if (!file || file.isSymlink) return "it is a link that leads nowhere";
  if (file.isDirectory) return "it is a folder";
  if (!file.isFile) return "it is a pipe or a device";
  if (file.size > MAX_FILE_BYTES) {
    return `it is larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB`;
  }
  return "this user has no permission to read it";
}

/** The policy files in a folder. Only a workspace has a magusfile. */
export function textsIn(disk: Disk, folder: string, { withBuzz = false } = {}): PolicyTexts {
  let unreadable: Record<string, string> | undefined;
  const read = (name: string): string | undefined => {
    const path = childOf(folder, name);
    if (!disk.exists(path)) return undefined;
    const text = disk.text(path);
    if (text === undefined) unreadable = { ...unreadable, [name]: whyUnreadable(disk, path) };
    return text ?? "";
  };
  const [jsonc, functions] = [read(POLICY_FILE), read(FUNCTIONS_FILE)];
  const buzz = withBuzz ? read(BUZZ_FILE) : undefined;
  return { jsonc, buzz, functions, unreadable };
}

/** The policy files as the working tree has them. */
export function workingTexts({ disk, root }: Workspace): PolicyTexts {
  return textsIn(disk, root, { withBuzz: true });
}

/** The names of the files that are there. */
export function namesOf({ jsonc, buzz, functions }: PolicyTexts): string[] {
  const files = [[POLICY_FILE, jsonc], [BUZZ_FILE, buzz], [FUNCTIONS_FILE, functions]] as const;
  return files.flatMap(([name, text]) => text === undefined ? [] : name);
}

/** A sentence for each file in a folder that is named almost like a policy, and so is not read. */
export function misnamedPolicies({ disk, root }: Workspace, folder = root): string[] {
  if ((disk.stat(folder)?.size ?? 0) > MAX_LISTED_FOLDER_BYTES) return [];
  return disk.list(folder).flatMap(({ name, isDirectory }) => {
    if (isDirectory || !name.toLowerCase().includes("magus")) return [];
    const isCode = NEAR_MISS_OF_FUNCTIONS.test(name);
    if (!isCode && !NEAR_MISS.test(name)) return [];
    const [path, meant] = [childOf(folder, name), isCode ? FUNCTIONS_FILE : POLICY_FILE];
    // Where the file system ignores case, `Magus.jsonc` is the policy.
    if (name.toLowerCase() === meant && disk.exists(childOf(folder, meant))) return [];
    // Other programs named magus keep their settings in these formats.
    if (OTHER_FORMAT.test(name) && !POLICY_KEY.test(disk.text(path) ?? "")) return [];
    const shown = folder === root ? name : path;
    return `${shown} is not read, so nothing in it is in force. Move its settings to ${meant}.`;
  });
}
