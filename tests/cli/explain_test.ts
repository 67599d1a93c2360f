import assert from "node:assert/strict";
import { hook, shellEvent, trailOf } from "../support/hooks.ts";
import { Sandbox } from "../support/sandbox.ts";

const explained = async (box: Sandbox, ...args: string[]) =>
  JSON.parse((await box.magus(["explain", "-o", "json", ...args])).stdout);

Deno.test("explain shows the programs as a tree, with what is lost and saved, and records nothing", async () => {
  using box = await Sandbox.sample();
  const line = "sudo sh -c 'cd src && rm app.ts' && ./build";
  const { decision, programs, lost, saved, findings } = await explained(box, line);
  assert.equal(decision, "ask");
  assert.deepEqual(programs.map(({ program }) => program), ["sudo", "build"]);
  const [, rm] = programs[0].runs[0].runs;
  assert.deepEqual([rm.command, rm.where, rm.effects], ["rm app.ts", ["in src"], [
    "delete src/app.ts",
  ]]);
  assert.deepEqual(lost, [{ what: "src/app.ts", why: "edited" }]);
  assert.deepEqual([saved.workspace, saved.paths], [true, ["src/app.ts"]]);
  assert.deepEqual([findings[0].rule, findings[0].layer], ["delete-work", "default"]);

  const { code, stdout } = await box.magus(["explain", "rm 'a\x1b[2J' README.md"]);
  assert.equal(code, 0);
  assert.match(stdout, /^Runs\n {2}rm .*\n {4}-> delete .*README.md \(edited\).*Verdict: ask\n$/s);
  assert.ok(!stdout.includes("\x1b"));
  assert.deepEqual((await explained(box, "--path", "README.md")).effects, ["edit README.md"]);
  assert.deepEqual(await trailOf(box), []);
  assert.equal((await box.magus(["snapshot", "ls", "-o", "json"])).stdout.trim(), "[]");
});

Deno.test("explain finds a stop by its ref from any folder, and judges it again", async () => {
  using box = await Sandbox.sample();
  await hook(box, "codex", shellEvent(box, "codex", "git reset --hard"));
  const [{ ref, reason }] = await trailOf(box);
  assert.match(reason, /^This would throw away uncommitted edits in 2 files/);
  await box.sh("git commit -qam Save");
  const { stdout } = await box.magus(["explain", ref, "-o", "json"], { cwd: box.home });
  const { decision, recorded } = JSON.parse(stdout);
  assert.deepEqual([recorded.decision, recorded.reason, decision], ["deny", reason, "pass"]);

  const unknown = await box.magus(["explain", "0123456789ab"]);
  assert.deepEqual([unknown.code, /No stopped call/.test(unknown.stderr)], [2, true]);
  assert.equal((await box.magus(["explain"])).code, 2);
});
