// Compares the cold call with another build's.
// Usage: make bench CORPUS=commands.jsonl BASELINE=../old/dist/magus.js
import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { BINARY, PROJECT } from "../support/sandbox.ts";
import { corpusPath, denoRun, HOOK, hooked, ROUNDS } from "./calls.ts";
import { repository } from "./repositories.ts";
import { mean, median, race } from "./stopwatch.ts";
import { heading, ratio } from "./table.ts";

const baseline = resolve(Deno.args[1]);
const baselineBinary = `${dirname(baseline)}/magus`;

// In one repository, the two builds would keep replacing each other's caches.
const size = { files: 1000, leases: 0, tasks: 20 };
using ours = await repository(size);
using theirs = await repository(size);

async function compare(what: string, current: string[], earlier: string[]) {
  const { now, before } = await race({
    now: hooked(ours, ...current, ...HOOK),
    before: hooked(theirs, ...earlier, ...HOOK),
  }, ROUNDS);
  ratio(`${what}, mean CPU time`, mean(now.cpu), mean(before.cpu), "at most 1x");
  ratio(`${what}, median wall time`, median(now.wall), median(before.wall), "at most 1x");
}

heading("Cold hook against the baseline's", "Measured", "Result", "Target");
await compare("Bundle on Deno 2.9", denoRun(`${PROJECT}/dist/magus.js`), denoRun(baseline));
if (existsSync(baselineBinary)) await compare("Binary", [BINARY], [baselineBinary]);

const replaying = (box: typeof ours, bundle: string) => ({
  box,
  argv: () => [...denoRun(bundle), "replay", corpusPath, "-o", "json"],
  codes: [0, 1, 2],
});
const { now, before } = await race({
  now: replaying(ours, `${PROJECT}/dist/magus.js`),
  before: replaying(theirs, baseline),
}, 3);
ratio("`magus replay` on Deno 2.9", median(now.wall), median(before.wall), "at most 1x");
