import { isBeneath } from "../base/paths.ts";
import type { Input } from "../shell/invocation.ts";
import { inputNamed, pathOf, type Sources, textOf } from "../shell/output.ts";
import type { Run } from "../shell/program.ts";
import { elided, textsOf } from "../shell/word.ts";
import type { Destroy } from "./effect.ts";

/** A database's command-line client. It also runs whatever comes in on stdin. */
export interface DatabaseClient<Name extends string = string> {
  /** The destructive part of some code, if it has one. */
  readonly inspect: (code: string) => string | undefined;
  /** The options that hold code. */
  readonly code?: readonly Name[];
  /** The options that name a file of code. */
  readonly files?: readonly Name[];
  /** The operands from this one on are code too. */
  readonly codeFrom?: number;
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
  const { code = [], files = [], codeFrom = Infinity, embedded } = client;
  const given = code.flatMap((name) => options.values(name));
  const inputs: Input[] = [
    invocation.stdin,
    ...files.flatMap((name) => options.values(name)).map((file) => inputNamed(file, invocation)),
    ...[...given, ...options.operands].flatMap(({ origins }) => origins)
      .flatMap((origin) => origin.kind === "output" ? [origin.input] : []),
  ];
  return [
    ...textsOf(given),
    textsOf(options.operands.slice(codeFrom)).join(embedded ? ";" : " "),
    ...inputs.map((input) => textOf(input, sources) ?? ""),
  ];
}

/** What the code given to a database client would destroy. */
export function queryDestruction(client: DatabaseClient, run: Run, sources: Sources): Destroy[] {
  if (client.embedded && isThrowaway(run, sources)) return [];
  for (const code of codesOf(client, run, sources)) {
    const compact = elided(code).replace(/\s{2,}/g, (gap) => gap.includes("\n") ? "\n" : " ");
    const found = client.inspect(compact);
    if (!found) continue;
    const what = `run \`${found.slice(0, 100)}\` on a database`;
    return [{ kind: "destroy", by: run.invocation, what }];
  }
  return [];
}
