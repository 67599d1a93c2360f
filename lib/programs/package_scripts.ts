// How npm, pnpm, Yarn and Bun, and the tools that run several scripts, find what to run.
import { pathMatcher } from "../base/glob.ts";
import { ancestry, childOf } from "../base/paths.ts";
import { oneOf, words } from "../base/text.ts";
import type { Walk } from "../shell/context.ts";
import type { Invocation } from "../shell/invocation.ts";
import type { Launch } from "../shell/launch.ts";
import { type OptionName, type Options, parseOptions } from "../shell/options.ts";
import type { Run } from "../shell/program.ts";
import { literal, type Word } from "../shell/word.ts";
import { declaredTasks } from "../tasks/mod.ts";
import type { Runner } from "../tasks/request.ts";
import { type Declaration, program } from "./declaration.ts";
import { installOf } from "./installs.ts";
import { type TaskCall, taskLaunches } from "./tasks.ts";

/** The options of pnpm, Yarn and Bun that say where a script runs, or that take a value. */
const SCRIPT_OPTIONS = `C|prefix|cwd|dir= F|filter-prod|filter= r|workspaces|recursive
  w|workspace-root loglevel= reporter= resume-from= workspace-concurrency= env-file= shell=
  test-pattern= changed-files-ignore-pattern= elide-lines= preload= config= tsconfig-override=
  cache-folder= modules-folder= mutex= network-timeout= network-concurrency= registry= use-yarnrc=`;
const FOREACH_OPTIONS = "include= exclude= from= j|jobs= since=? n|dry-run";

const INSTALL_SCRIPTS = words("preinstall install postinstall prepare").map(literal);

const SHARED_COMMANDS = "add audit create init install link outdated publish remove unlink why";

/** A script with one of these names needs `run` before it. */
const IS_OWN_COMMAND = {
  pnpm: oneOf(`${SHARED_COMMANDS} bin config dedupe deploy doctor env fetch i import licenses list
    ln ls pack patch prune rb rebuild rm root setup store un uninstall up update upgrade version
    cat-file cat-index find-hash`),
  yarn: oneOf(`${SHARED_COMMANDS} bin cache config global import info licenses list login logout
    node npm pack plugin set tag up upgrade version versions unplug upgrade-interactive`),
  bun: oneOf(`${SHARED_COMMANDS} a build exec i info patch pm repl rm update upgrade feedback`),
};

type Place = Pick<TaskCall, "folders" | "members">;

/** An installed tool that magus knows, which a manager runs when no script has its name. */
export function toolLaunches(
  argv: readonly Word[],
  folder: Word | undefined,
  walk: Walk,
): Launch[] {
  const declared: Declaration | undefined = argv[0] && walk.registry(argv[0].text);
  return declared?.npmTool ? [{ argv, folder }] : [];
}

/** A plain install runs the project's own install scripts. */
function installLaunches(runner: Runner, { invocation }: Run<never>, walk: Walk): Launch[] {
  const install = installOf(invocation);
  if (install?.verb !== "install" || install.options.has("ignore-scripts")) return [];
  const folders = [literal(install.folder)];
  return taskLaunches({ runner, names: INSTALL_SCRIPTS, folders, alone: true }, invocation, walk);
}

/** npm reads its options anywhere before `--`, and runs no script by its name alone but a few. */
export function npmLaunches(
  run: Run<"dir" | "filter" | "workspaces" | "ignore-scripts">,
  walk: Walk,
): Launch[] {
  const { invocation, options } = run;
  const [first, ...rest] = options.operands;
  let given: Word[] = [];
  if (/^(run|run-script|rum|urn)$/.test(first?.text ?? "")) given = rest;
  else if (/^(test|t|tst)$/.test(first?.text ?? "")) given = [literal("test"), ...rest];
  else if (/^(start|stop|restart)$/.test(first?.text ?? "")) given = options.operands;
  const [name, ...args] = given;
  if (!name) return installLaunches("npm", run, walk);
  const call: TaskCall = {
    runner: "npm",
    names: [name],
    args,
    folders: options.values("dir"),
    members: options.has("filter", "workspaces") ? options.values("filter") : undefined,
    alone: options.holds(["ignore-scripts"]),
  };
  return taskLaunches(call, invocation, walk);
}

function monorepoRoot({ cwd }: Invocation, { workspace: { disk } }: Walk): Word[] {
  return ancestry(cwd ?? "/").filter((folder) =>
    disk.exists(childOf(folder, "pnpm-workspace.yaml"))
  )
    .slice(0, 1).map(literal);
}

