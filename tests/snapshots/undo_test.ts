import assert from "node:assert/strict";
import { previewUndo } from "../../lib/snapshots/undo.ts";
import { partPath } from "../../lib/snapshots/snapshot.ts";
import { Sandbox } from "../support/sandbox.ts";
import { Agent, tick, tree } from "./agent.ts";

const ODD_FILES = String.raw`
  mkdir -p work/private work/empty work/sealed; cd work
  printf 'a\r\nb\r\n' > crlf; printf '\357\273\277bom' > bom; printf '\0\377\376' > binary; : > none
  head -c 2500000 /dev/urandom > large; echo x > 'sp ace "q" é'; echo x > "$(printf 'new\nline')"
  echo x > ./-rf; echo key > private/key; echo run > run; echo x > sealed/x
  ln -s crlf link; ln -s /no/where dangling; ln -s private folder-link
  chmod 600 private/key; chmod 700 private; chmod 751 run; chmod 444 bom; chmod 750 sealed`;

for (const [name, paths] of [["a script", undefined], ["a named folder", ["work"]]] as const) {
  Deno.test(`exact bytes, modes and links come back after ${name}, with no git`, async () => {
    using box = Sandbox.bare();
    await box.sh(ODD_FILES);
    const [agent, before] = [new Agent(box), tree(box.repo)];
    await agent.run("rm -rf work", { paths: paths && [...paths] });
    await agent.undo();
    assert.deepEqual(tree(box.repo), before);
  });
}

Deno.test("git's conversions do not touch saved bytes, and a mode or a link's target is a change", async () => {
  using box = await Sandbox.withCommit({ ".gitattributes": "* text=auto eol=lf\n" });
  await box.sh(`${ODD_FILES}; rmdir empty`);
  const [agent, before] = [new Agent(box), tree(box.repo)];
  await agent.run(`cd work; chmod 644 run; ln -sf bom link; rm crlf; ln -s ../.gitattributes crlf
    printf x | dd of=large bs=1 seek=2000000 conv=notrunc; rm -r private`);
  await agent.undo();
  assert.deepEqual(tree(box.repo), before);
});

Deno.test("each undo goes further back, past calls that changed nothing, and deletes no file", async () => {
  using box = await Sandbox.withCommit();
  box.write("a", "0\n");
  const agent = new Agent(box);
  await agent.run("echo 1 > a; echo new > b");
  await agent.run("true");
  await agent.run("echo 2 > a", { paths: ["a"] });
  await agent.run("rm a", { paths: ["a"] });
  await agent.run("touch b");
  await agent.stop();
  for (const text of ["2\n", "1\n", "0\n"]) {
    assert.deepEqual((await agent.undo()).lines, ["a"]);
    assert.equal(box.read("a"), text);
  }
  assert.deepEqual((await agent.undo()).lines, []);
  assert.equal(box.read("b"), "new\n");
});

Deno.test("an undo is undone by its id, and can then be done again", async () => {
  using box = Sandbox.bare();
  box.write("a", "old\n");
  const agent = new Agent(box);
  await agent.run("echo new > a");
  const { replacedId } = await agent.undo();
  await agent.undo({ id: replacedId });
  assert.equal(box.read("a"), "new\n");
  await agent.undo();
  assert.equal(box.read("a"), "old\n");
});

Deno.test("an undo that an agent runs is not taken for the next thing to undo", async () => {
  using box = Sandbox.bare();
  box.write("a", "0\n");
  const agent = new Agent(box);
  await agent.run("echo 1 > a");
  await agent.run("echo 2 > a");
  for (const text of ["1\n", "0\n"]) {
    await agent.hook("magus undo");
    await agent.undo();
    assert.equal(box.read("a"), text);
  }
});

