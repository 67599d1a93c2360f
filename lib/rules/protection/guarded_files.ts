import { basename, dirname, extname } from "@std/path";
import { attempt } from "../../base/errors.ts";
import { absolute, childOf, isBeneath, isSamePath, isWithin } from "../../base/paths.ts";
import { comparable } from "../../base/platform.ts";
import type { Change, How } from "../../effects/effect.ts";
import { factsOf } from "../../effects/facts.ts";
import { reaches } from "../../effects/targets.ts";
import { filesDecidingHooks, locationOf, SCOPES } from "../../hosts/locations.ts";
import { HOSTS } from "../../hosts/mod.ts";
import { layerFolder, OUTER_LAYERS } from "../../policy/locations.ts";
import { BUZZ_FILE, FUNCTIONS_FILE, POLICY_FILE } from "../../policy/policy.ts";
import { runOf } from "../../shell/run.ts";
import { declarationOf } from "../../programs/declaration.ts";
import { programFileNames } from "../../workspace/folders.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** How the name of every guarded file ends, so that most writes need no list of them. */
const GUARDED_NAME = /(\.(jsonc?|toml|buzz)|magus[^/]*)$/;

/** An archive may hold any file, so it may replace each one that is in the folder it goes into. */
function isUnpacking({ how, by }: Change): boolean {
  return how === "create" && by !== undefined && declarationOf(by).unpacks !== undefined;
}

/** Git passes over these files all the time, and an empty one changes no setting. */
function isHarmless(change: Change): boolean {
  const { how, target } = change;
  return (how === "create" && !isUnpacking(change)) || how === "remove-empty" ||
    (how === "git" && !target.named);
}

/** The changes that can take a whole folder, without being recursive. */
const ON_FOLDERS: readonly How[] = ["move", "mode", "copy", "delete"];

export interface GuardedFile {
  readonly path: string;
  /** Completes "which ...". */
  readonly role: string;
  /** It is a list of MCP servers, and matters only while magus is one of them. */
  readonly isServerList?: boolean;
}

/** The policy in force at `root`, and what decides whether each host calls magus there. */
function settingsFiles(workspace: Workspace, root: string): GuardedFile[] {
  const locations = HOSTS.flatMap((host) =>
    SCOPES.map((scope) => locationOf(host, scope, workspace, root))
  );
  const folders = [root, ...OUTER_LAYERS.map((layer) => layerFolder(workspace, layer))];
  const policies = [
    ...folders.flatMap((folder) => [childOf(folder, POLICY_FILE), childOf(folder, FUNCTIONS_FILE)]),
    childOf(root, BUZZ_FILE),
  ];
  const hookFiles = [...new Set(locations.flatMap(filesDecidingHooks))];
  const serverLists = locations.flatMap(({ serversFile }) => serversFile ?? []);
  return [
    ...policies.map((path) => ({ path, role: "is magus's policy" })),
    ...hookFiles.map((path) => ({ path, role: "decides whether magus's hooks run" })),
    ...serverLists.map((path) => ({
      path,
      role: "starts the magus that hooks call",
      isServerList: true,
    })),
  ];
}

function binaries(workspace: Workspace): GuardedFile[] {
  const running = absolute("/", attempt(Deno.execPath) ?? ".");
  const names = programFileNames(workspace, "magus");
  const paths = workspace.pathFolders.flatMap((folder) =>
    names.map((name) => childOf(folder, name))
  );
  if (basename(running).startsWith("magus")) paths.push(running);
  return paths.map((path) => ({ path, role: "is the magus that hooks run" }));
}

/** A call can be made from outside the project that it changes, or from another of its worktrees. */
function filesOfOtherProject(workspace: Workspace, path: string): GuardedFile[] {
  const repository = workspace.repositoryAt(dirname(path));
  if (!repository || repository.root === workspace.root) return [];
  const usesMagus = workspace.disk.exists(`${repository.commonDir}/magus`);
  return usesMagus ? settingsFiles(workspace, repository.root) : [];
}

