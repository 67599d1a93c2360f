// Usage: make bench CORPUS=commands.jsonl, a file with one {"command": "..."} a line.
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { install } from "../real_hosts/rig/install.ts";
import { codex } from "../real_hosts/rig/mod.ts";
import { Resident } from "../support/resident.ts";
import { BINARY, PROJECT, type Sandbox } from "../support/sandbox.ts";
import {
  commands,
  corpusPath,
  denoRun,
  event,
  given,
  HOOK,
  hooked,
  plain,
  ROUNDS,
  shellEvent,
} from "./calls.ts";
import { featureTimes } from "./features.ts";
import { repository } from "./repositories.ts";
import { snapshotCosts } from "./snapshots.ts";
import { type Entrant, median, peakMemory, percentile, race } from "./stopwatch.ts";
import { excess, heading, ms, ratio, row } from "./table.ts";

const RESIDENT_CALLS = 3000;

const safetyNet = await install({
  name: "cc-safety-net",
  npm: { name: "cc-safety-net", version: "2.4.5", bin: "cc-safety-net" },
});
// The launcher on npm's path is a Node script; the peer to beat is the native program behind it.
const vendor = `${dirname(await install(codex))}/../@openai/codex-linux-${
  Deno.build.arch === "x86_64" ? "x64" : "arm64"
}/vendor`;
const nativeCodex = `${vendor}/${Deno.build.arch}-unknown-linux-musl/bin/codex`;
if (!existsSync(nativeCodex)) throw new Error("The benchmark runs on Linux");

using small = await repository({ files: 1000, leases: 0, tasks: 20 });
using usual = await repository({ files: 10_000, leases: 100, tasks: 50 });
using large = await repository({ files: 100_000, leases: 1000, tasks: 500 });
small.write(
  "../default.rules",
  'prefix_rule(pattern = ["git", "reset", "--hard"], decision = "forbidden")\n',
);

const edit = (box: Sandbox) => event(box, "Edit", { file_path: "src/area0/file1.ts" });

const cold = {
  emptyBinary: hooked(small, `${PROJECT}/dist/empty`),
  binary: hooked(small, BINARY, ...HOOK),
  emptyScript: hooked(small, ...denoRun(`${PROJECT}/dist/empty.js`)),
  bundle: hooked(small, ...denoRun(`${PROJECT}/dist/magus.js`), ...HOOK),
  safetyNet: hooked(small, safetyNet, "hook", "--coding-cli"),
  execpolicy: {
    box: small,
    argv: (
      round,
    ) => [
      nativeCodex,
      "execpolicy",
      "check",
      "--rules",
      "../default.rules",
      "--",
      "bash",
      "-lc",
      commands[round % commands.length],
    ],
  },
  large: hooked(large, BINARY, ...HOOK),
  edit: given(small, edit(small)),
  gradedEdit: given(large, edit(large), "--lease", "job0"),
  passing: given(large, event(large, "Bash", { command: "ls src/area0" })),
  askingGit: given(large, event(large, "Bash", { command: "git checkout src/area0" })),
  gitStatus: plain(large, "git", "--no-optional-locks", "status", "--porcelain", "--", "src/area0"),
  wholeStatus: plain(large, "git", "--no-optional-locks", "status", "--porcelain", "--ignored"),
} satisfies Record<string, Entrant>;
const times = await race(cold, ROUNDS);

const roundTrips: number[] = [];
{
  await using server = new Resident(small, HOOK.slice(1));
  for (let call = 0; call < RESIDENT_CALLS; call++) {
    const start = performance.now();
    await server.hook(shellEvent(small, call));
    roundTrips.push(performance.now() - start);
  }
}
const { replay } = await race(
  { replay: plain(small, BINARY, "replay", corpusPath, "-o", "json") },
  5,
);

heading("What", "Measured", "Result", "Target");
for (
  const [what, ours, empty] of [["binary", "binary", "emptyBinary"], [
    "bundle on Deno 2.9",
    "bundle",
    "emptyScript",
  ]] as const
) {
  ratio(
    `Cold hook against an empty program, ${what}, median`,
    median(times[ours].wall),
    median(times[empty].wall),
    "at most 2x",
  );
  ratio(
    "The same, 99th percentile",
    percentile(times[ours].wall, 0.99),
    percentile(times[empty].wall, 0.99),
    "at most 2x",
  );
  const [used, floor] = [await peakMemory(cold[ours]), await peakMemory(cold[empty])];
  row(
    "The same, peak memory",
    `${used.toFixed(0)} MB − ${floor.toFixed(0)} MB`,
    `${(used - floor).toFixed(0)} MB`,
    "at most 15 MB",
  );
}
ratio(
  "cc-safety-net against the bundle",
  median(times.safetyNet.wall),
  median(times.bundle.wall),
  "at least 2x",
);
ratio(
  "`codex execpolicy check` against a resident round trip",
  median(times.execpolicy.wall),
  median(roundTrips),
  "at least 10x",
);
row(
  "`magus replay`",
  `${commands.length} commands in ${ms(median(replay.wall))}`,
  `${Math.round(commands.length / median(replay.wall) * 1000)} a second`,
  "",
);
ratio(
  "100,000 files and 1,000 leases against 1,000 files and none",
  median(times.large.wall),
  median(times.binary.wall),
  "at most 1.25x",
);
excess(
  "An edit graded against 1,000 leases, over one with none",
  median(times.gradedEdit.wall),
  median(times.edit.wall),
  "under 3 ms",
);
excess(
  "A discard there, over a passing call and the two `git status` that judge and save it",
  median(times.askingGit.wall),
  median(times.passing.wall) + median(times.gitStatus.wall) + median(times.wholeStatus.wall),
  "at most 10 ms",
);

console.log();
await featureTimes(usual, large);

console.log();
await snapshotCosts(usual, large, ROUNDS);