Deno.test("a file that changed again is skipped, and forcing saves it first", async () => {
  using box = Sandbox.bare();
  await box.sh("for f in a b c; do echo old > $f; done");
  const agent = new Agent(box);
  await agent.run("echo new > a; echo new > b; rm c");
  await agent.read();
  await box.sh("echo mine >> a; echo mine > c");
  assert.deepEqual((await agent.undo()).lines, ["a !changed-again", "b", "c !changed-again"]);
  assert.equal(box.read("a"), "new\nmine\n");
  const { lines, replacedId } = await agent.undo({ force: true });
  assert.deepEqual([lines, box.read("a")], [["a", "c"], "old\n"]);
  await agent.undo({ id: replacedId });
  assert.deepEqual([box.read("a"), box.read("c")], ["new\nmine\n", "mine\n"]);
});

Deno.test("a path goes back one saved version at a time, wherever the undo is run", async () => {
  using box = Sandbox.bare();
  await box.sh("echo 0 > a; echo 0 > b");
  const agent = new Agent(box);
  for (const n of [1, 2, 3]) await agent.run(`echo ${n} > a; echo ${n} > b`);
  await agent.run("true");
  for (const text of ["2\n", "1\n", "0\n", "0\n"]) {
    await agent.undo({ paths: ["a"] }, "/");
    assert.deepEqual([box.read("a"), box.read("b")], [text, "3\n"]);
  }
});

Deno.test("an id brings back its own call's damage, and not a later call's", async () => {
  using box = await Sandbox.withCommit({ one: "1", two: "2" });
  await box.sh("echo a > a; echo b > b");
  const agent = new Agent(box);
  const id = await agent.run("rm a one");
  await agent.run("rm b two");
  assert.deepEqual(
    (await previewUndo(box.workspace(), { id })).steps.map((step) => "path" in step && step.path),
    ["a", "one"].map((name) => agent.path(name)),
  );
  assert.deepEqual((await agent.undo({ id })).lines, ["a", "one"]);
});

Deno.test("nothing is written through a link, or over a folder", async () => {
  using box = Sandbox.bare();
  await box.sh(
    "mkdir d ~/out; echo saved > d/f; echo saved > g; echo saved > h; echo mine > ~/out/f",
  );
  const agent = new Agent(box);
  await agent.run("rm -r d g h; ln -s ~/out d; mkdir g; ln -s ~/out/f h");
  assert.deepEqual(
    (await agent.undo({ force: true })).lines,
    ["d/f !in-the-way", "g !in-the-way", "h"],
  );
  assert.deepEqual([box.read("../../out/f"), box.read("h")], ["mine\n", "saved\n"]);
});

Deno.test("committed files come from the recorded commit, as a checkout would write them", async () => {
  using box = Sandbox.bare();
  await box.sh(String.raw`git init -q; mkdir src; echo '*.bat eol=crlf' > .gitattributes
    printf 'a\r\n' > a.bat; echo x > src/run; chmod +x src/run; ln -s src/run link; echo 1 > edited
    echo 1 > gone-before; echo 1 > later; git add -A; git commit -qm x; rm gone-before`);
  const [agent, before] = [new Agent(box), tree(box.repo)];
  await agent.run("rm -r src a.bat link; echo 2 > edited");
  await agent.stop();
  await tick();
  box.write("later", "mine\n");
  assert.deepEqual((await agent.undo()).lines, ["a.bat", "edited", "link", "src/run"]);
  assert.deepEqual(tree(box.repo), { ...before, later: tree(box.repo).later });
});

Deno.test("a switch of branch loses nothing, but a file dropped by a commit can be asked for", async () => {
  using box = await Sandbox.withCommit();
  await box.sh("git switch -qc work; echo a > a; echo b > b; git add .; git commit -qm x");
  const agent = new Agent(box);
  const switched = await agent.run("git switch -q main");
  assert.deepEqual((await agent.undo()).lines, []);
  assert.deepEqual((await agent.undo({ id: switched })).lines, []);
  await box.sh("git switch -q work");
  const id = await agent.run("git reset -q --hard HEAD~");
  assert.deepEqual((await agent.undo({ paths: ["a"] })).lines, ["a"]);
  assert.deepEqual((await agent.undo({ id })).lines, ["b"]);
});

