// A database on this machine that is plainly for tests is there to be wiped.
import { exported } from "../shell/invocation.ts";
import { pathOf, type Sources } from "../shell/output.ts";
import type { Run } from "../shell/program.ts";
import { literal } from "../shell/word.ts";
import { hostOf, isLocalHost, runsLocally } from "./machines.ts";

/** How a program is told which database to work on. */
export interface DatabaseChoice<Name extends string = string> {
  /** The option that gives its name or its URL. */
  readonly option?: Name;
  /** The operand that gives it otherwise. */
  readonly operand?: number;
  /** The variable that gives it when the arguments do not. */
  readonly variable?: string;
  /** What gives it is the path of a file. */
  readonly isFile?: boolean;
  readonly hostOption?: Name;
  readonly hostVariable?: string;
  /** For a framework: what picks the environment, whose settings name the database. */
  readonly environment?: {
    readonly option?: Name;
    readonly variable?: string;
    /** Without this file, the test environment uses the ordinary database. */
    readonly file?: string;
  };
}

/** What the line says about the database that a run works on. */
export interface Database {
  /** Nothing on the line points at another machine. */
  readonly isLocal: boolean;
  /** It is local, and its name or its environment is that of a test. */
  readonly isForTests: boolean;
}

export function isTestName(name: string): boolean {
  return /(^|[_.-])test(s|ing|db)?\d*($|[_.-])/i.test(name) && !/prod/i.test(name);
}

/** A variable that is set before the command, or among its operands as rake allows. */
function setting({ invocation, options }: Run, name: string | undefined): string | undefined {
  if (name === undefined) return undefined;
  const operand = options.operands.findLast(({ text }) => text.startsWith(`${name}=`));
  return operand?.text.slice(name.length + 1) ?? exported(invocation, name)?.value;
}

function isInTestEnvironment(choice: DatabaseChoice, run: Run, { workspace }: Sources): boolean {
  const { option, variable, file } = choice.environment ?? {};
  const name = run.options.value(option)?.text ?? setting(run, variable);
  if (name !== "test" && name !== "testing") return false;
  if (file === undefined) return true;
  const path = pathOf(literal(file), run.invocation.cwd ?? workspace.cwd);
  return path !== undefined && workspace.disk.exists(path);
}

function namesHost({ isFile }: DatabaseChoice, address: string | undefined): address is string {
  if (address === undefined || isFile || /^(file|sqlite\d?):/.test(address)) return false;
  // MongoDB's shell takes `host/name` with no scheme.
  return address.includes("/");
}

export function databaseOf(choice: DatabaseChoice, run: Run, sources: Sources): Database {
  const { invocation, options } = run;
  const given = options.value(choice.option) ?? options.operands[choice.operand ?? Infinity];
  const address = given?.text ?? setting(run, choice.variable);
  const hosts = [
    options.value(choice.hostOption)?.text ?? setting(run, choice.hostVariable),
    namesHost(choice, address) ? hostOf(address) : undefined,
    /\bhost(?:addr)?=([^\s&]+)/.exec(address ?? "")?.[1],
  ];
  const isLocal = runsLocally(invocation) && given?.known !== false &&
    hosts.every((host) => isLocalHost(host ?? ""));
  const name = address?.replace(/\?[^]*/, "").split(/[/:]/).at(-1);
  const isForTests = name === undefined
    ? isInTestEnvironment(choice, run, sources)
    : isTestName(name);
  return { isLocal, isForTests: isLocal && isForTests };
}
