import assert from "node:assert/strict";
import { unifiedDiff } from "../../lib/cli/commands/snapshot/diff.ts";
import { Random, rounds } from "../support/random.ts";
import { BINARY, Sandbox } from "../support/sandbox.ts";
import { Agent } from "./agent.ts";
import { canMount } from "./processes.ts";

async function json(box: Sandbox, args: string[], cwd?: string) {
  return JSON.parse((await box.magus([...args, "-o", "json"], { cwd })).stdout);
}

Deno.test("show prints no diff of a secrets file", async () => {
  using box = await Sandbox.withCommit();
  box.write(".env", "COLOUR=mauve\n");
  const id = await new Agent(box).run("rm .env");
  const stdout = await box.sh(`magus snapshot show ${id}`);
  assert.match(stdout, /deleted .* \.env/);
  assert.doesNotMatch(stdout, /mauve/);
});

Deno.test("undo says what it did, and how to take it back", async () => {
  using box = await Sandbox.withCommit();
  await box.sh("echo a > a; echo b > b; git branch old");
  const agent = new Agent(box);
  const id = await agent.run("rm README.md; echo 1 | tee a b; git branch -D old");
  await agent.read();
  box.write("b", "mine\n");

  const dry = await json(box, ["undo", "--dry-run"]);
  assert.deepEqual(dry.restored.map(({ kind }) => kind), ["saved", "committed", "ref"]);
  assert.deepEqual([dry.skipped[0].reason, box.read("a")], ["changed-again", "1\n"]);

  const { code, stdout } = await box.magus(["undo"]);
  assert.equal(code, 1);
  assert.match(stdout, new RegExp(`^Snapshot ${id}, \\w+ ago: rm README.md`));
  assert.match(
    stdout,
    /back:\n {2}a\n {2}README.md \(from the recorded commit\)\n {2}branch old at/,
  );
  assert.match(stdout, /Skipped:\n {2}b: it changed again after the call\n.*--force/);
  assert.equal((await box.magus(["undo", "--force"])).code, 0);
  assert.equal(await box.sh("cat a b"), "a\nb\n");

  await box.magus(["undo", /magus undo (\w+)\n$/.exec(stdout)![1]!]);
  assert.equal(box.read("a"), "1\n");
});

Deno.test("ls lists this workspace's snapshots, a path's, or all, a deleted workspace's too", async () => {
  using box = await Sandbox.withCommit();
  await box.sh("echo a > a; git init -q ../gone; echo n > ../gone/notes");
  const agent = new Agent(box);
  const gone = await agent.run("cd ..; rm -rf gone", { cwd: "../gone" });
  const first = await agent.run("rm a README.md");
  const second = await agent.run("echo b > b", { paths: ["b"] });
  const ids = async (...flags: string[]) =>
    (await json(box, ["snapshot", "ls", ...flags])).map(({ id }) => id);
  assert.deepEqual(await ids(), [second, first]);
  assert.deepEqual(await ids("--path", "a"), [first]);
  assert.deepEqual(await ids("--all"), [second, first, gone]);
  const { stdout } = await box.magus(["snapshot", "ls"]);
  assert.match(stdout, /test +echo b > b +created b\n.*rm a README.md +deleted a, README.md\n$/);
  assert.equal((await box.magus(["undo", gone], { cwd: "/" })).code, 0);
  assert.equal(box.read("../gone/notes"), "n\n");
});

Deno.test("show gives the files, the gaps and a masked diff, or one file's exact bytes", async () => {
  using box = await Sandbox.withCommit();
  await box.sh(String.raw`printf 'one\ntwo\033[2J\n' > a; printf '\0\377' > bin; seq 999 > large
    echo API_TOKEN=abc123abc123abc123 > env; echo staged > s; git add s; echo work > s`);
  const agent = new Agent(box);
  const id = await agent.run("echo one > a; rm bin env", { caps: { fileBytes: 100 } });
  const { stdout } = await box.magus(["snapshot", "show", id]);
  assert.match(stdout, /changed +12 B +a\ndeleted +2 B +bin\n/);
  assert.match(stdout, /Skipped:\n {2}large: larger than the cap for one file/);
  assert.ok(stdout.includes("+++ a (today)\n@@ -1,2 +1,1 @@\n one\n-two\\u001b[2J\n"));
  assert.ok(stdout.includes("-API_TOKEN=***"));
  assert.equal((await json(box, ["snapshot", "show", id])).files.length, 4);

  assert.equal(await box.sh(`magus snapshot show ${id} bin | od -An -tx1 | xargs`), "00 ff\n");
  assert.equal(await box.sh(`magus snapshot show ${id} s --staged`), "staged\n");
  const skipped = await box.magus(["snapshot", "show", id, "large"]);
  assert.match(skipped.stderr, /does not hold .*large: larger than the cap/);
  Deno.writeTextFileSync(agent.objectHolding("work\n")!, "worm\n");
  const damaged = await box.magus(["snapshot", "show", id, "s"]);
  assert.deepEqual([damaged.code, damaged.stdout], [2, ""]);
});

