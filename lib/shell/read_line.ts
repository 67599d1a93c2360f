import type { Workspace } from "../workspace/workspace.ts";
import type { Context, Walk } from "./context.ts";
import { looksLikePowerShell, opensWithCmdlet } from "./dialect.ts";
import { type Line, newStream } from "./invocation.ts";
import type { FrontEnd, ShellProgram } from "./launch.ts";
import type { Registry } from "./program.ts";
import { runShell, runZsh } from "./run_text.ts";
import { Scope } from "./scope.ts";
import { runFunction, runScript } from "./walk.ts";
import { HOLE_MARK, Holes } from "./word.ts";

/** A line may cost this much more than its own text before it is refused as a bomb. */
const EXPANSION_BUDGET = 2_000_000;
const BUDGET_PER_CHARACTER = 14;
const TASK_BUDGET = 1_000_000;

export interface LineOptions {
  /** The shell's own stdin is at end-of-file. */
  stdinClosed?: boolean;
  /** The host says that PowerShell will run it. */
  powershell?: boolean;
  /** Another shell than bash may read it, so what looks like a syntax error may be none. */
  foreign?: boolean;
  /** zsh will run it, in place of bash. */
  isZsh?: boolean;
  /** See `Walk.projectVariables`. */
  projectVariables?: readonly string[];
}

function frontEndOf(shell: Line["shell"], registry: Registry, isZsh?: boolean): FrontEnd {
  if (shell === "bash") return isZsh ? runZsh : runShell;
  return (registry("pwsh") as ShellProgram).frontEnd;
}

function readAs(
  shell: Line["shell"],
  command: string,
  workspace: Workspace,
  registry: Registry,
  options: LineOptions,
): Line {
  // bash drops NUL bytes, and a typed hole mark must not pass for a hole.
  const source = command.replaceAll("\0", "").replaceAll(HOLE_MARK, "\ufffd");
  const line: Line = {
    source,
    invocations: [],
    faults: [],
    shell,
    unread: [],
    holes: new Holes(),
    written: new Map(),
    made: new Set(),
    backticks: [],
  };
  const walk: Walk = {
    line,
    workspace,
    registry,
    projectVariables: options.projectVariables ?? [],
    budget: EXPANSION_BUDGET + source.length * BUDGET_PER_CHARACTER,
    taskBudget: TASK_BUDGET,
    waitingReaders: [],
    active: new Set(),
    entered: new Set(),
    aliases: new Map(),
    runScript,
    runFunction,
  };
  const terminal = newStream("terminal");
  const context: Context = {
    walk,
    scope: new Scope([workspace.disk.isFolder(workspace.cwd) ? workspace.cwd : undefined]),
    source,
    stdin: { kind: options.stdinClosed ? "closed" : "inherited" },
    stdout: terminal,
    terminal,
    place: "here",
    via: undefined,
    absent: [],
    script: undefined,
    task: undefined,
    translated: false,
    loop: undefined,
    background: false,
    strict: shell === "bash" && !options.foreign,
    depth: -1,
  };
  frontEndOf(shell, registry, options.isZsh)(source, context);
  return line;
}

/** Finds every program that `command` runs from the workspace's current folder. Runs nothing. */
export function readLine(
  command: string,
  workspace: Workspace,
  registry: Registry,
  options: LineOptions = {},
): Line {
  const read = (shell: Line["shell"]): Line => readAs(shell, command, workspace, registry, options);
  if (options.powershell) return read("powershell");
  const asBash = read("bash");
  if (!looksLikePowerShell(asBash)) return asBash;
  const asPowerShell = read("powershell");
  const isUnread = asPowerShell.unread.some(({ source }) => source === asBash.source);
  // What neither shell can parse is refused, unless it opens as only PowerShell does.
  return isUnread && !opensWithCmdlet(asBash) ? asBash : asPowerShell;
}
