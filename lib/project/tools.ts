import { tableOf } from "../base/text.ts";
import type { Invocation } from "../shell/invocation.ts";
import { textsOf } from "../shell/word.ts";

export type Job = "test" | "build" | "lint" | "types" | "format";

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

const JOBS: Record<string, Job> = {
  "go:test cargo:test cargo:nextest deno:test bun:test playwright:test pytest vitest jest mocha ava rspec phpunit":
    "test",
  "go:build cargo:build tsc vite:build next:build astro:build webpack rollup tsup": "build",
  "go:vet golangci-lint:run staticcheck cargo:clippy deno:lint eslint oxlint stylelint biome:check biome:lint next:lint ruff:check flake8 pylint rubocop":
    "lint",
  "cargo:check deno:check mypy pyright basedpyright ty:check vue-tsc svelte-check": "types",
  "go:fmt gofmt gofumpt goimports golangci-lint:fmt cargo:fmt deno:fmt prettier biome:format dprint:fmt ruff:format black isort":
    "format",
};

const jobOf = tableOf(() => JOBS);

const manifestsOf = tableOf(() => ({
  cargo: ["Cargo.toml"],
  "jest vitest tsc vue-tsc": ["package.json", "project.json"],
}));

/** Programs that are another's front end. */
const STANDS_FOR = new Map([["gotestsum", "go:test"], ["py.test", "pytest"]]);

/** Every program that `toolUseOf` may recognise, space-separated. */
export function toolPrograms(): string {
  return [...Object.keys(JOBS), ...STANDS_FOR.keys()].join(" ").replace(/:\w+/g, "");
}

const EVERYTHING = /^(\.?|\.\.\.|--|--all|--workspace|--?run|run|src|tests?)$/;

/** Options that change only what is printed, how fast it runs, or whether it stops early. */
const COSMETIC =
  /^(-[vqxA]+|--(verbose|quiet|silent|(no-)?colou?r|pretty|tb|reporter|no-header|cache|allow-all|disable-warnings|passWithNoTests)(=.*)?|-count=1|--watch(All)?=false)$/;

/** One file, or one test by name. */
const ONE_THING = /^[^-].*(\.[a-z]\w{0,4}$|::)|^-(run|k|t|-test|-testNamePattern|-grep)(=|$)/;

export function toolUseOf({ program, args }: Invocation): ToolUse | undefined {
  // `cargo +nightly fmt` names a toolchain first.
  const texts = textsOf(args).filter((text) => !text.startsWith("+"));
  const alone = STANDS_FOR.get(program) ?? program;
  const tool = jobOf(alone) ? alone : `${program}:${texts.shift()}`;
  const job = jobOf(tool);
  if (!job) return undefined;
  const asks = texts.filter((text) => !COSMETIC.test(text))
    .map((text) => text.replace(/^\.\/|\/$/g, ""))
    .filter((text) => !EVERYTHING.test(text) || text === "-run");
  return {
    tool: tool.replace(":", " "),
    job: asks.includes("--noEmit") ? "types" : job,
    manifests: manifestsOf(program) ?? [],
    asks,
  };
}

/** Whether a run is plainly too narrow for any task, which spares reading them. */
export function isNarrow({ asks }: ToolUse): boolean {
  return asks.some((text) => ONE_THING.test(text));
}