/** Reads past Yarn's `workspace NAME`, `workspaces` and `workspaces foreach`. */
function yarnSelection(operands: readonly Word[]): { members?: readonly Word[]; rest: Word[] } {
  const [first, second, ...others] = operands;
  if (first?.text === "workspace" && second) return { members: [second], rest: others };
  if (first?.text !== "workspaces" || !second) return { rest: [...operands] };
  if (second.text === "run") return { members: [], rest: [second, ...others] };
  if (second.text !== "foreach") return { rest: [] };
  const options = parseOptions(others, FOREACH_OPTIONS, { leading: true });
  const excluded = options.values("exclude").map(({ text }) => literal(`!${text}`));
  return {
    members: [...options.values("include"), ...excluded],
    rest: options.has("dry-run") ? [] : options.operands,
  };
}

function placeOf(
  options: Options<OptionName<typeof SCRIPT_OPTIONS>>,
  invocation: Invocation,
  walk: Walk,
): Place {
  return {
    folders: options.has("workspace-root") ? monorepoRoot(invocation, walk) : options.values("dir"),
    members: options.has("filter", "recursive") ? options.values("filter") : undefined,
  };
}

/** pnpm, Yarn and Bun hand all that follows a script's name to the script. */
export function scriptLaunches(
  runner: "pnpm" | "yarn" | "bun",
  run: Run<never>,
  walk: Walk,
): Launch[] {
  const { invocation } = run;
  const before = parseOptions(run.args, SCRIPT_OPTIONS, { leading: true });
  const { members, rest } = runner === "yarn"
    ? yarnSelection(before.operands)
    : { members: undefined, rest: before.operands };
  const verb = rest[0]?.text;
  if (verb === "exec" || verb === "dlx") return [{ argv: rest.slice(1) }];
  if (verb === undefined || IS_OWN_COMMAND[runner](verb)) return installLaunches(runner, run, walk);

  const saysRun = verb === "run" || verb === "run-script";
  const options = parseOptions(rest.slice(Number(saysRun)), SCRIPT_OPTIONS, { leading: true })
    .after(before);
  const [name, ...given] = options.operands;
  if (!name) return [];
  const args = runner !== "pnpm" && given[0]?.text === "--" ? given.slice(1) : given;
  const place = placeOf(options, invocation, walk);
  const call = { runner, names: [name], args, ...place, members: members ?? place.members };
  const steps = taskLaunches(call, invocation, walk);
  return steps.length > 0 ? steps : toolLaunches(options.operands, options.value("dir"), walk);
}

/** Runs each script that a pattern such as `build:*` names. `separator` bounds a single star. */
function matchingScripts(
  call: string,
  separator: string,
  { cwd }: Invocation,
  { workspace }: Walk,
): Launch[] {
  const [pattern = "", ...args] = words(call);
  const asPath = (name: string): string => name.replaceAll(separator, "/");
  const matches = pathMatcher(asPath(pattern));
  const names = pattern.includes("*") && cwd !== undefined
    ? declaredTasks(workspace, "npm", cwd).map(({ name }) => name)
      .filter((name) => matches(asPath(name)))
    : [pattern];
  return names.map((name) => ({
    argv: ["npm", "run", name, ...args].map(literal),
    aside: true,
  }));
}

export const SCRIPT_RUNNERS: readonly Declaration[] = [
  program({
    names: "npm-run-all npm-run-all2 run-s run-p",
    options: "max-parallel= npm-path=",
    npmTool: true,
    launches: ({ invocation, options }, walk) =>
      options.operands.slice(0, options.dashes)
        .flatMap(({ text }) => matchingScripts(text, ":", invocation, walk)),
  }),
  program({
    names: "concurrently conc",
    options: `n|names= name-separator= c|prefix-colors= p|prefix= l|prefix-length= m|max-processes=
      s|success= t|timestamp-format= hide= restart-tries= restart-after= kill-signal=
      default-input-target=`,
    npmTool: true,
    launches: ({ invocation, options }, walk) =>
      options.operands.flatMap(({ text }): Launch[] => {
        const [, call] = /^(?:npm|pnpm|yarn|bun):(.*)/.exec(text) ?? [];
        return call
          ? matchingScripts(call, "/", invocation, walk)
          : [{ script: text, aside: true, foreign: true }];
      }),
    examples: { "npx concurrently -n a,b ls 'rm -r src'": "delete-work" },
  }),
];
