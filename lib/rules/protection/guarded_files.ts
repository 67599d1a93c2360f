import { basename, dirname, extname } from "@std/path";
import { attempt } from "../../base/errors.ts";
import { absolute, childOf, isBeneath, isWithin, slashed } from "../../base/paths.ts";
import { words } from "../../base/text.ts";
import type { Change } from "../../effects/effect.ts";
import { reaches } from "../../effects/targets.ts";
import { BUZZ_FILE, POLICY_FILE } from "../../policy/policy.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** Each file that holds magus's hooks or can switch them off. A test holds these to the wiring. */
const IN_PROJECT = `.claude/settings.json .claude/settings.local.json .codex/hooks.json
  .codex/config.toml .codex/rules/magus.rules .cursor/hooks.json .gemini/settings.json
  .github/hooks/magus.json .github/copilot/settings.json .github/copilot/settings.local.json
  .opencode/plugins/magus.js`;

/** The user's own, by the variable that moves them and the folder that they are in without it. */
const FOR_USER = [
  ["CLAUDE_CONFIG_DIR", ".claude", "settings.json"],
  ["CODEX_HOME", ".codex", "hooks.json config.toml rules/magus.rules"],
  ["COPILOT_HOME", ".copilot", "hooks/magus.json config.json settings.json"],
  ["GEMINI_CLI_HOME", ".", ".gemini/settings.json .gemini/trustedFolders.json"],
  ["XDG_CONFIG_HOME", ".config", "opencode/plugins/magus.js"],
  ["HOME", ".", ".cursor/hooks.json"],
] as const;

/** How the name of every guarded file ends. */
const GUARDED_NAME = /(\.(jsonc?|toml|buzz)|magus[^/]*)$/;

export interface GuardedFile {
  readonly path: string;
  /** Completes "which ...". */
  readonly role: string;
}

const HOOK_ROLE = "decides whether magus's hooks run";

function projectFiles(root: string): GuardedFile[] {
  return [
    ...[POLICY_FILE, BUZZ_FILE].map((name) => ({
      path: childOf(root, name),
      role: "is magus's policy",
    })),
    ...words(IN_PROJECT).map((name) => ({ path: childOf(root, name), role: HOOK_ROLE })),
  ];
}

function userFiles(workspace: Workspace): GuardedFile[] {
  const hooks = FOR_USER.flatMap(([variable, folder, names]) => {
    const base = absolute(workspace.home, workspace.env(variable) || folder);
    return words(names).map((name) => childOf(base, name));
  });
  const running = slashed(attempt(Deno.execPath) ?? "");
  const folders = workspace.env("PATH")?.split(":").filter((folder) => folder.startsWith("/")) ??
    [];
  const binaries = [
    ...folders.map((folder) => childOf(folder, "magus")),
    ...basename(running).startsWith("magus") ? [running] : [],
  ];
  return [
    ...hooks.map((path) => ({ path, role: HOOK_ROLE })),
    ...binaries.map((path) => ({ path, role: "is the magus that hooks run" })),
  ];
}

/** A call can be made from outside the project that it changes, or from another of its worktrees. */
function filesInUseAt(workspace: Workspace, path: string): GuardedFile[] {
  const { disk } = workspace;
  const repository = workspace.repositoryAt(dirname(path));
  if (!repository || repository.root === workspace.root) return [];
  return disk.exists(`${repository.commonDir}/magus`) ? projectFiles(repository.root) : [];
}

/** Whether a change to a folder above a guarded file, or a search through one, gets at the file. */
function reachesDown(change: Change, path: string, { disk, root, home }: Workspace): boolean {
  const { target, how, recursive, source } = change;
  const folder = target.path!;
  if (target.state || !reaches(target, recursive || !target.select, path)) return false;
  if (how === "copy") {
    return source?.path !== undefined && disk.exists(source.path + path.slice(folder.length));
  }
  if (!disk.exists(path)) return false;
  const takes = how === "move" || (how === "delete" && (recursive || target.select !== undefined));
  // An edit counts when it singles this file out, and not when it sweeps over all of its kind.
  if (target.select) {
    return takes || !reaches(target, recursive, `${dirname(path)}/other${extname(path)}`);
  }
  // What happens to a whole project or home is for other rules.
  return !isWithin(root, folder) && !isWithin(home, folder) &&
    (takes || /^(mode|git|revert)$/.test(how));
}

function isChanged(change: Change, path: string, workspace: Workspace): boolean {
  const { path: changed = "", shown, select } = change.target;
  if (isBeneath(path, changed)) return reachesDown(change, path, workspace);
  if (select) return changed === path && select(path, false);
  if (changed === path) return true;
  // A guarded file may be a link, as into a dotfiles folder. Only a namesake is worth the look-up.
  const { disk, root } = workspace;
  const name = basename(path);
  return (changed.endsWith(name) || shown.endsWith(name)) &&
    (disk.real(path) === changed || disk.locate(root, path, false) === changed);
}

/** The policy, hook file or binary that a change would alter or remove. */
export function guardedFileOf(change: Change, workspace: Workspace): GuardedFile | undefined {
  const { target: { path, shown, named, select }, how, recursive } = change;
  // Making an empty file changes no setting, and git passes over these files all the time.
  if (path === undefined || how === "create" || (how === "git" && !named)) return undefined;
  const mayBeFolder = recursive || select || /^(move|mode|copy|delete)$/.test(how);
  if (!mayBeFolder && !GUARDED_NAME.test(path) && !GUARDED_NAME.test(shown)) return undefined;
  if (/\/\.(mcp|claude)\.json$/.test(path) && /"magus"\s*:/.test(workspace.disk.text(path) ?? "")) {
    return { path, role: "starts the magus that hooks call" };
  }
  const isHit = (file: GuardedFile): boolean => isChanged(change, file.path, workspace);
  const own = workspace.memo(
    "guarded-files",
    () => [...projectFiles(workspace.root), ...userFiles(workspace)],
  );
  return own.find(isHit) ??
    (named && !select ? filesInUseAt(workspace, path).find(isHit) : undefined);
}
