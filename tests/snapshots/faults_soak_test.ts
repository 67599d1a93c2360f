import assert from "node:assert/strict";
import { DEFAULT_CAPS, MIB } from "../../lib/snapshots/caps.ts";
import { isSound } from "../../lib/snapshots/contents.ts";
import { History } from "../../lib/snapshots/snapshot.ts";
import { Random, rounds } from "../support/random.ts";
import { BINARY, Sandbox } from "../support/sandbox.ts";
import { Agent, tree } from "./agent.ts";
import { buildHook, canMount, killWhen } from "./processes.ts";

const PATIENT = JSON.stringify({ callMs: 600_000 });

function fill(box: Sandbox, count: number, version: unknown) {
  for (let n = 0; n < count; n++) box.write(`d/${n % 50}/${n}`, `${version} ${n}\n`.repeat(20));
}

async function assertStoreIsSound({ store }: Agent) {
  const history = new History(store);
  const contents = new Set<string>();
  for (const snapshot of history.newestFirst()) {
    for (const { content } of snapshot.entries()) contents.add(content ?? "");
  }
  for (const content of contents) assert.ok(await isSound(store, content));
  assert.deepEqual(history.damaged(), []);
}

async function runHook(box: Sandbox, [deno, ...hook]: string[], ...args: string[]) {
  const { stdout, stderr } = await box.run(deno!, [...hook, ...args]);
  assert.equal(stderr, "");
  return JSON.parse(stdout);
}

Deno.test("a kill at any moment of a save, an undo or a purge tears and loses nothing", async () => {
  using box = Sandbox.bare();
  const [agent, hook, random] = [new Agent(box), await buildHook(box), new Random()];
  let kills = 0;
  for (const round of rounds(8)) {
    fill(box, 300, round);
    const before = tree(box.repo);
    const stored = agent.objects().length + random.below(310);
    kills += +await killWhen(box, [...hook, "s", PATIENT], () => agent.objects().length > stored);
    await assertStoreIsSound(agent);

    const id = await agent.run("true", { caps: { callMs: Infinity } });
    fill(box, 150, `broken ${round}`);
    const damaged = tree(box.repo);
    const watched = random.below(150);
    const isRestored = () => box.read(`d/${watched % 50}/${watched}`).startsWith(`${round}`);
    kills += +await killWhen(box, [BINARY, "undo", id], isRestored);
    const after = tree(box.repo);
    for (const path in before) assert.ok([before[path], damaged[path]].includes(after[path]), path);
    await box.magus(["undo", id]);
    assert.deepEqual(tree(box.repo), before);

    const left = agent.objects().length - random.below(100);
    const purge = [BINARY, "snapshot", "rm", "--path", "d"];
    kills += +await killWhen(box, purge, () => agent.objects().length < left);
    await assertStoreIsSound(agent);
  }
  assert.ok(kills > 0);
});

Deno.test("64 hooks at once each get a whole snapshot, while the store is being swept", async () => {
  using box = await Sandbox.withCommit();
  fill(box, 64, "saved");
  const [agent, hook, before] = [new Agent(box), await buildHook(box), tree(box.repo)];
  const sweeps = box.sh("for n in 1 2 3 4 5 6; do magus snapshot rm --path nothing || true; done");
  const results = await Promise.all(
    Array.from({ length: 64 }, (_, n) => runHook(box, hook, `s${n % 8}`, PATIENT, "d")),
  );
  await sweeps;
  assert.equal(new Set(results.map(({ id }) => id)).size, 64);
  for (const { id } of results) assert.equal(agent.saved(id).length, 64);
  await assertStoreIsSound(agent);
  await box.sh("rm -r d; magus undo");
  assert.deepEqual(tree(box.repo), before);
});

