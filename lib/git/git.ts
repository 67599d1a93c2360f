// Read-only questions to git, asked so that it runs no program that its settings name.

import { decode, isLossy } from "../base/bytes.ts";
import { ancestry, isBeneath, isWithin } from "../base/paths.ts";
import { askForConfig, type GitConfig, loadGitConfig } from "./config.ts";
import { blockingFile, type GitOptions, type GitResult, runGit } from "./process.ts";
import type { Repository } from "../workspace/repository.ts";
import type { Workspace } from "../workspace/workspace.ts";

export type { GitOptions };

type Override = readonly [key: string, value: string];

const FIXED_OVERRIDES: readonly Override[] = [
  ["core.fsmonitor", ""],
  ["core.hooksPath", "/dev/null"],
  ["core.alternateRefsCommand", ""],
  ["log.showSignature", "false"],
  ["gpg.program", ""],
  ["gpg.ssh.program", ""],
  ["gpg.x509.program", ""],
  // These would start a git inside each submodule, under settings that have not been looked at.
  ["submodule.recurse", "false"],
  ["status.submoduleSummary", "false"],
  ["diff.submodule", "short"],
  ["status.relativePaths", "false"],
];

/** The sections that give programs a name, as in `filter.lfs.clean`, and what switches one off. */
const DRIVER_OVERRIDES: Readonly<Record<string, readonly Override[]>> = {
  filter: [["clean", ""], ["smudge", ""], ["process", ""], ["required", "false"]],
  hook: [["enabled", "false"]],
  merge: [["driver", ""]],
};

/** These read only objects and refs, so they start no driver and need no look at the settings. */
const DRIVERLESS_COMMANDS = [
  "cat-file",
  "check-attr",
  "diff-tree",
  "for-each-ref",
  "log",
  "ls-tree",
  "merge-base",
  "rev-list",
  "rev-parse",
];

const NO_DIFF_PROGRAMS = ["--no-ext-diff", "--no-textconv"];
/** Compares a submodule's commit, and starts no git inside it. status.ts looks there itself. */
const STAY_OUT_OF_SUBMODULES = "--ignore-submodules=dirty";

/** The switches that only a command's own options can set. */
const COMMAND_OPTIONS: Readonly<Record<string, readonly string[]>> = {
  "status": [STAY_OUT_OF_SUBMODULES],
  "diff": [...NO_DIFF_PROGRAMS, STAY_OUT_OF_SUBMODULES],
  "diff-files": [STAY_OUT_OF_SUBMODULES],
  "diff-index": [STAY_OUT_OF_SUBMODULES],
  "log": NO_DIFF_PROGRAMS,
  "show": NO_DIFF_PROGRAMS,
};

/** The settings that a git started in `cwd` reads, which may be another repository's. */
function configAt(
  workspace: Workspace,
  repository: Repository,
  { cwd = repository.root, timeoutMs }: GitOptions,
): Promise<GitConfig | undefined> {
  const { disk } = workspace;
  const mayBeRepository = (folder: string): boolean =>
    isBeneath(folder, repository.root) &&
    (disk.exists(`${folder}/.git`) || disk.exists(`${folder}/HEAD`));
  const start = disk.real(cwd);
  return isWithin(start, repository.root) && !ancestry(start).some(mayBeRepository)
    ? loadGitConfig(workspace, repository, timeoutMs)
    : askForConfig(workspace, repository, { cwd, timeoutMs });
}

/** Nothing when the drivers cannot all be switched off. */
function driverOverrides(config: GitConfig | undefined): Override[] | undefined {
  if (!config) return undefined;
  const overrides = Object.entries(DRIVER_OVERRIDES).flatMap(([section, switches]) =>
    config.subsections(section).flatMap((driver) =>
      switches.map(([name, value]): Override => [`${section}.${driver}.${name}`, value])
    )
  );
  return overrides.some(([key]) => isLossy(key)) ? undefined : overrides;
}

async function runHarmlessly(
  workspace: Workspace,
  repository: Repository,
  [command = "", ...rest]: readonly string[],
  options: GitOptions,
): Promise<GitResult | undefined> {
  const drivers = DRIVERLESS_COMMANDS.includes(command)
    ? []
    : driverOverrides(await configAt(workspace, repository, options));
  if (!drivers) return undefined;
  const args = ["--no-pager"];
  const env: Record<string, string> = {};
  for (const [key, value] of [...FIXED_OVERRIDES, ...drivers]) {
    if (key.includes("=")) {
      // `-c` would end the key at its first `=`.
      const variable = `MAGUS_GIT_VALUE_${args.length}`;
      env[variable] = value;
      args.push(`--config-env=${key}=${variable}`);
    } else {
      args.push("-c", `${key}=${value}`);
    }
  }
  args.push(command, ...COMMAND_OPTIONS[command] ?? [], ...rest);
  return runGit(workspace, repository, args, { ...options, env });
}

/**
 * The output of a read-only git command, or nothing when git is missing, slow or fails.
 * `args` begins with the command's name.
 */
export function gitBytes(
  workspace: Workspace,
  repository: Repository,
  args: readonly string[],
  options: GitOptions = {},
): Promise<Uint8Array | undefined> {
  const key = ["git", options.cwd ?? repository.root, options.stdin, ...args].join("\0");
  return workspace.memo(key, async () => {
    const result = await runHarmlessly(workspace, repository, args, options);
    return result?.success ? result.stdout : undefined;
  });
}

export async function git(
  workspace: Workspace,
  repository: Repository,
  args: readonly string[],
  options: GitOptions = {},
): Promise<string | undefined> {
  const bytes = await gitBytes(workspace, repository, args, options);
  return bytes && decode(bytes);
}

/** Why git will not work in `repository`, in git's own words where it has any. Nothing if it will. */
export async function gitRefusal(
  workspace: Workspace,
  repository: Repository,
): Promise<string | undefined> {
  if (!workspace.findProgram("git")) return "git is not on PATH";
  const blocking = blockingFile(workspace, repository);
  if (blocking) return `${blocking} is not a regular file`;
  const result = await runHarmlessly(workspace, repository, ["rev-parse", "--git-dir"], {});
  if (!result) return "git did not answer";
  if (result.success) return undefined;
  return result.stderr.replace(/^fatal: /gm, "").replace(/\s+/g, " ").trim() || "git failed";
}
