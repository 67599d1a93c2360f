import { dirname } from "@std/path";
import { attempt } from "../base/errors.ts";
import { absolute, childOf } from "../base/paths.ts";
import { words } from "../base/text.ts";
import { formatterChanges } from "../effects/files/formatters.ts";
import type { Invocation } from "../shell/invocation.ts";
import type { Sources } from "../shell/output.ts";
import { quote } from "../shell/quote.ts";
import { readLine } from "../shell/read_line.ts";
import { HOLE_MARK } from "../shell/word.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { nearestWith, projectFolders } from "./folders.ts";
import { memberGlobs } from "./package_managers.ts";
import { type Allowance, allowance } from "./task_files/task_file.ts";
import { type Task, tasksIn } from "./tasks.ts";
import { type Job, type ToolUse, toolUseOf } from "./tools.ts";

/** What a task for each job is called, best first. A recipe alone is not enough: `release` tests too. */
const NAMES: Record<Job, string> = {
  test: "test tests check unit unittest",
  build: "build compile all",
  lint: "lint vet check fix",
  types: "typecheck typechecks types type typing check lint",
  format: "fmt format formatting style lint check",
};

const ANOTHER_PURPOSE =
  /^(watch|dev|serve|start|release|deploy|publish|push|install|setup|clean|update|gen|generate|snapshots?|docker|image|e2e|integration|acceptance|bench|fuzz|debug|ui|open)$/;

const MAX_MEMBERS = 40;

/** How much of one folder's tasks is read as shell, which costs far more than finding them. */
const MAX_SHELL_TEXT = 128 * 1024;

/** A tool's run, with what else decides whether another run does the same job. */
interface Run extends ToolUse {
  /** The folder whose code it works on. */
  readonly subject: string;
  readonly rewrites: boolean;
}

function rewrites(invocation: Invocation, sources: Sources): boolean {
  return invocation.args.some(({ text }) => text === "--fix") ||
    formatterChanges(invocation, sources).length > 0;
}

function runOf(invocation: Invocation, sources: Sources): Run | undefined {
  const [use, { workspace }] = [toolUseOf(invocation), sources];
  if (!use || invocation.cwd === undefined) return undefined;
  const cwd = workspace.disk.real(invocation.cwd);
  return {
    ...use,
    asks: use.asks.flatMap((text) => text.startsWith("-") ? text.split("=") : text),
    subject: nearestWith(workspace, cwd, ...use.manifests) ?? cwd,
    rewrites: rewrites(invocation, sources),
  };
}

/** What a task's own commands run, script files included. */
export function stepsOf(
  workspace: Workspace,
  task: Task,
  fits = allowance(MAX_SHELL_TEXT),
): Sources[] {
  const enter = quote(["cd", absolute(task.folder, task.dir ?? ".")]);
  return task.commands.flatMap((command) => {
    const text = `${enter}\n${command}`;
    const line = fits(text.length) && attempt(() => readLine(text, workspace, { foreign: true }));
    return line ? [{ line, workspace }] : [];
  });
}

/** Ways to say whether files are rewritten, which is compared by its effect. */
const MODE = /^(-[wlcd]|--(write|fix|check|diff|list-different))$/;

/** How far a task is from doing just what `wanted` does; nothing when it would not do that. */
function distance(
  workspace: Workspace,
  task: Task,
  wanted: Run,
  fits: Allowance,
): number | undefined {
  // A file's target is a step of a build, and `lint-fix` changes more than layout.
  if (task.outputs?.includes(task.name)) return undefined;
  const reformats = wanted.job === "format" && wanted.rewrites;
  const names = [
    ...words(NAMES[wanted.job]).filter((name) => !reformats || !/^(lint|check)$/.test(name)),
    ...wanted.tool.split(/\W/).slice(-1),
  ];
  const parts = task.name.split(/[^a-zA-Z0-9]+|(?=[A-Z])/).map((part) => part.toLowerCase());
  const ranks = parts.map((part) => names.indexOf(part)).filter((rank) => rank >= 0);
  if (ranks.length === 0 || parts.some((part) => ANOTHER_PURPOSE.test(part))) return undefined;

  const steps = stepsOf(workspace, task, fits).flatMap((sources) =>
    sources.line.invocations.map((invocation) => ({ invocation, sources }))
  );
  if (!wanted.rewrites && steps.some((step) => rewrites(step.invocation, step.sources))) return;
  const runs = steps.flatMap(({ invocation, sources }) => runOf(invocation, sources) ?? []);
  // Under the job's plain name, whatever the task picks out is the project's idea of everything.
  const isPlainName = ranks.length === parts.length;
  const run = runs.find(({ tool, job, subject, rewrites, asks }) =>
    tool === wanted.tool && job === wanted.job && subject === wanted.subject &&
    rewrites === wanted.rewrites && !asks.some((text) => text.startsWith("--watch")) &&
    wanted.asks.every((text) => asks.includes(text) || MODE.test(text)) &&
    asks.every((text) =>
      isPlainName || text.startsWith("-") || text.includes(HOLE_MARK) || wanted.asks.includes(text)
    )
  );
  const strangeness = parts.length - ranks.length;
  return run && strangeness * 1000 + runs.length * 100 + parts.length * 20 + Math.min(...ranks);
}

function closest(workspace: Workspace, folder: string, wanted: Run): Task | undefined {
  const fits = allowance(MAX_SHELL_TEXT);
  return tasksIn(workspace, folder)
    .map((task) => ({ task, distance: distance(workspace, task, wanted, fits) ?? Infinity }))
    .filter(({ distance }) => distance < Infinity)
    .sort((a, b) => a.distance - b.distance)[0]?.task;
}

/** The nearest project's task that does all that `invocation` does. */
export function wrappingTask(invocation: Invocation, sources: Sources): Task | undefined {
  const wanted = runOf(invocation, sources);
  for (const folder of wanted ? projectFolders(sources.workspace, wanted.subject) : []) {
    const task = closest(sources.workspace, folder, wanted!);
    if (task) return task;
  }
}

/** For a tool run at the top of a monorepo, a task with which its packages run that tool. */
export function memberTask(invocation: Invocation, sources: Sources): Task | undefined {
  const [wanted, { workspace }] = [runOf(invocation, sources), sources];
  if (!wanted) return undefined;
  const members = [...memberGlobs(workspace, wanted.subject), "apps/*", "libs/*"].flatMap((glob) =>
    workspace.disk.glob(wanted.subject, childOf(glob, "p*.json"))?.map(dirname) ?? []
  );
  for (const folder of [...new Set(members)].slice(0, MAX_MEMBERS)) {
    const task = closest(workspace, folder, { ...wanted, subject: folder });
    if (task) return task;
  }
}
