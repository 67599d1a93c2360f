// The part of `@std/cli` that magus uses, over minimist, from which it descends.
import minimist from "minimist";

interface ParseOptions {
  boolean: string[];
  string: string[];
  collect: string[];
  alias: Record<string, string>;
  "--": true;
  /** `key` is absent for an operand. Whatever comes here is left out of the result. */
  unknown: (arg: string, key?: string) => boolean;
}

const LONG_FLAG = /^--(.[^=]*)/s;

export function parseArgs(args: string[], options: ParseOptions): Record<string, unknown> {
  const declared = new Set([
    ...options.boolean,
    ...options.string,
    ...Object.values(options.alias),
  ]);
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const known = args.slice(0, end).flatMap((arg) => {
    const key = LONG_FLAG.exec(arg)?.[1];
    if (key === undefined) return arg;
    // minimist would know `--constructor`, and read any `--no-x` as the opposite of `--x`.
    if (declared.has(key)) return /^--no-[^=]*$/.test(arg) ? `${arg}=true` : arg;
    options.unknown(arg, key);
    return [];
  });
  const parsed: Record<string, unknown> = minimist([...known, ...args.slice(end)], {
    ...options,
    unknown: (arg: string) => options.unknown(arg, /^-(.)/s.exec(arg)?.[1]),
  });
  // minimist collects every repeated flag; `@std/cli` keeps the last unless told to collect.
  for (const name of options.string) {
    const values = [parsed[name] ?? []].flat();
    parsed[name] = options.collect.includes(name) ? values : values.at(-1);
  }
  return parsed;
}