Deno.test("save keeps files for a later undo, and rm purges them", async () => {
  using box = await Sandbox.withCommit();
  await box.sh("echo key > .env; echo a > a");
  const { id } = await json(box, ["snapshot", "save"]);
  await box.sh("magus snapshot save .env && echo other > .env && magus undo");
  assert.equal(box.read(".env"), "key\n");
  await box.sh("magus snapshot rm --path .env");
  assert.equal(new Agent(box).objectHolding("key\n"), undefined);
  await box.sh(
    `rm a; magus undo ${id}; test -f a; magus snapshot rm ${id}; magus snapshot rm --all`,
  );
  assert.deepEqual(await json(box, ["snapshot", "ls", "--all"]), []);
});

Deno.test("what cannot be done is refused with its cause, and stops the rest of a line", async () => {
  using box = Sandbox.bare();
  for (
    const [args, expected, message] of [
      [["snapshot", "save", "typo"], 2, /typo does not exist/],
      [["snapshot", "save", "~"], 1, /never walked/],
      [["snapshot", "rm"], 2, /Give ids, or --path, or --all/],
      [["snapshot", "rm", "x", "--all"], 2, /Give ids/],
      [["snapshot", "rm", "../.."], 2, /No snapshot has the id/],
      [["snapshot", "show", "000000000000"], 2, /No snapshot has the id/],
      [["undo", "nope"], 2, /No snapshot has the id/],
      [["undo", "--path", "typo"], 1, /Nothing to bring back/],
    ] as const
  ) {
    const { code, stdout, stderr } = await box.magus([...args]);
    assert.equal(code, expected, args.join(" "));
    assert.match(stdout + stderr, message);
  }
});

Deno.test({
  name: "save and undo work in a sandbox that can write only the workspace and temp",
  ignore: !canMount(),
  async fn() {
    using box = await Sandbox.withCommit();
    await box.sh("echo a > a; echo b > b");
    const agent = new Agent(box);
    await agent.run("echo 1 > a");
    const script = `readonly_() { mount --bind "$1" "$1"; mount -o remount,ro,bind "$1"; }
      readonly_ ~/.local; readonly_ .git
      '${BINARY}' undo; '${BINARY}' snapshot save b; git clean -qf b`;
    const { code, stderr } = await box.run("unshare", ["-rm", "sh", "-ec", script]);
    assert.deepEqual([code, stderr, box.read("a")], [0, "", "a\n"]);
    await agent.stop();
    assert.equal(agent.store.list("kept").length, 1);
    assert.deepEqual((await agent.undo({ paths: ["b"] })).lines, ["b"]);
  },
});

Deno.test("a diff, applied by git, gives today's text", async () => {
  using box = Sandbox.bare();
  const random = new Random();
  const pairs = rounds(40).map((round) => {
    const before = Array.from({ length: random.below(40) }, () => `${random.below(9)}\n`).join("");
    const after = random.mutated(before, ["x\n", "\n", "y"]);
    box.write(`${round}`, before);
    return { round, after, hunks: unifiedDiff(before, after) };
  });
  const stdin = pairs.filter(({ hunks }) => hunks.length > 0)
    .map(({ round, hunks }) => `--- a/${round}\n+++ b/${round}\n${hunks.join("\n")}\n`).join("");
  await box.sh("git apply --whitespace=nowarn", { stdin });
  for (const { round, after } of pairs) assert.equal(box.read(`${round}`), after);
});