Deno.test("a move over a committed file is undone, and a soft reset changed no file", async () => {
  using box = await Sandbox.withCommit({ a: "1\n" });
  await box.sh("echo 2 > a; git commit -qam two; echo b > b; touch -t 200101010000 b");
  const agent = new Agent(box);
  await agent.run("mv b a");
  assert.deepEqual([(await agent.undo()).lines, box.read("a")], [["a", "b"], "2\n"]);
  await agent.run("git reset -q --soft HEAD~");
  assert.deepEqual((await agent.undo()).lines, []);
});

Deno.test("an undo runs none of the repository's filters or hooks", async () => {
  using box = await Sandbox.withCommit({ ".gitattributes": "*.bin filter=x\n", "a.bin": "a" });
  await box.sh(`git branch old; echo 1 > s; git add s; echo 2 > s`);
  const agent = new Agent(box);
  await agent.run("rm a.bin; git branch -qD old; git add s");
  await box.sh(`git config filter.x.smudge 'touch ~/ran; cat'; mkdir -p .git/hooks; cd .git/hooks
    for h in reference-transaction post-index-change; do echo 'touch ~/ran' > $h; chmod +x $h; done`);
  assert.deepEqual((await agent.undo()).lines, ["a.bin !filtered", "refs/heads/old", "s (staged)"]);
  await box.sh("test ! -e ~/ran");
});

Deno.test("a staged-only version returns to the index, even after git has pruned it", async () => {
  using box = await Sandbox.withCommit({ a: "committed\n" });
  await box.sh("echo staged > a; echo only > b; git add .; echo working > a; rm b");
  const agent = new Agent(box);
  await agent.run("git reset -q --hard; git gc -q --prune=now");
  assert.deepEqual((await agent.undo()).lines, ["a", "a (staged)", "b (staged)"]);
  assert.equal(await box.sh("git show :a :b; cat a"), "staged\nonly\nworking\n");
});

Deno.test("a staged version that the call committed is not staged again", async () => {
  using box = await Sandbox.withCommit({ a: "committed\n" });
  await box.sh("echo staged > a; git add a; echo working > a");
  const agent = new Agent(box);
  await agent.run("git commit -qm x; git add a");
  assert.deepEqual((await agent.undo()).lines, []);
});

Deno.test("dropped stashes, branches and tags come back while git has their commits", async () => {
  using box = await Sandbox.withCommit();
  await box.sh(`for n in 1 2; do echo $n > README.md; git stash -q -m "try $n"; done
    git tag -am v1 v1; git branch packed; git pack-refs --all; git branch fix/a; git branch old`);
  const state = "git stash list; git for-each-ref";
  const [agent, before] = [new Agent(box), await box.sh(state)];
  const drop = "git stash clear; git branch -qD packed fix/a; git tag -d v1";
  await agent.run(drop, { paths: [], refs: true });
  await agent.stop();
  await box.sh("git branch -qD old");
  await agent.undo();
  await box.sh("git branch old");
  assert.equal(await box.sh(state), before);

  await agent.run("git stash clear; git reflog expire --expire=now --all; git gc -q --prune=now");
  assert.deepEqual((await agent.undo()).lines, Array(2).fill("refs/stash !not-in-git"));
});

Deno.test("saved work comes back after .git is deleted, from any folder of the project", async () => {
  using box = await Sandbox.withCommit({ "src/a": "committed\n" });
  await box.sh("echo staged > src/a; git add .; echo working > src/a; echo n > notes");
  const agent = new Agent(box);
  await agent.run("rm -rf .git notes src/a");
  assert.deepEqual((await agent.undo({}, "src")).lines, ["notes", "src/a", "src/a.staged"]);
  assert.equal(await box.sh("cat src/a src/a.staged"), "working\nstaged\n");
});

