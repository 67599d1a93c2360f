import assert from "node:assert/strict";
import { DAY_MS, DEFAULT_CAPS } from "../../lib/snapshots/caps.ts";
import { keep } from "../../lib/snapshots/keep.ts";
import { healthOf } from "../../lib/snapshots/health.ts";
import { isKept, isStagedKept } from "../../lib/snapshots/keep.ts";
import { inboxFolders } from "../../lib/snapshots/store.ts";
import { pruneIfFree } from "../../lib/snapshots/prune.ts";
import { purgePaths, purgeSnapshots } from "../../lib/snapshots/purge.ts";
import { snapshotIds } from "../../lib/snapshots/snapshot.ts";
import { Sandbox } from "../support/sandbox.ts";
import { Agent } from "./agent.ts";

async function save(agent: Agent, ...names: string[]) {
  const paths = names.map((name) => agent.path(name));
  return (await keep(agent.box.workspace(), paths, "save", DEFAULT_CAPS)).snapshot!.id;
}

async function pruneAfter(agent: Agent, days: number) {
  const { now } = Date;
  Date.now = () => now() + days * DAY_MS;
  await pruneIfFree(agent.store, DEFAULT_CAPS).finally(() => Date.now = now);
}

Deno.test("snapshots go after 14 days, kept ones after 90, and their bytes with them", async () => {
  using box = Sandbox.bare();
  await box.sh("echo a > a; echo b > b");
  const agent = new Agent(box);
  const [kept, call] = [await save(agent, "a"), await agent.run("rm a b")];
  await pruneAfter(agent, 13);
  assert.deepEqual([...snapshotIds(agent.store)], [call, kept]);
  await pruneAfter(agent, 15);
  assert.deepEqual([[...snapshotIds(agent.store)], agent.objects().length], [[kept], 1]);
  assert.deepEqual((await agent.undo({ id: kept })).lines, ["a"]);
  await pruneAfter(agent, 91);
  const left = await box.sh("find . -type f -size +0", { cwd: agent.store.folder });
  assert.equal(left, "./.gitignore\n");
});

Deno.test("a full store drops its oldest snapshots, never a kept one, and stays in its cap", async () => {
  using box = Sandbox.bare();
  const agent = new Agent(box);
  const totalBytes = 1 << 20;
  box.write("a", "kept".padEnd(200_000));
  const kept = await save(agent, "a");
  let id;
  for (let n = 0; n < 12; n++) {
    box.write("a", `${n}`.padEnd(200_000));
    const saved = await agent.hook("edit", { paths: ["a"], caps: { totalBytes } });
    assert.deepEqual(saved.skipped, []);
    assert.ok(agent.objects().length * 200_000 <= totalBytes);
    id = saved.id;
  }
  for (const [from, text] of [[kept, "kept"], [id, "11"]]) {
    await agent.undo({ id: from, paths: ["a"], force: true });
    assert.equal(box.read("a").trim(), text);
  }
});

Deno.test("a file is kept only while a sound copy of its present content is", async () => {
  using box = await Sandbox.withCommit();
  await box.sh("mkdir d; echo staged > d/a; git add d; echo a > d/a; echo b > b");
  const agent = new Agent(box);
  const kept = (name: string) => isKept(box.workspace(), agent.path(name));
  const stagedKept = () => isStagedKept(box.workspace(), agent.path("d/a"));
  await agent.hook("./script");
  assert.deepEqual([await kept("d/a"), await stagedKept()], [false, false]);
  await save(agent, "d");
  assert.deepEqual([await kept("d/a"), await stagedKept(), await kept("b")], [true, true, false]);
  await box.sh("echo x > d/a; git add d");
  assert.deepEqual([await kept("d/a"), await stagedKept()], [false, false]);
  box.write("d/a", "a\n");
  Deno.writeTextFileSync(agent.objectHolding("a\n")!, "z\n");
  assert.equal(await kept("d/a"), false);
});

Deno.test("purging a path takes every version of it off the disk, and leaves the rest", async () => {
  using box = await Sandbox.withCommit();
  await box.sh(`echo KEY-0 > key; git add key; echo KEY-1 > key; echo same > d; echo same > copy
    for n in $(seq 60); do echo $n > f$n; done`);
  const agent = new Agent(box);
  await agent.run("echo KEY-2 > key");
  await save(agent, "key");
  await agent.run("rm key f1");
  assert.equal((await purgePaths(box.workspace(), [agent.path("key")])).snapshots, 3);
  assert.equal(await box.sh(`grep -rl 'KEY-[0-9]$' ~/.local | xargs -r grep -L label`), "");
  assert.deepEqual((await purgePaths(box.workspace(), [agent.path("d")])).copies, [
    agent.path("copy"),
  ]);
  assert.deepEqual((await agent.undo()).lines, ["f1"]);
});

Deno.test("purging a snapshot keeps what another needs, and purging all touches only the store", async () => {
  using box = Sandbox.bare();
  box.env.MAGUS_SNAPSHOT_DIR = box.home;
  await box.sh("echo a > a; echo b > b");
  const agent = new Agent(box);
  const first = await agent.run("rm a");
  await agent.run("rm b");
  await purgeSnapshots(box.workspace(), [first]);
  assert.equal(agent.objectHolding("a\n"), undefined);
  assert.deepEqual((await agent.undo()).lines, ["b"]);
  await purgeSnapshots(box.workspace());
  assert.deepEqual([agent.objects(), agent.store.usage(), box.read("b")], [[], 0, "b\n"]);
});

Deno.test("a save that cannot write the store goes to temp, and the next hook takes it in", async () => {
  using box = Sandbox.bare();
  await box.sh("echo a > a; touch ~/.local");
  const agent = new Agent(box);
  const id = await save(agent, "a");
  assert.equal(await isKept(box.workspace(), agent.path("a")), true);
  await box.sh("rm a ~/.local");
  await agent.read();
  assert.deepEqual(agent.saved(id), ["a"]);
  await box.sh(`test ! -e ${inboxFolders(box.workspace())[0]}`);
  assert.deepEqual((await agent.undo()).lines, ["a"]);
});

Deno.test("an inbox that others could write is not used", async () => {
  using box = Sandbox.bare();
  await box.sh("echo a > a; touch ~/.local");
  const agent = new Agent(box);
  const [inbox] = inboxFolders(box.workspace());
  await save(agent, "a");
  try {
    await box.sh(`chmod 777 ${inbox}`);
    await assert.rejects(save(agent, "a"), /cannot be written/);
    await box.sh("rm ~/.local");
    await agent.read();
    assert.deepEqual([...snapshotIds(agent.store)], []);
  } finally {
    Deno.removeSync(inbox!, { recursive: true });
  }
});

Deno.test("the store's health gives its size, gaps and faults", async () => {
  using box = Sandbox.bare();
  await box.sh("echo a > a; seq 1000 > large");
  const agent = new Agent(box);
  const { id } = await agent.hook("./script", { caps: { fileBytes: 100 } });
  const { bytes, snapshots, gaps, damaged, failure } = healthOf(box.workspace(), DEFAULT_CAPS);
  assert.ok(bytes > 0);
  assert.deepEqual(
    [snapshots, gaps, damaged, failure],
    [1, [{ path: agent.path("large"), reason: "file-size" }], [], undefined],
  );
  Deno.removeSync(agent.objectHolding("a\n")!);
  assert.deepEqual(healthOf(box.workspace(), DEFAULT_CAPS).damaged, [id]);
  await box.sh("rm -r ~/.local; touch ~/.local");
  assert.ok(healthOf(box.workspace(), DEFAULT_CAPS).failure);
});
