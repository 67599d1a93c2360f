import assert from "node:assert/strict";
import { Sandbox } from "../support/sandbox.ts";

Deno.test("the judgement says what each change would lose or merely alter", async () => {
  using box = await Sandbox.sample();
  const { loss } = await box.judge(
    "rm -r src notes.txt; sed -i s/a/b/ README.md; echo x > new.txt; git restore README.md; git stash drop",
  );
  const short = (path: string) => path.slice(box.repo.length + 1);
  assert.deepEqual(
    loss.changes.map(({ change, files, alters }) => [
      change.how,
      files.map(({ path, kind }) => `${kind} ${short(path)}`),
      alters && short(alters),
    ]),
    [
      ["delete", ["edited src/app.ts"], "src"],
      ["delete", [], "notes.txt"],
      ["edit", [], "README.md"],
      ["git", [], "README.md"],
    ],
  );
  assert.deepEqual(loss.discards.map(({ touched }) => touched.map(short)), [["README.md"]]);
  assert.deepEqual(loss.history.map(({ stashes }) => stashes?.[0]?.name), ["stash@{0}"]);
});

Deno.test("a call that destroys nothing, or only edits, runs no git", async () => {
  using box = await Sandbox.sample();
  await box.sh(
    `mkdir ~/spy; printf '#!/bin/sh\\necho "$@" >> ~/asked\\nexit 1\\n' > ~/spy/git; chmod +x ~/spy/git`,
  );
  const asked = async (input: string, flags: string[] = []) => {
    // The first call fills the cache of the committed policy.
    await box.verdict(input, flags);
    box.write("../../asked", "");
    await box.verdict(input, flags, { env: { PATH: `${box.home}/spy:${box.env.PATH}` } });
    return box.read("../../asked");
  };
  assert.equal(await asked("ls src"), "");
  assert.equal(await asked("echo x > README.md; echo y >> notes.txt"), "");
  assert.equal(await asked("src/app.ts", ["--path"]), "");
  assert.notEqual(await asked("rm -r src"), "");
});

Deno.test("each policy in force gives up its own paths", async () => {
  using box = await Sandbox.withCommit({
    "magus.jsonc": '{ "rules": { "delete-work": "advise" } }',
  });
  box.write("drafts/a.txt", "draft");
  box.write("notes/a.txt", "note");
  box.write("magus.jsonc", '{ "disposable": ["drafts"] }');
  assert.equal((await box.judge("rm -r drafts")).decision, "advise");
  assert.equal((await box.judge("rm -r notes")).decision, "ask");
});