Deno.test("saved work comes back after the project is deleted, by a call or later", async () => {
  using box = await Sandbox.withCommit();
  await box.sh("mkdir d; echo n > d/notes");
  const agent = new Agent(box);
  await agent.run("true");
  await agent.stop();
  Deno.removeSync(box.repo, { recursive: true });
  assert.deepEqual((await agent.undo({}, "..")).lines, ["d/notes"]);
  await agent.run("cd ..; rm -rf shop");
  assert.deepEqual(await agent.read(), ["deleted d/notes"]);
  await agent.undo();
  assert.equal(box.read("d/notes"), "n\n");
});

Deno.test("a deleted worktree gets its committed files from the main repository", async () => {
  using box = await Sandbox.withCommit();
  await box.sh("git worktree add -q ../other; echo n > ../other/notes");
  const [agent, before] = [new Agent(box), tree(`${box.home}/code/other`)];
  const id = await agent.run("cd ..; rm -rf other", { cwd: "../other" });
  await agent.undo({ id });
  assert.deepEqual(tree(`${box.home}/code/other`), before);
});

Deno.test("a repository that a call deletes by name comes back with its history", async () => {
  using box = Sandbox.bare();
  await box.sh("git init -q lib; cd lib; echo a > a; git add a; git commit -qm first; git gc -q");
  const agent = new Agent(box);
  await agent.run("cd lib; git commit -q --allow-empty -m second", { paths: ["lib"] });
  assert.deepEqual((await agent.undo()).lines, []);
  await agent.run("rm -rf lib", { paths: ["lib"] });
  await agent.undo();
  assert.equal(
    await box.sh("cd lib; git fsck; git status -s; git log --format=%s"),
    "second\nfirst\n",
  );
});

Deno.test("what a snapshot had no time for comes from the one before", async () => {
  using box = Sandbox.bare();
  await box.sh("for n in $(seq 510); do echo $n > $n; done");
  const agent = new Agent(box);
  await agent.run("touch *", { caps: { callMs: Infinity } });
  await agent.run("rm *", { caps: { callMs: 0 } });
  assert.deepEqual([(await agent.undo()).lines.length, (await agent.undo()).lines.length], [
    500,
    10,
  ]);
});

Deno.test("another workspace's snapshots are left alone", async () => {
  using box = await Sandbox.withCommit();
  await box.sh("git init -q ../other; echo a > ../other/a");
  const agent = new Agent(box);
  await agent.run("rm a", { cwd: "../other" });
  for (const cwd of [".", "..", "../.."]) assert.deepEqual((await agent.undo({}, cwd)).lines, []);
});

Deno.test("a damaged object is reported and never restored, and a later save mends it", async () => {
  using box = Sandbox.bare();
  await box.sh("for f in a b c; do echo $f > $f; done");
  const agent = new Agent(box);
  const id = await agent.run("rm a c; echo new > b");
  Deno.writeTextFileSync(agent.objectHolding("a\n")!, "x\n");
  Deno.removeSync(agent.objectHolding("b\n")!);
  assert.deepEqual((await agent.undo()).lines, ["a !damaged", "b !damaged", "c"]);
  assert.equal(await box.sh("ls; cat b"), "b\nc\nnew\n");
  box.write("copy", "a\n");
  await agent.hook("./script");
  assert.deepEqual((await agent.undo({ id, paths: ["a"] })).lines, ["a"]);
});

Deno.test("a damaged record is reported, and no path is read from it", async () => {
  using box = Sandbox.bare();
  box.write("notes", "n");
  const agent = new Agent(box);
  const id = await agent.run("rm notes");
  const record = agent.store.path(partPath(id, "record"));
  Deno.writeTextFileSync(record, Deno.readTextFileSync(record).replace('/notes",', '/nodes",'));
  const { lines, damaged } = await agent.undo();
  assert.deepEqual([lines, damaged], [[], [id]]);
  await assert.rejects(agent.undo({ id }), /is damaged/);
  await assert.rejects(agent.undo({ id: "../../x" }), /No snapshot has the id/);
});
