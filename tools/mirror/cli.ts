import minimist from "minimist";

interface ParseOptions {
  boolean?: string[];
  string?: string[];
  alias?: Record<string, string>;
  unknown?: (arg: string) => unknown;
  collect?: string[];
}

type Args = { _: (string | number)[] } & Record<string, unknown>;

/** minimist collects every repeated flag; `@std/cli` keeps the last unless told to collect. */
export function parseArgs(args: string[], options: ParseOptions): Args {
  const parsed: Args = minimist(args, options);
  for (const name of options.string ?? []) {
    if (name === "_") continue;
    const values = [parsed[name] ?? []].flat();
    parsed[name] = options.collect?.includes(name) ? values : values.at(-1);
  }
  return parsed;
}
