import assert from "node:assert/strict";
import { Sandbox } from "../support/sandbox.ts";
import { expect, runSuggestion } from "./support.ts";

/** `side` conflicts with `main` in a.txt, and changes b.txt without a conflict. */
async function diverged() {
  const box = await Sandbox.withCommit({ "a.txt": "a\n", "b.txt": "b\n", "c.txt": "c\n" });
  await box.sh(`git switch -qc side; echo side | tee -a a.txt b.txt; git commit -qam side
    git switch -q main; echo main >> a.txt; git commit -qam main`);
  return box;
}

Deno.test("a conflict may be given up until someone has worked on it", async () => {
  using box = await diverged();
  for (
    const [start, ...givingUp] of [
      ["merge side", "git merge --abort", "git reset --merge"],
      ["rebase side", "git rebase --abort", "git rebase --skip"],
      ["cherry-pick side", "git cherry-pick --abort", "git cherry-pick --skip"],
      ["revert side", "git revert --abort"],
    ]
  ) {
    const commands = [...givingUp, "git reset --hard"];
    await box.sh(`! git ${start}`);
    await expect(box, { allowed: commands });
    await box.sh("echo 'half resolved' >> a.txt");
    await expect(box, { stopped: commands });
    await box.sh("echo resolved > a.txt; git add a.txt");
    await expect(box, { stopped: commands });
    await runSuggestion(box, givingUp[0]!);
    assert.equal(
      await box.sh(`git status --short; magus undo >/dev/null; cat a.txt
        git checkout -q a.txt; magus snapshot rm --all >/dev/null`),
      "resolved\n",
    );
  }
});

Deno.test("only a rebase that is given up takes unstaged edits in other files", async () => {
  using box = await diverged();
  await box.sh("! git merge side; echo work >> c.txt");
  await expect(box, {
    allowed: ["git merge --abort", "git checkout --theirs a.txt"],
    stopped: ["git reset --hard"],
  });
  await box.sh("git reset -q --hard; ! git rebase side; echo work >> c.txt");
  await expect(box, { stopped: ["git rebase --abort"], allowed: ["git rebase --continue"] });
  await box.sh(
    "git rebase --abort; git format-patch -1 --stdout side > ../patch; ! git am ../patch",
  );
  await expect(box, { allowed: ["git am --abort"] });
  await box.sh("echo 'by hand' >> a.txt; git add a.txt");
  await expect(box, { stopped: ["git am --abort", "git am --skip"] });
});

Deno.test("git rm does not check a conflicted file, so magus does", async () => {
  using box = await diverged();
  await box.sh("! git merge side");
  await expect(box, { allowed: ["git rm a.txt"] });
  await box.sh("echo resolved > a.txt; echo work >> c.txt");
  await expect(box, { stopped: ["git rm a.txt"], allowed: ["git rm c.txt"] });
});

Deno.test("a commit's only ref is neither moved nor deleted", async () => {
  using box = await diverged();
  await box.sh(`git branch old main~1; git tag v0 main~1
    git tag -m v1 v1 $(git commit-tree -p main -m Tagged main^{tree})`);
  const forms = (branch: string, tag: string) => [
    `git branch -f ${branch} main`,
    `git checkout -B ${branch}`,
    `git switch -C ${branch} main`,
    `git branch -M ${branch}`,
    `git worktree add -B ${branch} ../other`,
    `git branch -f ${branch} "$commit"`,
    `git update-ref refs/heads/${branch} main`,
    `echo delete refs/heads/${branch} | git update-ref --stdin`,
    `git refs delete refs/heads/${branch}`,
    `git tag -d ${tag}`,
    `git tag -fa ${tag} -m again`,
    `git update-ref -d refs/tags/${tag}`,
  ];
  await expect(box, {
    stopped: [
      ...forms("side", "v1"),
      "git tag | xargs git tag -d",
      "git switch side && git update-ref HEAD main",
    ],
    allowed: [
      ...forms("old", "v0"),
      ...forms("new", "v2"),
      "git checkout -B main",
      "git tag -f v1 v1^{}",
    ],
  });
  await runSuggestion(box, "git branch -f side main");
  await runSuggestion(box, "git tag -d v1");
  assert.match(await box.sh("git log --all --format=%s | sort"), /Tagged\n.*side/s);
});

Deno.test("submodule.recurse widens what a reset, a checkout and a restore take", async () => {
  using box = await Sandbox.withCommit();
  await box.sh(`git clone -q . ../lib; git -c protocol.file.allow=always submodule -q add ../lib lib
    git commit -qm lib; echo new > lib/new.txt; git config submodule.recurse yes`);
  const commands = [
    "git reset --hard",
    "git checkout -f",
    "git checkout -- lib",
    "git restore .",
    "git reset --merge",
    "git stash -k",
  ];
  await expect(box, { allowed: commands, stopped: ["git rm -f lib"] });
  box.write("lib/README.md", "edited\n");
  await expect(box, {
    stopped: commands,
    allowed: ["git restore --no-recurse-submodules .", "git -c submodule.recurse=0 reset --hard"],
  });
  await box.sh("git switch -qc side; git commit -q --allow-empty -m side; git switch -q main");
  await box.sh("git merge -q --no-ff --no-commit side");
  await expect(box, { stopped: ["git merge --abort"] });
});

Deno.test("a bare push is judged by the settings of the remote that it goes to", async () => {
  using box = await Sandbox.withCommit();
  await box.sh(
    "git remote add origin ../a; git remote add backup ../b; git config remote.backup.mirror on",
  );
  await expect(box, {
    allowed: ["git push"],
    stopped: ["git push backup", "git push --repo=backup"],
  });
  for (const key of ["branch.main.pushRemote", "remote.pushDefault", "branch.main.remote"]) {
    await box.sh(`git config ${key} backup`);
    await expect(box, { stopped: ["git push"], allowed: ["git push origin"] });
    await box.sh(`git config --unset ${key}`);
  }
  await box.sh("git config remote.origin.push +main; git config --add remote.origin.push next");
  await expect(box, { stopped: ["git push"] });
});

Deno.test("a moved tag is not sent to a lease, which git would reject", async () => {
  using box = await Sandbox.sample();
  await box.sh("git tag v1");
  for (
    const command of [
      "git push -f origin v1",
      "git push origin +refs/tags/v2",
      "git push -f origin tag v2",
      "git push -f origin feature v1",
      "git tag -f v2 && git push -f origin v2",
    ]
  ) {
    const [ruling] = (await box.judge(command)).rulings;
    assert.deepEqual([ruling?.rule, ruling?.next], ["force-push", undefined], command);
  }
});

Deno.test("no stash or commit saves an edit that git is told to overlook", async () => {
  using box = await diverged();
  const always = ["rm a.txt", "git commit -am wip && rm a.txt", "git checkout side -- a.txt"];
  const resets = ["git reset --hard", "git checkout .", "git stash"];
  await box.sh("git update-index --skip-worktree a.txt; echo local >> a.txt");
  await expect(box, { stopped: always, allowed: resets });
  await box.sh(
    "git update-index --no-skip-worktree a.txt; git update-index --assume-unchanged a.txt",
  );
  await expect(box, { stopped: [...always, ...resets] });
  await runSuggestion(box, "git reset --hard");
  await box.sh("magus undo");
  assert.match(box.read("a.txt"), /local/);
});
