import { oneOf } from "../../base/text.ts";
import type { Reading } from "../context.ts";
import type { Invocation, Place } from "../invocation.ts";
import { Options } from "../options.ts";
import { quote } from "../quote.ts";
import { literal, textsOf, type Word } from "../word.ts";
import type { Launch } from "./launcher.ts";
import { type Wrapper, wrapperOf } from "./wrapper_table.ts";

/** Tools that are not the names of scripts or of a package manager's own commands. */
const isInstalledTool = oneOf(
  `prisma drizzle-kit knex sequelize sequelize-cli typeorm mikro-orm supabase
  cdk cdktf serverless sls sst wrangler firebase vercel rimraf del-cli shx dotenv cross-env tsc eslint
  prettier biome vitest jest mocha playwright turbo nx npm pnpm yarn`,
);

/** How many operands a wrapper with no command of its own may have before its options. */
const MAX_SKIPPED = 16;

function assignmentOf({ text }: Word): [string, string | undefined] {
  const equals = text.indexOf("=");
  return equals < 0 ? [text, undefined] : [text.slice(0, equals), text.slice(equals + 1)];
}

/** The wrapper's own options, which may come in several runs, and the words that follow. */
function split(
  args: readonly Word[],
  wrapper: Wrapper,
  exact: boolean,
): { runs: Options[]; rest: Word[] } {
  const { options: spec = "", startsAfter } = wrapper;
  if (startsAfter) {
    const found = args.findIndex(({ text }) => startsAfter.test(text));
    const at = found < 0 ? args.length : found;
    return { runs: [new Options(args.slice(0, at), spec, { exact })], rest: args.slice(at + 1) };
  }
  const style = { leading: true, exact };
  const runs = [new Options(args, spec, style)];
  let rest = runs[0]!.operands;
  // A lone dash asks `su` for a login and `env` for an empty environment.
  if (rest[0]?.text === "-") runs.push(new Options(rest.slice(1), spec, style));
  rest = runs.at(-1)!.operands;
  const skips = runs[0]!.has("user") && wrapper.opensShell && !wrapper.joins
    ? 0
    : wrapper.skips ?? 0;
  for (let skipped = 0; skipped < Math.min(skips, MAX_SKIPPED) && rest.length > 0; skipped++) {
    rest = rest.slice(1);
    if (!wrapper.optionsAgain) continue;
    runs.push(new Options(rest, spec, style));
    rest = runs.at(-1)!.operands;
  }
  return { runs, rest };
}

function unwrap(
  args: readonly Word[],
  wrapper: Wrapper,
  outer: Options[],
  reading: Reading,
): Launch[] {
  // The classic wrappers take abbreviations; those with subcommands or packages do not.
  const exact = outer.length > 0 || Boolean(wrapper.subcommands ?? wrapper.packaged);
  const { runs: own, rest } = split(args, wrapper, exact);
  const runs = [...outer, ...own];
  const values = (name: string): Word[] => runs.flatMap((options) => options.values(name));
  const has = (name: string): boolean => runs.some((options) => options.has(name));
  if (has("quit") || has("help") || has("version")) return [];

  if (wrapper.subcommands) {
    const name = rest[0]?.text ?? "";
    const row = Object.entries(wrapper.subcommands).find(([names]) =>
      names.split(" ").includes(name)
    );
    if (row) return unwrap(rest.slice(1), row[1], runs, reading);
    if (!wrapper.runsTools || !isInstalledTool(name)) {
      // What stands where the subcommand should may be the value of an option that is not listed.
      const options = `${wrapper.options ?? ""} *=`;
      const mayBeValue = args[0]?.text.startsWith("-") && !wrapper.options?.endsWith("*=");
      return mayBeValue ? unwrap(args, { ...wrapper, options }, outer, reading) : [];
    }
  }

  const env: NonNullable<Launch["env"]> = has("clearenv") ? [["*", undefined]] : [];
  for (const setting of [...values("unset"), ...values("setenv")]) env.push(assignmentOf(setting));
  const commandStart = wrapper.assigns ? rest.findIndex(({ text }) => !/^[\w.]+=/.test(text)) : 0;
  const argv = commandStart < 0 ? [] : rest.slice(commandStart);
  for (const setting of rest.slice(0, Math.max(commandStart, 0))) env.push(assignmentOf(setting));

  const place: Place | undefined = wrapper.place === "container"
    ? has("mount") ? "remote" : "throwaway"
    : wrapper.place;
  const surroundings = { env, place, folder: values("chdir").at(-1) };
  const script = values("script").at(-1);
  if (script) {
    const appended = wrapper.assigns ? ` ${quote(textsOf(argv))}` : "";
    return [{ ...surroundings, script: script.text + appended, foreign: true }];
  }
  argv.unshift(...values("entrypoint"));
  if (argv.length === 0) {
    return wrapper.opensShell || has("shell") ? [{ ...surroundings, argv: [literal("sh")] }] : [];
  }
  if (has("join") || (wrapper.joins && !has("verbatim"))) {
    return [{ ...surroundings, script: textsOf(argv).join(" "), foreign: true }];
  }
  if (wrapper.packaged) {
    argv[0] = reading.line.holes.word(argv[0]!.text.replace(/(?<=.)(@|==)[^/]*$/, ""));
  }
  return [{ ...surroundings, argv }];
}

/** The command behind a program from the wrapper table. */
export function wrapperLaunches({ program, args }: Invocation, reading: Reading): Launch[] {
  const wrapper = wrapperOf(program);
  return wrapper ? unwrap(args, wrapper, [], reading) : [];
}
