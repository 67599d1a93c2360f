import { oneOf } from "../base/text.ts";
import { declarationOf, type Job, programOf } from "../programs/declaration.ts";
import type { Invocation } from "../shell/invocation.ts";
import { runOf } from "../shell/run.ts";
import { textsOf } from "../shell/word.ts";

/** One run of a build, test, lint or format tool. */
export interface ToolUse {
  /** Such as `go test`. */
  readonly tool: string;
  readonly job: Job;
  /** The files that mark the project which it works on. With none, that is the folder it runs in. */
  readonly manifests: readonly string[];
  /** The arguments that change what it does, less those that mean "everything". */
  readonly asks: readonly string[];
}

const EVERYTHING = /^(\.?|\.\.\.|--|--all|--workspace|--?run|run|src|tests?)$/;

/** Options that change only what is printed, how fast it runs, or whether it stops early. */
const isCosmeticOption = oneOf(`--verbose --quiet --silent --color --colour --no-color --no-colour
  --pretty --tb --reporter --no-header --cache --allow-all --disable-warnings --passWithNoTests`);

function isCosmetic(text: string): boolean {
  return /^(-[vqxA]+|-count=1|--watch(All)?=false)$/.test(text) ||
    isCosmeticOption(text.split("=")[0]!);
}

/** One file, or one test by name. */
const ONE_THING = /^[^-].*(\.[a-z]\w{0,4}$|::)|^-(run|k|t|-test|-testNamePattern|-grep)(=|$)/;

export function toolUseOf(invocation: Invocation): ToolUse | undefined {
  const { job, standsFor } = declarationOf(invocation);
  if (!job) return undefined;
  const { subcommand, args } = runOf(invocation);
  const asks = textsOf(args).filter((text) => !isCosmetic(text))
    .map((text) => text.replace(/^\.\/|\/$/g, ""))
    .filter((text) => !EVERYTHING.test(text) || text === "-run");
  return {
    tool: standsFor ?? `${invocation.program} ${subcommand}`.trimEnd(),
    job: asks.includes("--noEmit") ? "types" : job,
    manifests: programOf(invocation).manifests ?? [],
    asks,
  };
}

/** Whether a run is plainly too narrow for any task, which spares reading them. */
export function isNarrow({ asks }: ToolUse): boolean {
  return asks.some((text) => ONE_THING.test(text));
}
