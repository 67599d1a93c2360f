import { isBeneath } from "../base/paths.ts";
import type { Input } from "../shell/invocation.ts";
import { inputNamed, pathOf, type Sources, textOf } from "../shell/output.ts";
import type { Run } from "../shell/program.ts";
import { elided, textsOf } from "../shell/word.ts";
import type { Destroy } from "./effect.ts";
import { factsOf } from "./facts.ts";
import { type Database, databaseOf, isTestName } from "./test_databases.ts";
import { substitutionsIn } from "./upstream.ts";

/** A database's command-line client. It also runs whatever comes in on stdin. */
export interface DatabaseClient<Name extends string = string> {
  /** The destructive parts of some code. */
  readonly inspect: (code: string) => string[];
  /** The options that hold code. */
  readonly code?: readonly Name[];
  /** The options that name a file of code. */
  readonly files?: readonly Name[];
  /** The operands from this one on are code too. */
  readonly codeFrom?: number;
  /** The operands that match this name files of code. */
  readonly scripts?: RegExp;
  /** The first operand is the database's own file. */
  readonly embedded?: boolean;
}

function isThrowaway(
  { options, invocation: { cwd, place } }: Run,
  { workspace }: Sources,
): boolean {
  const [file] = options.operands;
  if (!file || file.text === ":memory:" || place === "throwaway") return true;
  const path = place === "here" ? pathOf(file, cwd) : undefined;
  if (path === undefined) return false;
  const real = workspace.disk.real(path);
  const isOurs = isBeneath(real, workspace.root) || isBeneath(real, workspace.home);
  return !isOurs && workspace.tempFolders.some((folder) => isBeneath(real, folder));
}

function codesOf(client: DatabaseClient, { invocation, options }: Run, sources: Sources): string[] {
  const { code = [], files = [], codeFrom = Infinity, scripts, embedded } = client;
  const given = code.flatMap((name) => options.values(name));
  const named = [
    ...files.flatMap((name) => options.values(name)),
    ...options.operands.filter(({ text }) => scripts?.test(text)),
  ];
  const inputs: Input[] = [
    invocation.stdin,
    ...named.map((file) => inputNamed(file, invocation)),
    ...substitutionsIn([...given, ...options.operands]),
  ];
  return [
    ...textsOf(given),
    textsOf(options.operands.slice(codeFrom)).join(embedded ? ";" : " "),
    ...inputs.map((input) => textOf(input, sources) ?? ""),
  ];
}

const UNKNOWN_DATABASE: Database = { isLocal: false, isForTests: false };
const DROPPED_DATABASE = /^drop database (?:if exists )?["`]?([\w-]+)/i;
const SWITCHES_DATABASE = /\\c(onnect)?\s|\buse[\s(]|\battach\s|getSiblingDB/i;
/** A name with a database before it, as in MySQL's `shop.orders`. */
const QUALIFIED_NAME = /^(drop|truncate|delete|update|alter) .*(?<!public)\./i;

/** Whether a destructive part of the code only touches a database for tests. */
function isOnTestData(part: string, { isLocal, isForTests }: Database): boolean {
  const dropped = DROPPED_DATABASE.exec(part)?.[1];
  if (dropped !== undefined) return isLocal && isTestName(dropped);
  return isForTests && !QUALIFIED_NAME.test(part);
}

/** What the code given to a database client would destroy. */
export function queryDestruction(client: DatabaseClient, run: Run, sources: Sources): Destroy[] {
  if (client.embedded && isThrowaway(run, sources)) return [];
  const choice = factsOf(run.invocation).database;
  const database = choice ? databaseOf(choice, run, sources) : UNKNOWN_DATABASE;
  const codes = codesOf(client, run, sources);
  const isForTests = database.isForTests && !codes.some((code) => SWITCHES_DATABASE.test(code));
  for (const code of codes) {
    const compact = elided(code).replace(/\s{2,}/g, (gap) => gap.includes("\n") ? "\n" : " ");
    const found = client.inspect(compact)
      .find((part) => !isOnTestData(part, { ...database, isForTests }));
    if (!found) continue;
    const what = `run \`${found.slice(0, 100)}\` on a database`;
    return [{ kind: "destroy", by: run.invocation, what }];
  }
  return [];
}
