import assert from "node:assert/strict";
import { whenReady } from "../../lib/base/deferred.ts";
import { gitBoolean, type GitConfig, gitConfig } from "../../lib/git/config.ts";
import { Sandbox } from "../support/sandbox.ts";
import { countGits } from "../workspace/support.ts";

function read<T>(box: Sandbox, pick: (config: GitConfig) => T) {
  const workspace = box.workspace();
  return whenReady(() => pick(gitConfig(workspace, workspace.repository)));
}

Deno.test("settings read the same from git and from the cache", async () => {
  using box = await Sandbox.withCommit();
  await box.sh(`git config remote.Up.push one; git config --add remote.Up.push +two
    git config remote.pushDefault Up; printf '[submodule]\\nrecurse\\n' >>.git/config
    git config alias.x '!echo "a
b"'; git config color.ui never`);
  for (const _ of ["cold", "cached"]) {
    const settings = await read(box, (config) => [
      config.all("Remote.Up.PUSH"),
      config.get("remote.up.push"),
      config.get("remote.pushDefault"),
      config.boolean("submodule.recurse"),
      config.subsections("remote"),
      config.get("alias.x"),
      config.get("color.ui"),
    ]);
    assert.deepEqual(settings, [
      ["one", "+two"],
      undefined,
      "Up",
      true,
      ["Up"],
      '!echo "a\nb"',
      "never",
    ]);
  }
});

Deno.test("booleans are read as git reads them", async () => {
  using box = Sandbox.bare();
  for (
    const value of ["true", "Yes", "ON", "1", "-1", "2k", "0xa", "false", "no", "off", "00", ""]
  ) {
    const answer = await box.sh(`git -c a.b=${value} config --type=bool a.b`);
    assert.equal(`${gitBoolean(value)}\n`, answer, value);
  }
});

Deno.test("the cache follows each file and branch that the settings depend on", async () => {
  using box = await Sandbox.withCommit();
  const set = (file: string, value: string) => `git config -f ${file} alias.x ${value}`;
  const steps: [script: string, value: string | undefined][] = [
    ["git config include.path ../later; git config includeIf.onbranch:b.path '~/on-b'", undefined],
    [set("~/.gitconfig", "global"), "global"],
    [set("later", "included"), "included"],
    [set("~/on-b", "branch"), "included"],
    ["git checkout -qb b", "branch"],
    ["rm ~/on-b later", "global"],
  ];
  for (const [script, value] of steps) {
    await box.sh(script);
    assert.equal(await read(box, (config) => config.get("alias.x")), value, script);
  }
});

Deno.test("once cached, an ordinary call starts no git, and a status one", async () => {
  using box = await Sandbox.withCommit();
  await box.sh("git config alias.co 'checkout -b'; git config core.editor 'code --wait'");
  const started = await countGits(box);
  const calls = { "git push": 0, "git co topic": 0, "rm README.md": 1 };
  for (const [command, count] of Object.entries(calls)) {
    await box.judge(command);
    started();
    await box.judge(command);
    assert.equal(started(), count, command);
  }
});

Deno.test("no credential in the settings reaches the cache", async () => {
  using box = await Sandbox.withCommit();
  const settings = {
    "remote.origin.url": "https://me:hunter2@example.com/a",
    "remote.other.url": "https://example.com/hunter2/a",
    "http.extraHeader": "Authorization: hunter2",
    "sendemail.smtpPass": "hunter2",
    "core.sshCommand": "sshpass -p hunter2 ssh",
    "alias.db": "!mysql -p hunter2",
    "alias.up": "push https://hunter2@example.com/a",
    "url.https://hunter2@example.com/.insteadOf": "ex:",
  };
  for (const [key, value] of Object.entries(settings)) await box.run("git", ["config", key, value]);
  Object.assign(box.env, { GIT_CONFIG_PARAMETERS: "'http.proxy=me:hunter2@example.com'" });
  for (const [key, value] of Object.entries(settings)) {
    assert.equal(await read(box, (config) => config.get(key)), value);
  }
  assert.doesNotMatch(await box.sh("cat .git/magus/cache/git-config-*"), /hunter2/);
  await box.sh("git config remote.https://hunter2@example.com/.promisor true");
  await read(box, (config) => config.get("alias.db"));
  assert.doesNotMatch(await box.sh("cat .git/magus/cache/git-config-*"), /hunter2/);
});
