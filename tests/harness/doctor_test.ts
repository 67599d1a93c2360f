import assert from "node:assert/strict";
import { guardedBox, hook, shellEvent } from "../support/hooks.ts";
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
    /SKILL.md: magus agent harness apply --id claude-code --require/,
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
