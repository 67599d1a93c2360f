import { basename } from "@std/path";
import { ancestry, isBeneath, isWithin, seenFrom } from "../base/paths.ts";
import { remember } from "../base/memo.ts";
import type { Target } from "../effects/effect.ts";
import { isSecretFile } from "../effects/secrets/files.ts";
import { reaches } from "../effects/targets.ts";
import type { Repository } from "../workspace/repository.ts";
import { type StatusEntry, statusWithin } from "../workspace/status.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { isScratch } from "./scratch.ts";
import type { LostFile, Setting } from "./setting.ts";
import { isCache, isOutputFolder } from "./zones.ts";

/** How far into an ignored folder to look for secrets. */
const SECRET_SEARCH_ENTRIES = 500;

/** Gives the status entries that bear on a path. */
export type EntryIndex = (path: string) => readonly StatusEntry[];

/** One `git status` for all of `paths`; nothing when git cannot say. */
export async function indexEntries(
  workspace: Workspace,
  repository: Repository,
  paths: readonly string[],
  ignored: boolean,
): Promise<EntryIndex | undefined> {
  const entries = await statusWithin(workspace, repository, paths, ignored);
  if (!entries) return undefined;
  const beneath = new Map<string, StatusEntry[]>();
  const folders = new Map<string, StatusEntry>();
  for (const entry of entries) {
    if (entry.folder) folders.set(entry.path, entry);
    for (const folder of ancestry(entry.path)) remember(beneath, folder, () => []).push(entry);
  }
  return (path) =>
    beneath.get(path) ?? ancestry(path).flatMap((folder) => folders.get(folder) ?? []);
}

/** The secrets that a target reaches in something that git ignores. */
export function ignoredSecrets(
  entry: StatusEntry,
  target: Target,
  recursive: boolean,
  { workspace }: Setting,
): LostFile[] {
  const { disk } = workspace;
  const start = isBeneath(target.path!, entry.path) ? target.path! : entry.path;
  const isOutput = (name: string): boolean => isCache(name) || isOutputFolder(name);
  // What a build copies into its output is a copy.
  if (entry.folder && (isOutput(basename(entry.path)) || disk.exists(`${entry.path}/pyvenv.cfg`))) {
    return [];
  }
  const files = disk.entry(start)?.isDirectory
    ? disk.files(start, SECRET_SEARCH_ENTRIES, (name) => !isOutput(name) && name !== ".git").paths
    : [start];
  return files
    .filter((path) =>
      isSecretFile(disk, path) && !disk.entry(path)?.isSymlink && reaches(target, recursive, path)
    )
    .map((path) => ({ path, as: "secret" }));
}

/** How the work in an entry would be lost; nothing when there is none in it. */
export function workIn(entry: StatusEntry, { workspace }: Setting): LostFile | undefined {
  const { path } = entry;
  if (entry.deleted) return undefined;
  if (!entry.untracked || entry.unstaged) return { path, as: "edited" };
  const isMadeAgain = isCache(seenFrom(workspace.root, path)) ||
    (isWithin(path, workspace.root) && /\.(log|pid|tmp)$/.test(path));
  if (isMadeAgain || workspace.disk.entry(path)?.size === 0) return undefined;
  return { path, as: isSecretFile(workspace.disk, path) ? "secret" : "untracked" };
}

/** `files` less those that the policy gives up or that an agent has just made, each once. */
export function worthKeeping(files: readonly LostFile[], setting: Setting): LostFile[] {
  return [...new Map(files.map((file) => [file.path, file])).values()]
    .filter(({ path, as }) =>
      !setting.isDisposable(path) && (as === "edited" || !isScratch(path, setting.workspace))
    );
}
