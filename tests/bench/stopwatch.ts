import { quote } from "../../lib/shell/quote.ts";
import type { Sandbox } from "../support/sandbox.ts";

/** One thing to time: its command in each round, and where that runs. */
export interface Entrant {
  box: Sandbox;
  argv(round: number): string[];
  stdin?(round: number): string;
  /** The exit codes that mean it did its job. */
  codes?: number[];
}

export function percentile(samples: readonly number[], share: number) {
  return samples.toSorted((a, b) =>
    a - b
  )[Math.min(samples.length - 1, Math.floor(samples.length * share))];
}

export const median = (samples: readonly number[]) => percentile(samples, 0.5);

const WARM_UP_ROUNDS = 3;

/**
 * Each entrant's wall times in milliseconds, taken in turns so that a busy moment hits all alike.
 * bash does the starting: its fork costs far less than Deno's, which would flatter every ratio.
 */
export async function race<Name extends string>(entrants: Record<Name, Entrant>, rounds: number) {
  const entries = Object.entries<Entrant>(entrants);
  const { box: host } = entries[0][1];
  const lines = Array.from(
    { length: WARM_UP_ROUNDS + rounds },
    (_, round) =>
      entries.map(([, { box, argv, stdin }], index) => {
        const input = `${host.top}/input-${round}-${index}`;
        Deno.writeTextFileSync(input, stdin?.(round) ?? "");
        return `cd ${quote([box.repo])}; HOME=${quote([box.home])}; t=$EPOCHREALTIME
        ${quote(argv(round))} <${
          quote([input])
        } >/dev/null 2>&1; echo "${index} $? $t $EPOCHREALTIME"`;
      }),
  );
  Deno.writeTextFileSync(`${host.top}/race.sh`, lines.flat().join("\n"));
  const { stdout } = await host.run("bash", [`${host.top}/race.sh`], {
    env: { DENO_DIR: `${host.top}/deno`, DENO_NO_UPDATE_CHECK: "1" },
  });

  const times = entries.map((): number[] => []);
  for (const line of stdout.trim().split("\n").slice(WARM_UP_ROUNDS * entries.length)) {
    const [index, code, start, end] = line.split(" ").map(Number);
    const [name, { codes = [0] }] = entries[index];
    if (!codes.includes(code) || !end) {
      throw new Error(`${name} exited with ${code}, or bash is older than 5`);
    }
    times[index].push((end - start) * 1000);
  }
  return Object.fromEntries(entries.map(([name], index) => [name, times[index]])) as Record<
    Name,
    number[]
  >;
}

/** Peak resident memory in MB, by GNU time. */
export async function peakMemory({ box, argv, stdin }: Entrant) {
  const env = { DENO_DIR: `${box.top}/deno`, DENO_NO_UPDATE_CHECK: "1" };
  const { stderr } = await box.run("/usr/bin/time", ["-f", "%M", ...argv(0)], {
    stdin: stdin?.(0),
    env,
  });
  return Number(stderr.trim().split("\n").at(-1)) / 1024;
}
