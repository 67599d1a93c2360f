import { quote } from "../../lib/shell/quote.ts";
import { Random } from "../support/random.ts";
import type { Sandbox } from "../support/sandbox.ts";

/** One thing to time: its command in each round, and where that runs. */
export interface Entrant {
  box: Sandbox;
  argv(round: number): string[];
  stdin?(round: number): string;
  /** Shell text to run first, which is not timed. */
  before?(round: number): string;
  /** The exit codes that mean it did its job. */
  codes?: number[];
}

export function percentile(samples: readonly number[], share: number) {
  return samples.toSorted((a, b) =>
    a - b
  )[Math.min(samples.length - 1, Math.floor(samples.length * share))];
}

export const median = (samples: readonly number[]) => percentile(samples, 0.5);

export const mean = (samples: readonly number[]) =>
  samples.reduce((sum, sample) => sum + sample, 0) / samples.length;

const WARM_UP_ROUNDS = 3;

/** Milliseconds for each round. bash gives CPU time only to the millisecond, so take its mean. */
export interface Times {
  wall: number[];
  cpu: number[];
}

/** Runs an entrant once, and prints its index, exit code, start, end, user and system time. */
function timedCall({ box, argv, before }: Entrant, index: number, round: number, input: string) {
  return `cd ${quote([box.repo])}; HOME=${quote([box.home])}
    { ${before?.(round) ?? ":"}
    } >/dev/null 2>&1; start=$EPOCHREALTIME
    { time {
      ${quote(argv(round))} <${quote([input])} >/dev/null 2>&1
      echo -n "${index} $? $start $EPOCHREALTIME "
    }; } 2>&1`;
}

/**
 * Each entrant's times, taken in turns and in changing order so that a busy moment hits all alike.
 * bash does the starting: its fork costs far less than Deno's, which would flatter every ratio.
 */
export async function race<Name extends string>(entrants: Record<Name, Entrant>, rounds: number) {
  const entries = Object.entries<Entrant>(entrants);
  const { box: host } = entries[0][1];
  const random = new Random();
  const script = ["TIMEFORMAT='%3U %3S'"];
  for (let round = 0; round < WARM_UP_ROUNDS + rounds; round++) {
    for (const [index, [, entrant]] of random.shuffled([...entries.entries()])) {
      const input = `${host.top}/input-${round}-${index}`;
      Deno.writeTextFileSync(input, entrant.stdin?.(round) ?? "");
      script.push(timedCall(entrant, index, round, input));
    }
  }
  Deno.writeTextFileSync(`${host.top}/race.sh`, script.join("\n"));
  const { stdout } = await host.run("bash", [`${host.top}/race.sh`], {
    env: { DENO_DIR: `${host.top}/deno`, DENO_NO_UPDATE_CHECK: "1" },
  });

  const times = Object.fromEntries(
    entries.map(([name]): [string, Times] => [name, { wall: [], cpu: [] }]),
  );
  for (const line of stdout.trim().split("\n").slice(WARM_UP_ROUNDS * entries.length)) {
    const [index, code, start, end, user, system] = line.split(" ").map(Number);
    const [name, { codes = [0] }] = entries[index];
    if (!codes.includes(code) || !end) {
      throw new Error(`${name} exited with ${code}, or bash is older than 5`);
    }
    times[name].wall.push((end - start) * 1000);
    times[name].cpu.push((user + system) * 1000);
  }
  return times as Record<Name, Times>;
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
