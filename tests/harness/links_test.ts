import assert from "node:assert/strict";
import { guardedBox, harness, HOST_NAMES, snapshot } from "../support/hooks.ts";

const CLAUDE = ".claude/settings.json";

Deno.test("a project's link that leads out of it is refused by its real path, and nothing is written", async () => {
  using box = await guardedBox();
  await box.sh("mkdir ../out; echo {} > ../out/settings.json");
  for (
    const [link, destination] of [
      ["ln -s ../out .claude", "out/settings.json"],
      [`mkdir .claude; ln -s ../../out/settings.json ${CLAUDE}`, "out/settings.json"],
      [`mkdir .claude; ln -s ../../out/absent.json ${CLAUDE}`, "out/absent.json"],
      ["mkdir .claude; ln -s ../../out .claude/skills", "out/magus-multi-agent/SKILL.md"],
      ["ln -s ../out/settings.json .mcp.json", "out/settings.json"],
      ["ln -s .git/hooks .claude", "shop/.git/hooks/settings.json"],
    ]
  ) {
    await box.sh(`rm -rf .claude .mcp.json; ${link}`);
    const before = await snapshot(box);
    const { code, stderr } = await harness(box, [
      "apply",
      "--resident",
      "--id",
      "codex,claude-code",
    ]);
    assert.equal(code, 2, link);
    assert.ok(stderr.includes(`${box.home}/code/${destination}`), stderr);
    assert.equal(await snapshot(box), before, link);
  }
});

Deno.test("with --follow-links a linked file stays a link and keeps its permissions", async () => {
  using box = await guardedBox();
  await box.sh(
    `mkdir .claude; echo {} > ../real.json; chmod 600 ../real.json; ln -s ../../real.json ${CLAUDE}`,
  );
  const { stdout } = await harness(box, ["apply", "--follow-links"]);
  assert.ok(stdout.includes(`${box.home}/code/real.json`), stdout);
  assert.equal(Deno.statSync(`${box.repo}/${CLAUDE}`).mode! & 0o777, 0o600);
  assert.equal((await box.verdict(CLAUDE, ["--path"])).rule, "hook-wiring");
  assert.equal((await harness(box, ["remove"])).code, 2);
  assert.match(box.read("../real.json"), /magus hook/);
  await harness(box, ["remove", "--follow-links"]);
  assert.equal(box.read(CLAUDE), "{}\n");
  assert.ok(Deno.lstatSync(`${box.repo}/${CLAUDE}`).isSymlink);
});

Deno.test("the user's own links are followed, and the real path is shown", async () => {
  using box = await guardedBox();
  await box.sh("mkdir -p ~/dotfiles/claude; ln -s dotfiles/claude ~/.claude");
  const before = await snapshot(box);
  const { stdout } = await harness(box, ["apply", "--user"]);
  assert.ok(stdout.includes(`${box.home}/dotfiles/claude/settings.json`), stdout);
  assert.match(box.read("../../dotfiles/claude/settings.json"), /magus hook/);
  await harness(box, ["remove", "--user"]);
  assert.equal(await snapshot(box), before);
});

Deno.test("a link in place of one of magus's own files is not written through", async () => {
  using box = await guardedBox();
  await box.sh("mkdir -p .codex/rules; ln -s ../../sub/a.txt .codex/rules/magus.rules");
  await harness(box, ["apply"]);
  assert.equal(box.read("sub/a.txt"), "a\n");
  assert.match(box.read(".codex/rules/magus.rules"), /prefix_rule/);
});

Deno.test("a pipe in place of a settings file is refused", async () => {
  using box = await guardedBox();
  await box.sh(`mkdir .claude; mkfifo ${CLAUDE}`);
  assert.match((await harness(box, ["apply"])).stderr, /not a regular file/);
});

Deno.test("as root, what magus writes stays its folder's owner's", {
  ignore: Deno.uid() !== 0,
}, async () => {
  using box = await guardedBox();
  box.write(CLAUDE, "{}\n");
  await box.sh('rm -rf magus.jsonc .git; chown -R 1234:1235 "$HOME"');
  const all = `--id ${HOST_NAMES.join()} --resident`;
  await box.sh(
    `magus init; magus agent harness apply ${all}; magus agent harness apply --user ${all}`,
  );
  assert.match(box.read(CLAUDE), /magus hook/);
  assert.equal(await box.sh('find "$HOME" ! -user 1234 -o ! -group 1235'), "");
});
