import assert from "node:assert/strict";
import { unsavable } from "../../lib/snapshots/coverage.ts";
import { DEFAULT_CAPS, saveBefore } from "../../lib/snapshots/mod.ts";
import { storeFolder } from "../../lib/snapshots/store.ts";
import { Workspace } from "../../lib/workspace/workspace.ts";
import { Sandbox } from "../support/sandbox.ts";
import { Agent, tick, tree } from "./agent.ts";

const FILES = {
  ".gitignore": ".env\ndist/\nnode_modules/\ndata/\n*.db\n",
  "README.md": "# shop\n",
  "src/app.ts": "app\n",
};

Deno.test("a whole snapshot holds what git could not give back, less build output", async () => {
  using box = await Sandbox.withCommit(FILES);
  const agent = new Agent(box);
  await box.sh(`
    mkdir -p dist node_modules/x data/up data/dist bin src/__pycache__
    for f in src/app.ts notes.txt .env dev.db dist/a.js node_modules/x/i.js data/up/a.png \
      data/dist/b.js bin/tool src/__pycache__/a.pyc; do echo "$f" >> $f; done`);
  const { id, skipped } = await agent.hook("./script");
  assert.deepEqual(
    agent.saved(id),
    [".env", "bin/tool", "data/up/a.png", "dev.db", "notes.txt", "src/app.ts"],
  );
  assert.deepEqual(skipped, []);
});

Deno.test("a snapshot writes nothing in the workspace, and all in the store is private", async () => {
  using box = await Sandbox.withCommit(FILES);
  await box.sh("echo 1 > a; git add a; echo 2 > a; touch README.md");
  const listing = "find . -path ./.git/magus -prune -o -type f -exec cksum {} + | sort";
  const before = await box.sh(listing);
  const agent = new Agent(box);
  await agent.hook("./script");
  await agent.stop();
  assert.equal(await box.sh(listing), before);
  const modes = Object.values(tree(`${box.home}/.local/state/magus`)).map((it) => it.slice(0, 3));
  assert.deepEqual([...new Set(modes)].sort(), ["600", "700"]);
});

Deno.test("nested repositories and submodules are looked into, and other worktrees are not", async () => {
  using box = await Sandbox.withCommit(FILES);
  await box.sh(`
    new() { git init -q $1; (cd $1; echo .env > .gitignore; echo c > clean; git add .; git commit -qm x); }
    new ../lib; git -c protocol.file.allow=always submodule -q add ../lib sub; git commit -qm sub
    new nested; new data/deep; git worktree add -q data/other
    for d in sub nested data/deep data/other; do echo $d > $d/.env; done; echo edit >> nested/clean`);
  const agent = new Agent(box);
  const { id } = await agent.hook("./script");
  assert.deepEqual(agent.saved(id), ["data/deep/.env", "nested/.env", "nested/clean", "sub/.env"]);
});

Deno.test("edits that git hides are saved", async () => {
  using box = await Sandbox.withCommit(FILES);
  await box.sh("git update-index --assume-unchanged README.md; echo more >> README.md");
  const agent = new Agent(box);
  assert.deepEqual(agent.saved((await agent.hook("./script")).id), ["README.md"]);
});

Deno.test("when git fails, every file is saved and the gap is recorded", async () => {
  using box = await Sandbox.withCommit(FILES);
  box.write(".git/index", "broken");
  const agent = new Agent(box);
  const { id, skipped } = await agent.hook("./script");
  assert.deepEqual(agent.saved(id), Object.keys(FILES));
  assert.deepEqual(skipped, [{ path: box.repo, reason: "git" }]);
});

Deno.test("links are saved as links, and a pipe is never opened", async () => {
  using box = await Sandbox.withCommit(FILES);
  await box.sh(`
    mkdir ~/private data; echo secret > ~/private/app.ts; ln -s ~/private out; ln -s . data/loop
    mkfifo data/pipe; rm -r src; ln -s ~/private src`);
  const agent = new Agent(box);
  const { id } = await agent.hook("./script", { paths: ["out", "data"], whole: true });
  assert.deepEqual(agent.saved(id), ["data/loop", "out", "src"]);
  assert.equal(agent.objectHolding("secret\n"), undefined);
});