Deno.test("two undos at once take one call each, and every version stays saved", async () => {
  for (const _ of rounds(4)) {
    using box = Sandbox.bare();
    const agent = new Agent(box);
    fill(box, 40, 0);
    const before = tree(box.repo);
    for (const version of [1, 2]) {
      await agent.hook("./script");
      fill(box, 40, version);
    }
    const latest = tree(box.repo);
    const runs = await Promise.all([1, 2].map(() => box.magus(["undo", "-o", "json"])));
    assert.deepEqual([runs.map(({ code }) => code), tree(box.repo)], [[0, 0], before]);
    const ids = runs.map(({ stdout }) => JSON.parse(stdout).id).sort().reverse();
    for (const id of ids) await box.sh(`magus undo ${id}`);
    assert.deepEqual(tree(box.repo), latest);
  }
});

Deno.test({
  name: "a full disk, the store's or the project's, fails cleanly and loses nothing",
  ignore: !canMount(),
  async fn() {
    using box = Sandbox.bare();
    const hook = (await buildHook(box)).map((word) => `'${word}'`).join(" ");
    const script = `
      mkdir ~/.local; mount -t tmpfs -o size=1m none ~/.local; mount -t tmpfs -o size=1m none .
      cd "$PWD"; fill() { cat /dev/zero > "$1/filler" 2>/dev/null || true; }
      seq 20000 > a; echo b > b; ${hook} s > /dev/null; echo new > a; rm b

      fill ~/.local; ${hook} s | grep -c 'cannot be written: No space'
      TMPDIR=/nowhere magus snapshot save a > /dev/null; rm ~/.local/filler; ${hook} t '{}' x > /dev/null
      magus snapshot rm $(ls ~/.local/state/magus/*/kept); ls ~/.local/state/magus/*/drafts

      fill .; magus undo | grep -c 'could not be written: No space'; cat a; ls -A
      rm filler; magus undo > /dev/null; seq 20000 | cmp - a; cat b`;
    const { stdout, stderr } = await box.run("unshare", ["-rm", "sh", "-ec", script]);
    assert.deepEqual([stdout, stderr], ["1\nRemoved 1 snapshot.\n2\nnew\na\nfiller\nb\n", ""]);
  },
});

Deno.test("50,000 untracked files are saved and restored in under 200 MB", async () => {
  using box = await Sandbox.withCommit();
  fill(box, 50_000, "saved");
  const [agent, hook] = [new Agent(box), await buildHook(box)];
  for (const caps of ["{}", PATIENT, "{}"]) {
    const { failure, peakMib } = await runHook(box, hook, "s", caps);
    assert.equal(failure, undefined);
    assert.ok(peakMib < 200, `${peakMib} MiB`);
  }
  const { id, reasons } = await runHook(box, hook, "s", PATIENT);
  assert.deepEqual([reasons, agent.snapshot(id).record.files], [[], 50_000]);
  assert.equal(
    await box.sh("rm -r d; magus undo > /dev/null; find d -type f | wc -l | xargs"),
    "50000\n",
  );
});

Deno.test("6 GB of files stay within the caps, and a large named one within 200 MB", async () => {
  using box = await Sandbox.withCommit();
  const sparse = (name: string, size: number) => {
    box.write(name, name);
    Deno.truncateSync(`${box.repo}/${name}`, size);
  };
  for (let n = 0; n < 200; n++) sparse(`clips/${n}`, 30 * MIB);
  sparse("film", 400 * MIB);
  const [agent, hook] = [new Agent(box), await buildHook(box)];
  const whole = await runHook(box, hook, "s", PATIENT);
  assert.deepEqual(whole.reasons, ["call-size", "file-size"]);
  assert.ok(agent.snapshot(whole.id).record.bytes <= DEFAULT_CAPS.callBytes);
  const named = await runHook(box, hook, "s", PATIENT, "film");
  assert.ok(Math.max(whole.peakMib, named.peakMib) < 200, `${whole.peakMib}, ${named.peakMib} MiB`);
  const sum = await box.sh("cksum film");
  assert.equal(await box.sh("rm film; magus undo > /dev/null; cksum film"), sum);
});
