// Starting git: which program, in what environment, and for how long. Only git.ts and
// git_config.ts use this, since a git that reads files must first have its filters switched off.

import { dirname } from "@std/path";
import { decode, encode } from "../base/bytes.ts";
import { pathSeparator } from "../base/platform.ts";
import type { Repository } from "../workspace/repository.ts";
import type { Workspace } from "../workspace/workspace.ts";

export interface GitOptions {
  /** Where pathspecs are read from; the repository's root when absent. */
  cwd?: string;
  stdin?: string;
  /** For commands that a person waits on, in place of the verdict's short budget. */
  timeoutMs?: number;
}

/** How a git that ran to its end fared. */
export interface GitResult {
  readonly success: boolean;
  readonly stdout: Uint8Array;
  readonly stderr: string;
}

/** The variables that decide which settings git reads. */
const CONFIG_VARIABLES = [
  "HOME",
  "XDG_CONFIG_HOME",
  "GIT_CONFIG_GLOBAL",
  "GIT_CONFIG_SYSTEM",
  "GIT_CONFIG_NOSYSTEM",
  "GIT_CONFIG_PARAMETERS",
  "GIT_CONFIG_COUNT",
  // Under sudo, whose repositories git trusts.
  "SUDO_UID",
  // On macOS, which git /usr/bin/git starts.
  "DEVELOPER_DIR",
  // On Windows, where the home and the system's settings are.
  "USERPROFILE",
  "HOMEDRIVE",
  "HOMEPATH",
  "PROGRAMDATA",
  "APPDATA",
];

/**
 * All else that git inherits. So nothing can aim it at another repository (GIT_DIR), change how it
 * reads pathspecs, name a program (GIT_EXTERNAL_DIFF) or have it write a file (GIT_TRACE).
 */
const OTHER_VARIABLES = ["GIT_ATTR_NOSYSTEM", "TMPDIR", "TEMP", "SYSTEMROOT"];
const SEARCH_PATHS = ["PATH", "LD_LIBRARY_PATH"];

const FIXED_VARIABLES = {
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
  // A partial clone fetches what it lacks, by way of programs that its settings name. A git too old
  // for the first variable still obeys the second, which allows no protocol.
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "",
};

function valuesOf(workspace: Workspace, names: readonly string[]): Record<string, string> {
  const values: Record<string, string> = {};
  for (const name of names) {
    const value = workspace.env(name);
    if (value !== undefined) values[name] = value;
  }
  return values;
}

/** The part of the environment that git's settings depend on. */
export function configVariables(workspace: Workspace): Record<string, string> {
  const names = [...CONFIG_VARIABLES];
  const count = Number(workspace.env("GIT_CONFIG_COUNT"));
  for (let index = 0; index < count && workspace.env(`GIT_CONFIG_KEY_${index}`); index++) {
    names.push(`GIT_CONFIG_KEY_${index}`, `GIT_CONFIG_VALUE_${index}`);
  }
  return valuesOf(workspace, names);
}

function environmentFor(
  workspace: Workspace,
  repository: Repository | undefined,
): Record<string, string> {
  const env: Record<string, string> = {
    ...configVariables(workspace),
    ...valuesOf(workspace, OTHER_VARIABLES),
    ...FIXED_VARIABLES,
  };
  for (const name of SEARCH_PATHS) {
    const folders = workspace.foldersIn(name);
    if (folders.length > 0) env[name] = folders.join(pathSeparator());
  }
  // If git finds this repository damaged, it must not answer for one that lies above it.
  if (repository) env.GIT_CEILING_DIRECTORIES = dirname(repository.root);
  return env;
}

/** The first `setTimeout` costs Deno 2 several milliseconds; a signal's timer does not. */
function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  const signal = AbortSignal.timeout(ms);
  return new Promise((resolve, reject) => {
    const expire = (): void => resolve(undefined);
    signal.addEventListener("abort", expire);
    // The timer keeps the process alive for as long as it has a listener.
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", expire));
  });
}

async function resultOf(
  child: Deno.ChildProcess,
  stdin: string | undefined,
  timeoutMs: number,
): Promise<GitResult | undefined> {
  if (stdin !== undefined) {
    const writer = child.stdin.getWriter();
    // A git that stops reading has failed, and its exit status says so.
    writer.write(encode(stdin)).then(() => writer.close()).catch(() => {});
  }
  const output = await within(timeoutMs, child.output());
  if (output) {
    return { success: output.success, stdout: output.stdout, stderr: decode(output.stderr) };
  }
  // A child of git's may keep the pipe open, and must not keep magus waiting.
  child.unref();
  child.kill("SIGKILL");
  return undefined;
}

/** A pipe or a device in place of a file that git always opens, where it would wait for ever. */
export function blockingFile({ disk }: Workspace, repository: Repository): string | undefined {
  const { gitDir, commonDir } = repository;
  return [`${gitDir}/HEAD`, `${gitDir}/index`, `${commonDir}/config`, `${commonDir}/packed-refs`]
    .find((path) => disk.stat(path)?.isFile === false);
}

/** Runs git exactly as told. Nothing when it is missing or too slow. */
export async function runGit(
  workspace: Workspace,
  repository: Repository | undefined,
  args: readonly string[],
  options: GitOptions & { env?: Record<string, string> } = {},
): Promise<GitResult | undefined> {
  const { cwd = repository?.root ?? "/", stdin, timeoutMs = workspace.budget.gitMsLeft } = options;
  const program = workspace.findProgram("git");
  if (!program || timeoutMs <= 0) return undefined;
  if (repository && blockingFile(workspace, repository)) return undefined;
  try {
    const child = new Deno.Command(program, {
      args: [...args],
      cwd,
      clearEnv: true,
      env: { ...environmentFor(workspace, repository), ...options.env },
      stdin: stdin === undefined ? "null" : "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    return await workspace.budget.countGitWait(() => resultOf(child, stdin, timeoutMs));
  } catch {
    return undefined;
  }
}
