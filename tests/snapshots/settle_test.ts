import assert from "node:assert/strict";
import { isMadeByCalls } from "../../lib/snapshots/authorship.ts";
import { Sandbox } from "../support/sandbox.ts";
import { Agent, tick } from "./agent.ts";

async function withWork() {
  const box = await Sandbox.withCommit({ clean: "committed\n", other: "committed\n" });
  await box.sh("for f in a b c run.log; do echo $f > $f; done");
  await tick();
  return box;
}

/** Hooks fire at one moment, however slow this machine is. */
async function atOnce(step: () => Promise<void>) {
  const [{ now }, moment] = [Date, Date.now()];
  try {
    Date.now = () => moment;
    await step();
  } finally {
    Date.now = now;
  }
}

Deno.test("unnamed losses are told once to the agent and once to the person", async () => {
  using box = await withWork();
  const agent = new Agent(box);
  await agent.run("rm a c run.log; : > b", { paths: ["c"], whole: true });
  const losses = ["deleted a", "emptied b"];
  assert.deepEqual(await new Agent(box, { host: "test", session: "two" }).read(), []);
  assert.deepEqual([await agent.read(), await agent.read()], [losses, []]);
  assert.deepEqual([await agent.stop(), await agent.stop()], [losses, []]);
});

Deno.test("a loss in the last call reaches the person first, and one that is mended is no news", async () => {
  using box = await withWork();
  const agent = new Agent(box);
  await agent.run("rm a b");
  assert.deepEqual(await agent.stop(), ["deleted a", "deleted b"]);
  await agent.undo({ paths: ["a"] });
  assert.deepEqual(await agent.read(), ["deleted b"]);
});

Deno.test("a subagent's loss is told to it, and to the person when the main agent stops", async () => {
  using box = await withWork();
  const main = new Agent(box);
  const sub = new Agent(box, { ...main.caller, agent: "sub" });
  await sub.hook("./script");
  assert.deepEqual(await main.read(), []);
  await box.sh("rm a");
  assert.deepEqual([await sub.read(), await sub.stop()], [["deleted a"], []]);
  assert.deepEqual([await main.read(), await main.stop()], [[], ["deleted a"]]);
});

Deno.test("events that race tell a loss once", async () => {
  using box = await withWork();
  const agent = new Agent(box);
  await agent.run("rm a");
  assert.deepEqual((await Promise.all([agent.read(), agent.read()])).flat(), ["deleted a"]);
});

Deno.test("a call that only reads starts no process, and with nothing pending opens no file", async () => {
  using box = await withWork();
  const agent = new Agent(box);
  await agent.run("echo more >> a; rm b");
  const { Command, openSync, readFileSync } = Deno;
  const used: string[] = [];
  try {
    Object.assign(Deno, {
      Command: function () {
        used.push("process");
      },
    });
    assert.deepEqual(await agent.read(), ["deleted b"]);
    Object.assign(Deno, {
      openSync: () => used.push("open"),
      readFileSync: () => used.push("read"),
    });
    await agent.read();
  } finally {
    Object.assign(Deno, { Command, openSync, readFileSync });
  }
  assert.deepEqual(used, []);
});

Deno.test("parallel calls, whose hooks all fire first, are each undone", async () => {
  using box = await withWork();
  const agent = new Agent(box);
  await atOnce(async () => {
    await agent.hook("edit a", { paths: ["a"] });
    await agent.hook("./script");
    await agent.hook("edit b", { paths: ["b"] });
  });
  await box.sh("echo 1 > a; echo 1 > b; rm c");
  assert.deepEqual(await agent.stop(), ["deleted c"]);
  while ((await agent.undo()).lines.length > 0);
  assert.equal(await box.sh("cat a b c"), "a\nb\nc\n");
});

Deno.test("a burst of calls leaves few looks due, and its losses are told at once and undone", async () => {
  using box = await withWork();
  const agent = new Agent(box);
  await atOnce(async () => {
    await agent.hook("edit a", { paths: ["a"] });
    for (let call = 0; call < 20; call++) {
      await agent.hook("./script");
      await agent.hook("edit b", { paths: ["b"] });
    }
    await agent.read();
    assert.ok(agent.store.list("due").length <= 12);
    await box.sh("echo 1 > a; echo 1 > b; rm c");
    assert.deepEqual(await agent.read(), ["deleted c"]);
  });
  while ((await agent.undo({ force: true })).lines.length > 0);
  assert.equal(await box.sh("cat a b c"), "a\nb\nc\n");
});

