import { basename } from "@std/path";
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

export interface GuardedFile {
  readonly path: string;
  /** Completes "It ...". */
  readonly role: string;
}

function guardedFiles(workspace: Workspace): GuardedFile[] {
  const { root, home } = workspace;
  const hooks = [
    ...words(IN_PROJECT).map((name) => childOf(root, name)),
    ...FOR_USER.flatMap(([variable, folder, names]) => {
      const base = absolute(home, workspace.env(variable) || folder);
      return words(names).map((name) => childOf(base, name));
    }),
  ];
  const running = slashed(attempt(Deno.execPath) ?? "");
  const binaries = [
    ...(workspace.env("PATH")?.split(":") ?? []).filter((folder) => folder.startsWith("/")).map((
      folder,
    ) => childOf(folder, "magus")),
    ...basename(running).startsWith("magus") ? [running] : [],
  ];
  return [
    ...[POLICY_FILE, BUZZ_FILE].map((name) => ({
      path: childOf(root, name),
      role: "is magus's policy",
    })),
    ...hooks.map((path) => ({ path, role: "decides whether magus's hooks run" })),
    ...binaries.map((path) => ({ path, role: "is the magus that hooks run" })),
  ];
}

function isChanged(
  { target, how, recursive }: Change,
  path: string,
  workspace: Workspace,
): boolean {
  const { disk, root, home } = workspace;
  const changed = target.path!;
  if (!target.select && changed === path) return true;
  if (isBeneath(path, changed)) {
    // Taking a whole project or home away is for other rules; a search picks its files by name.
    const isWhole = !target.select && (isWithin(root, changed) || isWithin(home, changed));
    const takes = how === "delete" || how === "move" || (how === "mode" && !target.select);
    return takes && !isWhole && !target.state &&
      reaches(target, recursive || how === "move", path) && disk.exists(path);
  }
  // A guarded file may be a link, as into a dotfiles folder. Only a namesake is worth the look-up.
  const name = basename(path);
  return !target.select && (changed.endsWith(name) || target.shown.endsWith(name)) &&
    (disk.real(path) === changed || disk.locate(root, path, false) === changed);
}

/** The policy, hook file or binary that a change would alter or remove. */
export function guardedFileOf(change: Change, workspace: Workspace): GuardedFile | undefined {
  const { target: { path, named }, how } = change;
  // Making an empty file changes no setting, and git passes over these files all the time.
  if (path === undefined || how === "create" || (how === "git" && !named)) return undefined;
  const isServerList = /\/\.(mcp|claude)\.json$/.test(path) &&
    /"magus"\s*:/.test(workspace.disk.text(path) ?? "");
  if (isServerList) return { path, role: "starts the magus that hooks call" };
  return workspace.memo("guarded-files", () => guardedFiles(workspace))
    .find((file) => isChanged(change, file.path, workspace));
}
