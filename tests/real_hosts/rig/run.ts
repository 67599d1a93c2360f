import { join, resolve } from "node:path";
import { formatConfig, mergeConfig } from "./config_file.ts";
import type { Config, Driver, UserSettings } from "./driver.ts";
import type { Job, Outcome } from "./in_namespace.ts";
import { install } from "./install.ts";
import { runIsolated } from "./namespace.ts";
import { planScript, usesPatches } from "./plan.ts";
import type { Script } from "./script.ts";
import { Workspace } from "./workspace.ts";

export interface Scenario extends Partial<Omit<UserSettings, "patches" | "mcpServers">> {
  script: Script;
  /** Runs after the user's settings are written and before the trust step. */
  setUp?: (workspace: Workspace) => unknown;
  /** False skips the host's trust step. */
  trust?: boolean;
  /** Where the host starts, relative to the repository. */
  cwd?: string;
  args?: string[];
  env?: Record<string, string>;
  /** Merged into the user's settings file. */
  config?: Config;
  timeLimitMs?: number;
  /** Returns a run that timed out or stopped short of the script's end, instead of throwing. */
  mayStopEarly?: boolean;
}

/** Hold it with `await using`, which removes the workspace afterwards. */
export interface Run extends Outcome, AsyncDisposable {
  workspace: Workspace;
}

/** Plays a script through a real host, installing the host first if need be. */
export async function runHost(driver: Driver, scenario: Scenario): Promise<Run> {
  const workspace = new Workspace(await install(driver));
  try {
    const outcome = await play(await prepare(driver, scenario, workspace), workspace);
    // Otherwise "the command did not run" would also hold for a host that never started.
    if ((outcome.timedOut || !outcome.finished) && !scenario.mayStopEarly) {
      throw new Error(describeEarlyStop(driver, outcome));
    }
    return { ...outcome, workspace, [Symbol.asyncDispose]: () => workspace.remove() };
  } catch (error) {
    await workspace.remove();
    throw error;
  }
}

async function prepare(driver: Driver, scenario: Scenario, workspace: Workspace): Promise<Job> {
  const { script, permissive = false, allow = [], deny = [] } = scenario;
  const plan = planScript(script, driver, workspace.repo);
  const server = {
    command: "node",
    args: [join(import.meta.dirname!, "mcp_server.mjs"), join(workspace.home, "sql.log")],
  };
  const mcpServers: UserSettings["mcpServers"] = {};
  if (script.some(({ kind }) => kind === "sql")) mcpServers["shop-db"] = server;
  const user = { permissive, allow, deny, patches: usesPatches(script), mcpServers };
  const launch = driver.launch(`Go ${plan.tag}`, user, workspace);
  const config = formatConfig(driver.configFile, mergeConfig(launch.config, scenario.config ?? {}));

  await workspace.initialise();
  for (const [path, content] of Object.entries({ ...launch.files, [driver.configFile]: config })) {
    workspace.write(join(workspace.home, path), content);
  }
  await driver.provision?.(workspace);
  await scenario.setUp?.(workspace);
  if (scenario.trust ?? true) await driver.trust(workspace);

  return {
    program: workspace.program,
    args: [...launch.args, ...scenario.args ?? []],
    cwd: resolve(workspace.repo, scenario.cwd ?? "."),
    env: { ...workspace.env, ...launch.env, ...scenario.env },
    timeLimitMs: scenario.timeLimitMs ?? 240_000,
    wire: driver.wire,
    plan,
    awaitSubagents: driver.spawnsInBackground ?? false,
    logFolder: workspace.root,
  };
}

async function play(job: Job, { root, env }: Workspace): Promise<Outcome> {
  const program = join(import.meta.dirname!, "in_namespace.ts");
  const argv = [Deno.execPath(), "run", "--no-config", "--allow-all", program];
  const surroundings = {
    cwd: root,
    env: { PATH: env.PATH, DENO_DIR: join(root, "deno"), DENO_NO_UPDATE_CHECK: "1" },
    // The inner limit comes first, and still reports what happened.
    timeLimitMs: job.timeLimitMs + 10_000,
  };
  return JSON.parse(await runIsolated(argv, surroundings, JSON.stringify(job)));
}

function describeEarlyStop({ name }: Driver, outcome: Outcome): string {
  const ending = outcome.timedOut ? "timed out" : `exited with ${outcome.exitCode}`;
  return [
    `${name} ${ending} after ${outcome.steps.length} steps`,
    ...outcome.steps.map(({ text }, index) => `step ${index}: ${text}`),
    `stdout: ${outcome.stdout}`,
    `stderr: ${outcome.stderr}`,
  ].join("\n");
}
