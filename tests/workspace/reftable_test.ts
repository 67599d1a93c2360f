import assert from "node:assert/strict";
import { currentBranch, headCommit, readRef, remoteHead } from "../../lib/workspace/repository.ts";
import { Sandbox } from "../support/sandbox.ts";
import { HAS_REFTABLE } from "./support.ts";

async function assertAgreesWithGit(box: Sandbox, cwd: string, step: string) {
  const { disk, repository } = box.workspace(cwd);
  const ask = async (args: string) =>
    (await box.sh(`git ${args} || :`, { cwd })).trim() || undefined;
  assert.equal(currentBranch(disk, repository), await ask("branch --show-current"), step);
  assert.equal(headCommit(disk, repository), await ask("rev-parse -q --verify HEAD"), step);
  const listed = await ask("for-each-ref --format='%(objectname) %(refname)'");
  const refs = new Map(listed?.split("\n").map((line) => line.split(" ").reverse()));
  for (const ref of [...refs.keys(), "refs/heads/n7", "refs/heads/n", "refs/z", "A"]) {
    assert.equal(readRef(disk, repository, ref), refs.get(ref), `${ref} after ${step}`);
  }
}

for (const format of ["files", "reftable", "reftable --object-format=sha256"]) {
  const ignore = format !== "files" && !HAS_REFTABLE;
  Deno.test(`refs are read as git reads them: ${format}`, { ignore }, async () => {
    using box = Sandbox.bare();
    const steps = [
      `git init -q -b main ${format === "files" ? "" : `--ref-format=${format}`}`,
      `git commit -q --allow-empty -m One; git tag -am One v1; git branch café
        git config reftable.blockSize 512; git update-ref refs/remotes/origin/trunk HEAD
        git symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/trunk`,
      "seq 150 | sed 's,.*,create refs/heads/n& HEAD,' | git update-ref --stdin; git pack-refs --all",
      "git branch -qD n7; git checkout -q n9; git commit -q --allow-empty -m Two",
      "git checkout -q --detach; git worktree add -q ../linked main",
    ];
    for (const step of steps) {
      await box.sh(step);
      await assertAgreesWithGit(box, ".", step);
    }
    await assertAgreesWithGit(box, "../linked", "a linked worktree");
    const { disk, repository } = box.workspace();
    assert.equal(remoteHead(disk, repository, "origin"), "trunk");
  });
}

Deno.test(
  "pushes are judged by their branch in a reftable",
  { ignore: !HAS_REFTABLE },
  async () => {
    using box = Sandbox.bare();
    await box.sh(`git init -q -b stable --ref-format=reftable ../origin
    git -C ../origin commit -q --allow-empty -m One
    git clone -q --ref-format=reftable ../origin .; git checkout -qb topic`);
    assert.equal((await box.verdict("git push --force-with-lease")).decision, "pass");
    assert.notEqual((await box.verdict("git push origin --delete stable")).decision, "pass");
  },
);

Deno.test("a damaged reftable is read to an end", { ignore: !HAS_REFTABLE }, async () => {
  using box = Sandbox.bare();
  await box.sh(`git init -q -b main --ref-format=reftable; git commit -q --allow-empty -m One
    git pack-refs`);
  const path = `${box.repo}/.git/reftable/${box.read(".git/reftable/tables.list").trim()}`;
  const whole = Deno.readFileSync(path);
  for (let at = 0; at < 120; at++) {
    for (const bytes of [whole.subarray(0, at), whole.with(at, 0), whole.with(at, 255)]) {
      Deno.writeFileSync(path, bytes);
      const { disk, repository } = box.workspace();
      assert.match(headCommit(disk, repository) ?? "", /^([0-9a-f]{40})?$/);
    }
  }
});
