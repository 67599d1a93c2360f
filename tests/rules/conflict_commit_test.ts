import assert from "node:assert/strict";
import { Sandbox } from "../support/sandbox.ts";

const EXAMPLE = "<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n";
const FILLER = "1\n2\n3\n4\n5\n6\n7\n8\n";

/** Two branches that differ in the last line of each file, of which one shows markers on purpose. */
async function diverged() {
  const box = await Sandbox.withCommit({ "src/a b.txt": "base\n", "guide.md": EXAMPLE + FILLER });
  await box.sh(`git switch -qc other; echo other | tee -a src/* guide.md; git commit -qam Other
    git switch -q main; echo main | tee -a src/* guide.md; git commit -qam Main`);
  return box;
}

async function refusal(box: Sandbox, command: string) {
  const { rulings } = await box.judge(command);
  return rulings.find(({ rule }) => rule === "conflict-commit")?.message;
}

async function assertStops(box: Sandbox, expected: boolean, commands: string[]) {
  for (const command of commands) {
    assert.equal(await refusal(box, command) !== undefined, expected, command);
  }
}

Deno.test("markers count when the line stages them, and not when it resolves them first", async () => {
  using box = await diverged();
  await box.sh("! git merge -q other");
  await assertStops(box, true, [
    "git add -A; git commit -m Merge",
    "cd src && git add . && git commit -m Merge",
    "npm test && git commit -am Merge",
    "git diff --name-only --diff-filter=U | xargs git add && git merge --continue",
    "git checkout --ours guide.md && git commit -am Merge",
  ]);
  await assertStops(box, false, [
    "git commit -m Merge",
    "git commit -m Merge; git add -A",
    "git commit -a --dry-run",
    "git checkout --theirs . && git commit -am Merge",
    "sed -i '/^[<=>]/d' src/* guide.md && git commit -am Merge",
    "python3 resolve.py && git commit -am Merge",
  ]);
});

Deno.test("the index is what is committed, whatever the file now holds", async () => {
  using box = await diverged();
  await box.sh("! git merge -q other; git checkout -q --ours guide.md; git add -A");
  box.write("src/a b.txt", "resolved\n");
  assert.match(await refusal(box, "git commit -m Merge") ?? "", /left in src\/a b\.txt\. /);
  await assertStops(box, false, ["git commit -am Merge", "git add src && git commit -m Merge"]);
});

Deno.test("markers that a side had, or that were typed on purpose, pass", async () => {
  using box = await diverged();
  await box.sh("! git merge -q other; git checkout -q --ours .; git add -A");
  box.write("new.md", EXAMPLE);
  box.write("guide.md", `${EXAMPLE}${FILLER}both\n`);
  await assertStops(box, false, ["git add -A && git commit -m Merge"]);
  await box.sh("git add -A");
  await assertStops(box, false, ["git commit -m Merge"]);
});

for (
  const [start, finish] of [
    ["git rebase other", "git rebase --continue"],
    ["git cherry-pick other", "git cherry-pick --continue"],
    ["git merge --squash other", "git commit -m Squash"],
    [
      "echo a >> guide.md; git stash -q; echo b >> guide.md; git commit -qam B; git stash pop",
      "git commit -m Popped",
    ],
  ]
) {
  Deno.test(`markers are found before \`${finish}\``, async () => {
    using box = await diverged();
    await box.sh(`${start} || true`);
    await assertStops(box, true, [`git add -u && ${finish}`]);
    await box.sh("git add -u");
    await assertStops(box, true, [finish]);
  });
}
