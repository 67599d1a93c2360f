import assert from "node:assert/strict";
import { status } from "../../lib/git/status.ts";
import { Sandbox } from "../support/sandbox.ts";
import { addSubmodule, edited, HAS_LFS } from "../workspace/support.ts";

Deno.test("an edit to a marked file is an edit, and the mark alone is none", async () => {
  for (const mark of ["assume-unchanged", "skip-worktree"]) {
    const odd = '"odd\nname\\';
    using box = await Sandbox.withCommit({ a: "one\n", "d/b": "one\n", gone: "", [odd]: "one\n" });
    await box.sh("ln -s a link; git add link; git commit -qm Link");
    assert.deepEqual(await edited(box), []);
    await box.sh(`git ls-files -z | git update-index -z --${mark} --stdin; touch a; rm gone`);
    assert.deepEqual(await edited(box), []);
    assert.equal((await box.judge("rm a")).decision, "pass");

    await box.sh("echo two >a; echo two >d/b; ln -sf d/b link");
    box.write(odd, "two\n");
    assert.deepEqual(await edited(box), [odd, "a", "d/b", "link"]);
    assert.deepEqual(await edited(box, ["d"]), ["d/b"]);
    const workspace = box.workspace();
    assert.equal((await status(workspace, workspace.repository))[0].hiddenBy, mark);
    assert.notEqual((await box.judge("rm a")).decision, "pass");
  }
});

Deno.test("a sparse checkout is clean, until a file outside it is written", async () => {
  for (const index of ["--sparse-index", "--no-sparse-index"]) {
    using box = await Sandbox.withCommit({ "in/a": "one\n", "out/a": "one\n", "out/d/b": "one\n" });
    await box.sh(`git sparse-checkout set --cone ${index} in`);
    assert.deepEqual(await edited(box), []);
    box.write("out/a", "two\n");
    assert.deepEqual(await edited(box), ["out/a"]);
  }
});

Deno.test("a submodule counts as edited for each kind of work in it", async () => {
  using box = await Sandbox.withCommit();
  await box.sh(`${addSubmodule("m")}; git config submodule.m.ignore all`);
  const steps: [script: string, paths: string[]][] = [
    [":", []],
    ["echo new >b", ["m"]],
    ["git add b", ["m"]],
    ["git commit -qm More", ["m"]],
    ["git reset -q --hard HEAD~", []],
    ["git update-index --assume-unchanged a; echo two >a", ["m"]],
    ["cd ..; git submodule -q deinit -f m", []],
  ];
  for (const [script, paths] of steps) {
    await box.sh(script, { cwd: "m" });
    assert.deepEqual(await edited(box), paths, script);
  }
});

/** Git reads every file that is no older than its index, as happens just after a clone. */
const AGE_INDEX = "touch -t 200101010000 .git/index";

Deno.test("a file that a filter stores in another form is edited only when it was", async () => {
  using box = await Sandbox.withCommit({ ".gitattributes": "*.key filter=rot\n", plain: "one\n" });
  await box.sh(`git config filter.rot.clean 'tr a-z n-za-m'; echo one >a.key; echo one >b.key
    touch -t 202001010000 *.key; git add .; git commit -qm Keys; ${AGE_INDEX}`);
  assert.deepEqual(await edited(box), []);
  await box.sh("echo two >a.key; chmod +x b.key; echo two >plain");
  assert.deepEqual(await edited(box), ["a.key", "b.key", "plain"]);
});

Deno.test(
  "a fresh Git LFS clone is clean, and an edit in it is seen",
  { ignore: !HAS_LFS },
  async () => {
    using box = await Sandbox.withCommit();
    await box.sh(`git lfs install; git lfs track '*.bin'; echo one >a.bin; echo other >b.bin
    git add .; git commit -qm Data; cd ..; mv shop origin; git clone -q "file://$PWD/origin" shop`);
    for (const script of [AGE_INDEX, "touch -t 202001010000 *.bin"]) {
      await box.sh(script);
      assert.deepEqual(await edited(box), [], script);
    }
    assert.equal((await box.verdict("git reset --hard")).decision, "pass");
    await box.sh("echo two >a.bin");
    assert.deepEqual(await edited(box), ["a.bin"]);
  },
);
