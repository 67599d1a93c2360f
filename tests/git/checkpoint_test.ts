import assert from "node:assert/strict";
import { changedSince, takeBaseline, takeCheckpoint } from "../../lib/git/checkpoint.ts";
import { Sandbox } from "../support/sandbox.ts";

Deno.test("a checkpoint names the revision and branch, and leaves the repository as it was", async () => {
  using box = await Sandbox.sample();
  const state = () => box.sh("find .git -name magus -prune -o -type f -print | sort | xargs cksum");
  await box.sh("git add README.md && touch .gitignore");
  const before = await state();
  const checkpoint = await takeCheckpoint(box.workspace());
  assert.equal(await state(), before);
  assert.equal(checkpoint.revision, (await box.sh("git rev-parse HEAD")).trim());
  assert.equal(checkpoint.branch, "feature");
  assert.equal(checkpoint.uncommitted, 3);
  assert.deepEqual(await takeCheckpoint(box.workspace("src")), checkpoint);
});

Deno.test("the digest changes with every kind of uncommitted work", async () => {
  using box = await Sandbox.withCommit();
  const seen = new Set();
  for (
    const step of [
      "true",
      "echo a >new",
      "echo b >new",
      "chmod +x new",
      "git add new",
      "echo c >new && git add new && echo b >new",
      "ln -s a link",
      "ln -sf b link",
      "rm README.md",
      "git init -q inner",
      "echo a >inner/file",
    ]
  ) {
    await box.sh(step);
    const { digest } = await takeCheckpoint(box.workspace());
    assert.ok(!seen.has(digest), step);
    seen.add(digest);
  }
});

Deno.test("there is no checkpoint without git, and no revision before the first commit", async () => {
  using box = Sandbox.bare();
  assert.equal(await takeCheckpoint(box.workspace()), undefined);
  await box.sh("git init -q -b main && touch kept");
  const first = box.workspace();
  const before = await takeBaseline(first, first.repository);
  assert.deepEqual([before.checkpoint.revision, before.checkpoint.branch], [undefined, "main"]);

  await box.sh("touch added && git add -A && git commit -qm Start");
  const later = box.workspace();
  assert.deepEqual(await changedSince(later, later.repository, before), ["added"]);
});

Deno.test("changes since a baseline include commits and reverts, and not earlier work", async () => {
  using box = await Sandbox.sample();
  const first = box.workspace();
  const before = await takeBaseline(first, first.repository);
  await box.sh(`git checkout -q README.md; git mv .env.example 'a b'; git add notes.txt
    git commit -qm Move; echo new >src/new.ts; echo again >dist/app.js`);
  const later = box.workspace();
  assert.deepEqual(
    await changedSince(later, later.repository, before),
    [".env.example", "README.md", "a b", "src/new.ts"],
  );
});

Deno.test("only so much is read, and a change to a file that was not is still seen", async () => {
  using box = await Sandbox.withCommit();
  for (const name of ["a", "b", "c"]) {
    box.write(name, "");
    Deno.truncateSync(`${box.repo}/${name}`, 20 << 20);
  }
  box.write("small", "one");
  const first = box.workspace();
  const before = await takeBaseline(first, first.repository);
  const hashed = before.files.filter(([, print]) => /^\w{64}$/.test(print)).map(([path]) => path);
  assert.deepEqual(hashed, ["a", "small"]);

  await box.sh("rm a; echo more >>c");
  const later = box.workspace();
  assert.deepEqual(await changedSince(later, later.repository, before), ["a", "c"]);
});
