import { MAX_FILE_BYTES } from "../base/limits.ts";
import { childOf } from "../base/paths.ts";
import type { Disk } from "../workspace/disk.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { PolicyTexts } from "./parse.ts";
import { BUZZ_FILE, POLICY_FILE } from "./policy.ts";

const NEAR_MISS = /^\.?magus(rc|(rc|file|[.-]config|[.-]policy)?\.(json[c5]?|ya?ml|toml))$/i;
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

/** The policy files as the working tree has them. */
export function workingTexts({ disk, root }: Workspace): PolicyTexts {
  let unreadable: Record<string, string> | undefined;
  const read = (name: string): string | undefined => {
    const path = childOf(root, name);
    if (!disk.exists(path)) return undefined;
    const text = disk.text(path);
    if (text === undefined) unreadable = { ...unreadable, [name]: whyUnreadable(disk, path) };
    return text ?? "";
  };
  const [jsonc, buzz] = [read(POLICY_FILE), read(BUZZ_FILE)];
  return { jsonc, buzz, unreadable };
}

/** A sentence for each file at the root that is named almost like the policy, and so is not read. */
export function misnamedPolicies({ disk, root }: Workspace): string[] {
  if ((disk.stat(root)?.size ?? 0) > MAX_LISTED_FOLDER_BYTES) return [];
  const hasPolicy = disk.exists(childOf(root, POLICY_FILE));
  const isMisnamed = ({ name, isDirectory }: Deno.DirEntry): boolean => {
    if (isDirectory || !name.toLowerCase().includes("magus") || !NEAR_MISS.test(name)) return false;
    // Where the file system ignores case, `Magus.jsonc` is the policy.
    if (hasPolicy && name.toLowerCase() === POLICY_FILE) return false;
    // Other programs named magus keep their settings in these formats.
    return !OTHER_FORMAT.test(name) || POLICY_KEY.test(disk.text(childOf(root, name)) ?? "");
  };
  return disk.list(root).filter(isMisnamed).map(({ name }) =>
    `${name} is not read, so nothing in it is in force. Move its settings to ${POLICY_FILE}.`
  );
}