Deno.test("home, what is above it and the store are never walked", async () => {
  using box = Sandbox.bare();
  box.write("a", "a");
  const agent = new Agent(box);
  for (const [cwd, path] of [["../..", box.home], ["/", "/"]] as const) {
    const { id, skipped } = await agent.hook("./script", { cwd });
    assert.deepEqual([agent.saved(id), skipped], [[], [{ path, reason: "too-broad" }]]);
  }
  assert.equal((await agent.hook("rm", { paths: ["../.."] })).skipped[0]?.reason, "too-broad");
  assert.deepEqual(agent.saved((await agent.hook("rm", { paths: ["../../.local"] })).id), []);

  box.env.MAGUS_SNAPSHOT_DIR = `${box.repo}/store`;
  await agent.hook("./script");
  assert.deepEqual(agent.saved((await agent.hook("./script")).id), ["a"]);
});

Deno.test("known paths are saved anywhere and need no git, less caches and temp", async () => {
  using box = await Sandbox.withCommit(FILES);
  box.env.PATH = "/nowhere";
  const names = ["README.md", "../../.zshrc", "node_modules/x.js", `${box.top}/scratch`];
  for (const name of names) box.write(name, name);
  const agent = new Agent(box);
  assert.deepEqual(
    agent.saved((await agent.hook("edit", { paths: names })).id),
    ["README.md", "~/.zshrc"],
  );
  assert.equal((await agent.hook("edit", { paths: names.slice(2) })).id, undefined);
});

Deno.test("a named build folder is saved only when git does not ignore it", async () => {
  using box = await Sandbox.withCommit(FILES);
  for (const name of ["dist/a.js", "build/b.sh"]) box.write(name, name);
  const agent = new Agent(box);
  const { id } = await agent.hook("rm -r dist build", { paths: ["dist", "build"] });
  assert.deepEqual(agent.saved(id), ["build/b.sh"]);
});

Deno.test("a selector narrows a folder, and a folder that it picks is saved whole", async () => {
  using box = Sandbox.bare();
  for (const name of ["a.bak", "a.ts", "x/b.bak", "x/b.ts", "y.bak/c.ts"]) box.write(name, name);
  const paths = [{ path: box.repo, select: (path: string) => path.endsWith(".bak") }];
  const { id } = await saveBefore(box.workspace(), { caller: {}, label: "find", scope: { paths } });
  assert.deepEqual(new Agent(box).saved(id), ["a.bak", "x/b.bak", "y.bak/c.ts"]);
});

Deno.test("an unchanged file is not read again, and nothing is stored twice", async () => {
  using box = Sandbox.bare();
  for (let n = 0; n < 600; n++) box.write(`f/${n}`, `file ${n}`);
  const agent = new Agent(box);
  await tick();
  await agent.hook("one", { caps: { callMs: Infinity } });
  const before = agent.objects();
  const open = Deno.openSync;
  const opened: string[] = [];
  Deno.openSync = (path, options) => (opened.push(String(path)), open(path, options));
  const { id } = await agent.hook("two").finally(() => Deno.openSync = open);
  // A stamp of a whole second may come from a file system that has no finer ones, and is not trusted.
  const isPrecise = (path: string) => Deno.statSync(path).mtime!.getMilliseconds() !== 0;
  assert.deepEqual(opened.filter((path) => path.startsWith(box.repo) && isPrecise(path)), []);
  assert.deepEqual(agent.objects(), before);
  assert.equal(agent.saved(id).length, 600);
});

Deno.test("an edit that keeps the size and the time is still seen", async () => {
  using box = Sandbox.bare();
  const agent = new Agent(box);
  const write = (text: string) => {
    box.write("a", text);
    Deno.utimeSync(agent.path("a"), 1000.5, 1000.5);
  };
  box.write("b", "b");
  write("one");
  await agent.hook("first");
  write("two");
  await agent.hook("second");
  assert.ok(agent.objectHolding("two"));
});

