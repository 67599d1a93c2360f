import { dirname } from "@std/path";
import { childOf } from "../base/paths.ts";
import { currentOs } from "../base/platform.ts";
import { oneOf, words } from "../base/text.ts";
import { formatterChanges } from "../effects/formatting.ts";
import { declarationOf, type Job } from "../programs/declaration.ts";
import type { Invocation } from "../shell/invocation.ts";
import type { Sources } from "../shell/output.ts";
import { runOf } from "../shell/run.ts";
import { HOLE_MARK } from "../shell/word.ts";
import { memberGlobs } from "../tasks/packages/member_globs.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { nearestWith, projectFolders } from "./folders.ts";
import { commandsOf, type TaskCommand } from "./task_commands.ts";
import { type Task, tasksIn } from "./tasks.ts";
import { type ToolUse, toolUseOf } from "./tools.ts";

/** What a task for each job is called, best first. A recipe alone is not enough: `release` tests too. */
const NAMES: Record<Job, string> = {
  test: "test tests check unit unittest",
  build: "build compile all",
  lint: "lint vet check fix",
  types: "typecheck typechecks types type typing check lint",
  format: "fmt format formatting style lint check",
};

/** Words for work that goes far beyond a job, as the name of a task or of what it runs. */
const namesFurtherWork = oneOf(`release deploy publish push upload cross docker podman image
  e2e integration acceptance bench fuzz watch serve`);

/** Words that are no part of a job's own name, though its task may need one that they name. */
const namesPreparation = oneOf(`dev start install setup clean update gen generate snapshot
  snapshots debug ui open`);

function namesAnotherPurpose(word: string): boolean {
  return namesFurtherWork(word) || namesPreparation(word);
}

/** The jobs that a task for each job must not do as well. Tests may need a build, say. */
const HEAVIER_JOBS: Record<Job, readonly Job[]> = {
  test: [],
  build: ["test"],
  lint: ["test"],
  types: ["test"],
  format: ["test", "build"],
};

/** The variables that choose a platform to build for, with their values for this machine. */
const OWN_PLATFORM: Readonly<Record<string, string>> = {
  GOOS: currentOs(),
  GOARCH: Deno.build.arch === "aarch64" ? "arm64" : "amd64",
  CARGO_BUILD_TARGET: Deno.build.target,
};

/** Options with which a tool does another job: it watches, measures, lists or cross-compiles. */
function changesTheJob(option: string): boolean {
  return /^--?(watch|watchAll|bench|benches|fuzz|no-run|list|collect-only|target)$/.test(option);
}

/** A task may run its tool once for each of a few programs or packages. */
const MAX_REPEATS = 8;
const MAX_CANDIDATES = 16;
const MAX_MEMBERS = 40;

/** A tool's run, with what else decides whether another run does the same job. */
interface ToolRun extends ToolUse {
  /** The folder whose code it works on. */
  readonly subject: string;
  readonly rewrites: boolean;
}

function rewrites(invocation: Invocation, sources: Sources): boolean {
  const { formats } = declarationOf(invocation);
  return invocation.args.some(({ text }) => text === "--fix") ||
    formats !== undefined && formatterChanges(formats, runOf(invocation), sources).length > 0;
}

