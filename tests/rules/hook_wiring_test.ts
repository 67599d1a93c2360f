import assert from "node:assert/strict";
import { filesDecidingHooks, locationOf, SCOPES } from "../../lib/hosts/locations.ts";
import { HOSTS } from "../../lib/hosts/mod.ts";
import { Sandbox } from "../support/sandbox.ts";

const SETTINGS = ".claude/settings.json";

async function assertStops(box: Sandbox, expected: boolean, commands: string[]) {
  for (const command of commands) {
    const { rulings } = await box.judge(command);
    assert.equal(rulings.some(({ rule }) => rule === "hook-wiring"), expected, command);
  }
}

Deno.test("every file that a host names as deciding its hooks is guarded", async () => {
  using box = Sandbox.bare();
  const workspace = box.workspace();
  const files = HOSTS.flatMap((host) => SCOPES.map((scope) => locationOf(host, scope, workspace)))
    .flatMap(filesDecidingHooks);
  await assertStops(box, true, [...new Set(files)].map((path) => `echo >> '${path}'`));
});

Deno.test("git may restore a hook file only when that changes nothing", async () => {
  using box = await Sandbox.withCommit({ [SETTINGS]: "{}\n", ".github/ci.yml": "a\n" });
  await box.sh(`git branch same
    git switch -qc other; echo '{"a": 1}' > ${SETTINGS}; git commit -qam Other
    git switch -qc more main; echo {} > .claude/settings.local.json; git add -A; git commit -qm More
    git switch -q main`);
  await assertStops(box, false, [
    `git checkout -- ${SETTINGS}`,
    "git restore .claude",
    "git restore --staged --worktree .claude",
    `git checkout same -- ${SETTINGS}`,
    "cd .claude && git checkout HEAD settings.json",
    "git clean -fd .claude",
    "git fetch && git checkout origin/main -- .github",
  ]);
  await assertStops(box, true, [
    `git checkout other -- ${SETTINGS}`,
    "git restore --source other .claude",
    "git checkout more -- .claude",
    'git checkout "$REV" -- .claude',
    `git reset other -- ${SETTINGS} && git checkout -- ${SETTINGS}`,
    "git fetch origin same:same && git checkout same -- .claude",
    `git rm -f ${SETTINGS}`,
    "git rm -r .claude",
  ]);

  box.write(".claude/settings.local.json", "{}\n");
  await assertStops(box, false, ["git restore .claude"]);
  await assertStops(box, true, ["git clean -fd .claude"]);

  box.write(SETTINGS, '{"hooks": {}}\n');
  await box.sh(`git update-index --assume-unchanged ${SETTINGS}`);
  await assertStops(box, true, [`git checkout -- ${SETTINGS}`, "git restore .claude"]);
  await box.sh(`git update-index --no-assume-unchanged ${SETTINGS}; git add ${SETTINGS}`);
  await assertStops(box, false, ["git restore .claude"]);
  await assertStops(box, true, ["git restore -SW .claude", "git checkout HEAD -- .claude"]);
});