Deno.test("each cap skips what passes it, tracked edits last of all, and says so", async () => {
  using box = await Sandbox.withCommit(FILES);
  const sizes = { "src/app.ts": 9000, "small": 10, "medium": 5000, "large.db": 5 << 20 };
  for (const [name, size] of Object.entries(sizes)) box.write(name, name.padEnd(size));
  const agent = new Agent(box);
  const skips = async (caps: object, paths?: string[]) => {
    await box.sh("rm -rf ~/.local");
    const { id, skipped } = await agent.hook("./script", { caps, paths });
    assert.deepEqual(agent.snapshot(id).record.skipped, skipped);
    return skipped.map(({ path, reason }) => `${agent.short(path)} ${reason}`);
  };
  assert.deepEqual(await skips({ fileBytes: 10_000 }), ["large.db file-size"]);
  assert.deepEqual(await skips({ fileBytes: 10_000 }, ["large.db"]), []);
  assert.deepEqual(await skips({ callBytes: 10_000 }), ["medium call-size", "large.db call-size"]);
  assert.deepEqual(await skips({ totalBytes: 1 << 20 }), ["large.db store-size"]);
  assert.deepEqual(await skips({ freeBytes: 2 ** 60 }), ["large.db disk-space"]);

  const caps = { ...DEFAULT_CAPS, callBytes: 20_000 };
  assert.deepEqual(
    await unsavable(box.workspace(), [{ path: agent.path("large.db") }, {
      path: agent.path("src"),
    }], caps),
    [{ path: agent.path("large.db"), reason: "call-size" }],
  );
});

Deno.test("a snapshot that runs out of time is finished by the next ones", async () => {
  using box = Sandbox.bare();
  for (let n = 0; n < 700; n++) box.write(`${n}`, `file ${n}`);
  await tick();
  const agent = new Agent(box);
  const first = await agent.hook("one", { caps: { callMs: 0 } });
  assert.deepEqual([first.skipped.length, first.skipped[0]?.reason], [200, "time"]);
  assert.deepEqual((await agent.hook("two", { caps: { callMs: 0 } })).skipped, []);
});

Deno.test("a credential in the call is masked in the record", async () => {
  using box = Sandbox.bare();
  const agent = new Agent(box);
  const { id } = await agent.hook("deploy --password hunter2hunter2");
  assert.equal(agent.snapshot(id).record.label, "deploy --password ***");
});

Deno.test("a store that cannot be written is a failure with its cause, and no link is followed", async () => {
  using box = Sandbox.bare();
  box.write("a", "a");
  const agent = new Agent(box);
  await box.sh("mkdir ~/elsewhere; echo kept > ~/precious");
  for (const name of ["objects", "records", "drafts", "objects.lock"]) {
    const target = name.endsWith("lock") ? "~/precious" : "~/elsewhere";
    const { folder } = agent.store;
    await box.sh(`rm -rf ${folder}; mkdir -p ${folder}; ln -s ${target} ${folder}/${name}`);
    assert.match((await agent.hook("./script")).failure ?? "", /is not a (folder|file)/);
    assert.equal(await box.sh("ls -A ~/elsewhere; cat ~/precious"), "kept\n");
  }
  box.env.MAGUS_SNAPSHOT_DIR = `${box.home}/precious/store`;
  assert.match((await agent.hook("./script")).failure ?? "", /precious\/store.* cannot be written/);
  assert.deepEqual(await agent.stop(), []);
});

Deno.test("the store's folder follows the environment", () => {
  const folder = (env: object) => storeFolder(new Workspace("/", { env: { HOME: "/h", ...env } }));
  assert.equal(folder({}), "/h/.local/state/magus");
  assert.equal(folder({ XDG_STATE_HOME: "relative" }), "/h/.local/state/magus");
  assert.equal(folder({ XDG_STATE_HOME: "/s" }), "/s/magus");
  assert.equal(folder({ XDG_STATE_HOME: "/s", MAGUS_SNAPSHOT_DIR: "~/snaps" }), "/h/snaps");
});
