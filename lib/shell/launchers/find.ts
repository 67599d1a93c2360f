import type { Reading } from "../context.ts";
import type { Invocation } from "../invocation.ts";
import type { Word } from "../word.ts";
import type { Launch } from "./launcher.ts";
import { filled, foundBy } from "./xargs.ts";

export const FIND_RUNS = /^-(exec|ok)(dir)?$/;

/** The index of the `;` or `+` that ends the command which starts at `start`. */
export function commandEnd(args: readonly Word[], start: number): number {
  for (let index = start; index < args.length; index++) {
    const { text } = args[index]!;
    if (text === ";" || (text === "+" && args[index - 1]?.text === "{}")) return index;
  }
  return args.length;
}

export function findLaunches(invocation: Invocation, reading: Reading): Launch[] {
  const { args } = invocation;
  const launches: Launch[] = [];
  for (let index = 0; index < args.length; index++) {
    if (!FIND_RUNS.test(args[index]!.text)) continue;
    const end = commandEnd(args, index + 1);
    const argv = filled(args.slice(index + 1, end), "{}", foundBy(invocation, reading), reading);
    launches.push({ argv, aside: true });
    index = end;
  }
  return launches;
}