function toolRunOf(invocation: Invocation, sources: Sources): ToolRun | undefined {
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

/** Ways to say whether files are rewritten, which is compared by its effect. */
const MODE = /^(-[wlcd]|--(write|fix|check|diff|list-different))$/;

function nameParts(name: string): string[] {
  return name.split(/[^a-zA-Z0-9]+|(?=[A-Z])/).map((part) => part.toLowerCase());
}

/** A task whose name says that it is for the job. */
interface Candidate {
  readonly task: Task;
  /** How many parts of its name say something besides the job, as `db` in `test-db`. */
  readonly qualifiers: number;
  /** Lower for a shorter and more usual name. */
  readonly nameRank: number;
}

function candidatesFor(wanted: ToolRun, tasks: readonly Task[]): Candidate[] {
  const reformats = wanted.job === "format" && wanted.rewrites;
  const names = [
    // `lint-fix` changes more than layout.
    ...words(NAMES[wanted.job]).filter((name) => !reformats || !/^(lint|check)$/.test(name)),
    ...wanted.tool.split(/\W/).slice(-1),
  ];
  return tasks.flatMap((task) => {
    const parts = nameParts(task.name);
    const ranks = parts.map((part) => names.indexOf(part)).filter((rank) => rank >= 0);
    // A file's target is a step of a build.
    const isFile = task.outputs.includes(task.name);
    if (ranks.length === 0 || isFile || parts.some(namesAnotherPurpose)) return [];
    const nameRank = parts.length * names.length + Math.min(...ranks);
    return { task, qualifiers: parts.length - ranks.length, nameRank };
  }).sort((a, b) => a.qualifiers - b.qualifiers || a.nameRank - b.nameRank);
}

/** Whether a run in a task does what `wanted` does. */
function covers(run: ToolRun, wanted: ToolRun, { qualifiers }: Candidate): boolean {
  const isSameJob = run.tool === wanted.tool && run.job === wanted.job &&
    run.subject === wanted.subject && run.rewrites === wanted.rewrites;
  const doesAllAsked = wanted.asks.every((text) => run.asks.includes(text) || MODE.test(text));
  const unasked = run.asks.filter((text) => !wanted.asks.includes(text));
  const picksPaths = unasked.some((text) => !text.startsWith("-") && !text.includes(HOLE_MARK));
  // Under the job's plain name, whatever the task picks out is the project's idea of everything.
  return isSameJob && doesAllAsked && (qualifiers === 0 || !picksPaths) &&
    !unasked.some(changesTheJob);
}

/** Whether a command builds for a platform that is not this machine's, or not known to be. */
function isCrossBuild({ step, invocation }: TaskCommand): boolean {
  const values = new Map<string, string>();
  for (let variable = invocation.env; variable; variable = variable.rest) {
    if (!values.has(variable.name)) values.set(variable.name, variable.value ?? "");
  }
  return Object.entries(OWN_PLATFORM).some(([name, own]) => {
    const value = values.get(name) ?? step.env[name] ?? "";
    return value !== "" && value !== own;
  });
}

/** Whether a task does so much besides `wanted` that it is no way to do just that. */
function doesMuchMore(
  commands: readonly TaskCommand[],
  runs: readonly ToolRun[],
  wanted: ToolRun,
): boolean {
  const goesFurther = ({ step, invocation: { program, args } }: TaskCommand): boolean =>
    nameParts(step.task).some(namesFurtherWork) ||
    [program, args[0]?.text ?? ""].some(namesFurtherWork);
  return commands.some(goesFurther) ||
    runs.filter(({ tool }) => tool === wanted.tool).length > MAX_REPEATS ||
    runs.some(({ job }) => job !== wanted.job && HEAVIER_JOBS[wanted.job].includes(job)) ||
    commands.some((command) => toolUseOf(command.invocation) && isCrossBuild(command)) ||
    (!wanted.rewrites && commands.some(({ invocation, sources }) => rewrites(invocation, sources)));
}

/** The task in `folder` that comes closest to doing just what `wanted` does. */
function closest(workspace: Workspace, folder: string, wanted: ToolRun): Task | undefined {
  let best: { candidate: Candidate; runs: number } | undefined;
  for (
    const candidate of candidatesFor(wanted, tasksIn(workspace, folder)).slice(0, MAX_CANDIDATES)
  ) {
    if (best && (best.runs === 1 || candidate.qualifiers > best.candidate.qualifiers)) break;
    const commands = commandsOf(workspace, candidate.task);
    const runs = commands.flatMap(({ invocation, sources }) =>
      toolRunOf(invocation, sources) ?? []
    );
    const fits = runs.some((run) => covers(run, wanted, candidate)) &&
      !doesMuchMore(commands, runs, wanted);
    if (fits && runs.length < (best?.runs ?? Infinity)) best = { candidate, runs: runs.length };
  }
  return best?.candidate.task;
}

/** The nearest project's task that does all that `invocation` does. */
export function wrappingTask(invocation: Invocation, sources: Sources): Task | undefined {
  const wanted = toolRunOf(invocation, sources);
  for (const folder of wanted ? projectFolders(sources.workspace, wanted.subject) : []) {
    const task = closest(sources.workspace, folder, wanted!);
    if (task) return task;
  }
}

/** For a tool run at the top of a monorepo, a task with which its packages run that tool. */
export function memberTask(invocation: Invocation, sources: Sources): Task | undefined {
  const [wanted, { workspace }] = [toolRunOf(invocation, sources), sources];
  if (!wanted) return undefined;
  const members = [...memberGlobs(workspace, wanted.subject), "apps/*", "libs/*"].flatMap((glob) =>
    workspace.disk.glob(wanted.subject, childOf(glob, "p*.json"))?.map(dirname) ?? []
  );
  for (const folder of [...new Set(members)].slice(0, MAX_MEMBERS)) {
    const task = closest(workspace, folder, { ...wanted, subject: folder });
    if (task) return task;
  }
}
