import assert from "node:assert/strict";
import { guardedBox, harness, hook, shellEvent } from "../support/hooks.ts";
import { type RunOptions, Sandbox } from "../support/sandbox.ts";

async function doctor(box: Sandbox, options?: RunOptions) {
  const { code, stdout } = await box.magus(["doctor", "-o", "json"], options);
  const checks: Record<string, string>[] = JSON.parse(stdout).checks;
  for (const { status, message, fix } of checks) assert.ok(status === "ok" || fix, message);
  const about = (name: string) =>
    checks.filter(({ subject }) => subject === name).map(({ status, message, fix }) =>
      `${status}: ${message}: ${fix}`
    ).join("\n");
  return { code, about };
}

Deno.test("doctor follows a host from unwired, through untrusted, to calling", async () => {
  using box = await guardedBox();
  assert.match((await doctor(box)).about("hosts"), /^problem: none is wired/);
  box.write("GEMINI.md", "");
  const unwired = await doctor(box);
  assert.equal(unwired.code, 1);
  await box.sh(/magus agent .*/.exec(unwired.about("gemini"))![0]);
  assert.match(
    (await doctor(box)).about("gemini"),
    /not trusted; has not called yet: .*trust the folder/,
  );

  box.write(
    "../../.gemini/trustedFolders.json",
    JSON.stringify({ [`${box.home}/code`]: "TRUST_FOLDER" }),
  );
  for (const command of ["mkdir a", "mkdir b", "ln -s a b"]) {
    await hook(box, "gemini", shellEvent(box, "gemini", command));
  }
  const { code, about } = await doctor(box);
  assert.equal(code, 0);
  assert.match(about("gemini"), /^ok: wired in .gemini\/settings.json; last called \d+\w ago/);
  assert.match(about("denies"), /workspace:folders 2 times, workspace:links 1 time/);
  assert.match((await box.magus(["doctor"])).stdout, /^ok +binary +on PATH/);
});

Deno.test("doctor finds a missing binary, a broken policy, dead state and broken or stale wiring", async () => {
  using box = await guardedBox();
  await box.sh("magus agent harness apply --id claude-code,cursor --require; rm -r .claude/skills");
  box.write(".cursor/hooks.json", "{");
  box.write("magus.jsonc", '{ "rules": { "stage-al": "deny" } }');
  box.write(".git/magus", "");
  const { code, about } = await doctor(box, { env: { PATH: "/usr/bin:/bin" } });
  assert.equal(code, 1);
  assert.match(about("binary"), /^problem.*export PATH=/);
  assert.match(about("policy"), /^problem.*stage-all/);
  assert.match(about("state"), /^problem/);
  assert.match(about("cursor"), /^problem: Cannot parse .cursor\/hooks.json:1/);
  assert.match(
    about("claude-code"),
    /SKILL.md: magus agent harness apply --id claude-code$/,
  );
});

Deno.test("a comment that the host cannot read is kept, and every command says what it costs", async () => {
  using box = await guardedBox();
  for (const folder of [".claude", ".gemini"]) {
    box.write(`${folder}/settings.json`, "// note\n{}\n");
  }
  for (const command of ["agent harness apply", "agent harness verify", "doctor"]) {
    const { stdout } = await box.magus(command.split(" "));
    assert.deepEqual(stdout.match(/\w+ \w+ cannot read comments/g), [
      "Claude Code cannot read comments",
    ]);
  }
  assert.equal((await doctor(box)).code, 1);
});

Deno.test("a damaged ledger is a problem", async () => {
  using box = await Sandbox.withCommit();
  await box.sh("magus agent harness apply --id cursor && magus job fork a && magus doctor");
  box.write(".git/magus/ledger.json", "{");
  const { code, stdout } = await box.magus(["doctor"]);
  assert.equal(code, 1);
  assert.match(stdout, /problem +leases +the ledger is damaged/);
});

const OFF = '{"disableAllHooks": true}';

/** A host, the files that switch its hooks off, and the variables that do. */
const SWITCHED_OFF: [string, Record<string, string>, Record<string, string>?][] = [
  ["claude-code", { "~/.claude/settings.json": OFF }],
  ["claude-code", { "~/moved/settings.json": OFF }, { CLAUDE_CONFIG_DIR: "../../moved" }],
  ["claude-code", { "~/.claude/settings.json": '{"env": {"CLAUDE_CODE_SIMPLE": "1"}}' }],
  ["claude-code --user", { ".claude/settings.json": `\ufeff${OFF}\r\n` }],
  ["codex", { "~/.codex/config.toml": "[features]\nhooks = false # for now\n" }],
  ["codex", { ".codex/config.toml": "features = { codex_hooks = false }\n" }],
  ["codex", {
    "~/.codex/config.toml": 'hooks.state."REPO/.codex/hooks.json:pre_tool_use:0:0".enabled = false',
  }],
  ["copilot", { "~/.copilot/settings.json": OFF }],
  ["copilot", { ".github/copilot/settings.local.json": OFF }],
  ["gemini", { "~/.gemini/settings.json": '// mine\n{"hooksConfig": {"enabled": false}}' }],
  ["gemini", { "~/system.json": '{"hooksConfig": {"disabled": ["magus"]}}' }, {
    GEMINI_CLI_SYSTEM_SETTINGS_PATH: "../../system.json",
  }],
  ["opencode", {}, { OPENCODE_DISABLE_PROJECT_CONFIG: "1" }],
];

for (const [wiring, files, env] of SWITCHED_OFF) {
  const [culprit] = [...Object.keys(files), ...Object.keys(env ?? {})];
  Deno.test(`doctor and verify fail when ${culprit} switches ${wiring} off`, async () => {
    using box = await guardedBox();
    const id = ["--id", ...wiring.split(" ")];
    await harness(box, ["apply", ...id]);
    for (const [path, text] of Object.entries(files)) {
      box.write(path.replace("~", box.home), text.replace("REPO", box.repo));
    }
    for (const command of [["doctor"], ["agent", "harness", "verify", ...id]]) {
      const { code, stdout } = await box.magus(command, { env });
      assert.equal(code, 1, stdout);
      assert.ok(stdout.includes(culprit!), stdout);
      assert.match(stdout, /switches magus's hooks off/);
    }
  });
}

Deno.test("a switch that a later file overrules is no problem", async () => {
  using box = await guardedBox();
  box.write("../../.claude/settings.json", OFF);
  box.write(".claude/settings.local.json", '{"disableAllHooks": false}');
  await harness(box, ["apply"]);
  assert.equal((await doctor(box)).code, 0);
});

Deno.test("doctor and verify fail on dead state, a git that refuses, and a misnamed policy", async () => {
  using box = await Sandbox.withCommit();
  await harness(box, ["apply", "--id", "cursor"]);
  const assertBothFail = async (problem: RegExp, env?: Record<string, string>) => {
    for (const command of ["doctor", "agent harness verify"]) {
      const { code, stdout } = await box.magus(command.split(" "), { env });
      assert.equal(code, 1, stdout);
      assert.match(stdout, problem);
    }
  };
  await assertBothFail(/nothing can be recorded/, { MAGUS_STATE_DIR: "README.md/state" });
  box.write("magus.json", "{}");
  await assertBothFail(/magus\.json\b/);
  await box.sh("rm magus.json; git config core.repositoryformatversion 99");
  await assertBothFail(/git.*cannot see uncommitted work/);
});

Deno.test("doctor leaves no state folder behind", async () => {
  using box = Sandbox.bare();
  assert.match((await doctor(box)).about("state"), /^ok: nothing recorded yet/);
  assert.equal(await box.sh("ls -A"), "");
});