/** Whether a change to a folder above a guarded file, or a search through one, gets at the file. */
function reachesDown(change: Change, path: string, { disk, root, home }: Workspace): boolean {
  const { target, how, recursive, source } = change;
  const folder = target.path!;
  if (target.state || !reaches(target, recursive || !target.select, path)) return false;
  if (how === "copy") {
    return source?.path !== undefined && disk.exists(source.path + path.slice(folder.length));
  }
  // What happens to a whole project or home is for other rules.
  const isWholeTree = isWithin(root, folder) || isWithin(home, folder);
  // Git can also bring a file that is not there now.
  if (how === "git" && !target.select) return !isWholeTree;
  if (!disk.exists(path)) return false;
  const takes = how === "move" || (how === "delete" && (recursive || target.select !== undefined));
  // An edit counts when it singles this file out, and not when it sweeps over all of its kind.
  if (target.select) {
    return takes || !reaches(target, recursive, `${dirname(path)}/other${extname(path)}`);
  }
  return !isWholeTree && (takes || isUnpacking(change) || how === "mode" || how === "revert");
}

function isChanged(change: Change, path: string, workspace: Workspace): boolean {
  const { path: changed = "", shown, select } = change.target;
  if (isBeneath(path, changed)) return reachesDown(change, path, workspace);
  if (select) return isSamePath(changed, path) && select(path, false);
  if (isSamePath(changed, path)) return true;
  // A guarded file may be a link, as into a dotfiles folder. Resolving links reads the disk, so it
  // is done only when the changed file has the same name.
  const { disk, root } = workspace;
  const name = basename(path);
  return (changed.endsWith(name) || shown.endsWith(name)) &&
    (disk.real(path) === changed || disk.locate(root, path, false) === changed);
}

function isFile({ disk }: Workspace, path: string): boolean {
  return disk.entry(path)?.isFile === true;
}

/**
 * The settings that lie where a program puts files which magus cannot list, as `tar x` does: in its
 * destination, or in a part of that which the line names.
 */
export function settingsUnpackedOver(
  { how, by, target }: Change,
  workspace: Workspace,
): GuardedFile[] {
  const { path: destination } = target;
  if (how !== "create" || !by || destination === undefined) return [];
  const { options } = runOf(by);
  if (options.holds(factsOf(by).noHiddenWrites)) return [];
  const members = options.operands.map(({ text }) =>
    absolute(destination, text.replace(/\/\*$/, ""))
  );
  const { disk, root, home } = workspace;
  const places = new Set(
    [destination, ...members].filter((path) => path !== root && path !== home),
  );
  if (places.size === 0) return [];
  return settingsFiles(workspace, root).filter(({ path, isServerList }) =>
    !isServerList && (places.has(path) || places.has(dirname(path))) && disk.exists(path)
  );
}

/** The policies, hook files and binaries that a change could alter or remove. */
export function guardedFilesOf(change: Change, workspace: Workspace): GuardedFile[] {
  const { target: { path, shown, named, select }, how, recursive } = change;
  if (path === undefined || isHarmless(change)) return [];
  const mayBeFolder = select || isUnpacking(change) ||
    (recursive || ON_FOLDERS.includes(how)) && !isFile(workspace, change.source?.path ?? path);
  if (!mayBeFolder && !GUARDED_NAME.test(comparable(path)) && !GUARDED_NAME.test(shown)) return [];
  const isHit = (file: GuardedFile): boolean =>
    isChanged(change, file.path, workspace) &&
    (!file.isServerList || /"magus"\s*:/.test(workspace.disk.text(file.path) ?? ""));
  const hits = workspace.memo(
    "guarded-files",
    () => [...settingsFiles(workspace, workspace.root), ...binaries(workspace)],
  ).filter(isHit);
  if (hits.length > 0 || !named || select) return hits;
  return filesOfOtherProject(workspace, path).filter(isHit);
}