Deno.test("what a background job deletes later is caught", async () => {
  using box = await withWork();
  const agent = new Agent(box);
  await agent.run("echo more >> a");
  await agent.read();
  await box.sh("rm b");
  await agent.hook("./next");
  assert.deepEqual(await agent.read(), ["deleted b"]);
  await box.sh("rm c");
  assert.deepEqual(await agent.stop(), ["deleted c", "deleted b"]);
  assert.deepEqual([(await agent.undo()).lines, (await agent.undo()).lines], [["c"], ["a", "b"]]);
});

Deno.test("a file that another session deletes by name is no loss of this one's", async () => {
  using box = await withWork();
  const [one, two] = [new Agent(box), new Agent(box, { host: "test", session: "two" })];
  await one.hook("./long-tests");
  await two.run("rm a", { paths: ["a"] });
  assert.deepEqual([await one.stop(), await two.stop()], [[], []]);
});

Deno.test("the person's edits between calls are never undone", async () => {
  using box = await withWork();
  const agent = new Agent(box);
  await agent.run("echo agent > a");
  await agent.read();
  await box.sh("echo mine > b");
  await agent.hook("rm c", { paths: ["c"] });
  await agent.stop();
  await box.sh("echo mine > c");
  assert.deepEqual([(await agent.undo()).lines, (await agent.undo()).lines], [["a"], []]);
  assert.equal(await box.sh("cat a b c"), "a\nmine\nmine\n");
});

Deno.test("a change that may be a parallel call's or the person's needs --force", async () => {
  using box = await withWork();
  const agent = new Agent(box);
  const id = await agent.run("true");
  // As if the next hook had fired at once, however slow this machine is.
  const snapshot = agent.snapshot(id);
  snapshot.saveOutcome({ endedAt: snapshot.time, changes: [] });
  await box.sh("echo whose > a");
  assert.deepEqual((await agent.undo()).lines, ["a !uncertain"]);
  assert.deepEqual((await agent.undo({ force: true })).lines, ["a"]);
});

Deno.test("an edit made long after a session died needs --force", async () => {
  using box = await withWork();
  const agent = new Agent(box);
  await agent.run("echo mine > a");
  const later = new Date(Date.now() + 3_600_000);
  Deno.utimeSync(agent.path("a"), later, later);
  assert.deepEqual((await agent.undo()).lines, ["a !uncertain"]);
});

async function madeByCalls(agent: Agent, names: string[]) {
  await agent.read();
  const workspace = agent.box.workspace();
  const made = await Promise.all(names.map((name) => isMadeByCalls(workspace, agent.path(name))));
  return names.filter((_, index) => made[index]);
}

Deno.test("content is the calls' own when the file was absent or clean before them", async () => {
  using box = await withWork();
  const agent = new Agent(box);
  await agent.run("echo 1 > written", { paths: ["written"] });
  await agent.run("echo 1 >> clean", { paths: ["clean"] });
  await agent.run("mkdir new; echo 1 > new/f", { paths: ["new"] });
  await agent.run("echo 1 > generated; echo 1 >> other; echo 2 >> written; echo 1 >> a");
  await agent.run("echo 3 >> written; echo 2 >> b", { paths: ["written", "b"] });
  const own = ["written", "clean", "new/f", "generated", "other"];
  assert.deepEqual(await madeByCalls(agent, [...own, "a", "b", "c", "absent"]), own);
});

Deno.test("content is not the calls' own once someone else has written or it was moved there", async () => {
  using box = await withWork();
  const agent = new Agent(box);
  await agent.run("mkdir feat; for f in feat/own edited; do echo 1 > $f; done");
  await agent.stop();
  await tick();
  await box.sh("echo mine >> edited; echo mine > feat/mine; echo mine >> clean");
  await tick();
  await agent.run("echo 2 >> edited; echo 2 >> clean", { paths: ["edited", "clean"] });
  await agent.run("mv a moved", { paths: ["a", "moved"] });
  await agent.run("mv b renamed; echo 1 >> renamed");
  await agent.run("echo 1 >> c", { caps: { fileBytes: 1 } });
  const names = ["feat/own", "feat/mine", "edited", "clean", "moved", "renamed", "c"];
  assert.deepEqual(await madeByCalls(agent, names), ["feat/own"]);
});
