// What snapshots add to a call. `magus shell` saves only for a call that names its session, so the
// same call without one is the base. Alone: deno run -A tests/bench/snapshots.ts
import { BINARY, Sandbox } from "../support/sandbox.ts";
import { numbered, repository } from "./repositories.ts";
import { type Entrant, median, peakMemory, race } from "./stopwatch.ts";
import { excess, heading, row } from "./table.ts";

const DIRTY_FILES = 20;
const EDITED = "src/area0/file0.ts";
/** A program that magus does not know, so that its writes are unknown. It is never run. */
const UNKNOWN = "frobnicate";
const STATUS = "git --no-optional-locks status --porcelain=v2 -z -uall --ignored=matching";

const asked = (box: Sandbox, ...args: string[]): Entrant => ({
  box,
  argv: () => [BINARY, "shell", ...args],
});

const hooked = (box: Sandbox, session: string, ...args: string[]) =>
  asked(box, "--session", session, ...args);

const dirtying = (round: number) =>
  numbered(DIRTY_FILES, (index) => `echo ${round} ${index} > src/area1/file${index}.ts`).join("\n");

async function smallCalls(box: Sandbox, rounds: number) {
  const edit = (round: number) => `echo ${round} >> ${EDITED}`;
  const times = await race({
    read: asked(box, "ls"),
    hookedRead: hooked(box, "read", "ls"),
    readAfterEdit: {
      ...hooked(box, "both", "ls"),
      before: (round) => `magus shell --session both --path ${EDITED}; ${edit(round)}`,
    },
    edit: asked(box, "--path", EDITED),
    hookedEdit: { ...hooked(box, "edit", "--path", EDITED), before: edit },
  }, rounds);
  const over = (what: string, cost: keyof typeof times, base: typeof cost, target: string) =>
    excess(what, median(times[cost].wall), median(times[base].wall), target);
  over("A call that only reads", "hookedRead", "read", "under 1 ms");
  over("The first such call after an edit", "readAfterEdit", "read", "under 1 ms");
  over("An edit tool, right after another", "hookedEdit", "edit", "3 ms");
}

async function unknownWrites(box: Sandbox, files: string, rounds: number) {
  const times = await race({
    base: asked(box, UNKNOWN),
    status: { box, argv: () => STATUS.split(" ") },
    saving: { ...hooked(box, "unknown", UNKNOWN), before: dirtying },
  }, rounds);
  excess(
    `Unknown writes, ${DIRTY_FILES} newly edited files among ${files}, less one \`git status\``,
    median(times.saving.wall),
    median(times.base.wall) + median(times.status.wall),
    "15 ms",
  );
}

async function unchanged(box: Sandbox) {
  const objects = async () => {
    await box.magus(["shell", "--session", "same", UNKNOWN]);
    return Number(await box.sh("find ~/.local/state/magus/*/objects -type f | wc -l"));
  };
  const before = await objects();
  const added = await objects() - before;
  row("The same, with nothing changed", `${before} objects before`, `${added} more`, "none");
}

async function manyUntracked(what: string, fill: string) {
  using box = await Sandbox.withCommit();
  await box.sh(`mkdir heap; cd heap; ${fill}`);
  const start = performance.now();
  const memory = await peakMemory(hooked(box, "heap", UNKNOWN));
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  const stored = (await box.sh("du -sm ~/.local/state/magus | cut -f1")).trim();
  row(what, `${stored} MB stored in ${seconds} s`, `${memory.toFixed(0)} MB`, "under 200 MB");
}

/** `usual` has 10,000 files and `large` 100,000. */
export async function snapshotCosts(usual: Sandbox, large: Sandbox | undefined, rounds: number) {
  heading("What snapshots add to", "Measured", "Result", "Target");
  await smallCalls(usual, rounds);
  await unknownWrites(usual, "10,000", Math.ceil(rounds / 4));
  if (large) await unknownWrites(large, "100,000", Math.ceil(rounds / 10));
  await unchanged(usual);
  await manyUntracked("50,000 untracked files, peak memory", "seq 50000 | split -l 1 -a 4");
  await manyUntracked(
    "6 GB of untracked files, peak memory",
    "for n in $(seq 200); do echo $n > $n; truncate -s 30M $n; done",
  );
}

if (import.meta.main) {
  using usual = await repository({ files: 10_000, leases: 0, tasks: 0 });
  await snapshotCosts(usual, undefined, Number(Deno.env.get("ROUNDS") ?? 200));
}
