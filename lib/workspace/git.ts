import { decode, encode } from "../base/bytes.ts";
import { GIT_BUDGET_MS } from "../base/limits.ts";
import { gitConfig } from "./git_config.ts";
import type { Repository } from "./repository.ts";
import type { Workspace } from "./workspace.ts";

export interface GitOptions {
  /** Where pathspecs are read from; the repository's root when absent. */
  cwd?: string;
  stdin?: string;
  /** For commands that a person waits on, in place of the verdict's short budget. */
  timeoutMs?: number;
}

/** Variables that would aim git at another repository or change how it reads pathspecs. */
const REDIRECTING = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|NAMESPACE|\w+_PATHSPECS)$/;

/** Switches off each setting through which a read-only git command could run a program. */
function harmlessSettings(workspace: Workspace, repository: Repository): string[] {
  const filters = new Set(
    [...gitConfig(workspace, repository).keys()].flatMap((key) => /^filter\..*\./.exec(key) ?? []),
  );
  return [
    "core.fsmonitor=false",
    "log.showSignature=false",
    "status.relativePaths=false",
    ...[...filters].flatMap((
      filter,
    ) => [`${filter}clean=`, `${filter}process=`, `${filter}required=false`]),
  ].flatMap((setting) => ["-c", setting]);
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

async function run(
  workspace: Workspace,
  repository: Repository,
  args: readonly string[],
  { cwd = repository.root, stdin, timeoutMs }: GitOptions,
): Promise<Uint8Array | undefined> {
  const patience = timeoutMs ?? GIT_BUDGET_MS - workspace.gitWaitMs;
  if (patience <= 0) return undefined;
  const inherited = Object.entries(workspace.environment()).filter(([name]) =>
    !REDIRECTING.test(name)
  );
  const started = Date.now();

  try {
    const child = new Deno.Command("git", {
      args: ["--no-optional-locks", ...harmlessSettings(workspace, repository), ...args],
      cwd,
      clearEnv: true,
      env: { ...Object.fromEntries(inherited), GIT_NO_LAZY_FETCH: "1", GIT_TERMINAL_PROMPT: "0" },
      stdin: stdin === undefined ? "null" : "piped",
      stdout: "piped",
      stderr: "null",
    }).spawn();
    if (stdin !== undefined) {
      const writer = child.stdin.getWriter();
      // A git that stops reading has failed, and its exit status says so.
      writer.write(encode(stdin)).then(() => writer.close()).catch(() => {});
    }
    const result = await within(patience, child.output());
    if (!result) {
      // A child of git's may keep the pipe open, and must not keep magus waiting.
      child.unref();
      child.kill("SIGKILL");
    }
    return result?.success ? result.stdout : undefined;
  } catch {
    return undefined;
  } finally {
    workspace.gitWaitMs += Date.now() - started;
  }
}

/** The output of a read-only git command, or nothing when git is missing, slow or fails. */
export function gitBytes(
  workspace: Workspace,
  repository: Repository,
  args: readonly string[],
  options: GitOptions = {},
): Promise<Uint8Array | undefined> {
  const key = ["git", options.cwd ?? repository.root, options.stdin, ...args].join("\0");
  return workspace.memo(key, () => run(workspace, repository, args, options));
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
