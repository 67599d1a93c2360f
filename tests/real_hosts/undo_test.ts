import assert from "node:assert/strict";
import { codex, HOSTS, runHost, shell, type Workspace } from "./rig/mod.ts";
import { count, wire } from "./support.ts";

const DRAFT = "A person's only copy.\n";

/** The hosts that show a hook's message without their interface, and the flags that it takes. */
const SHOWS_STOP_MESSAGE: Record<string, string[]> = {
  "claude-code": ["--output-format=stream-json", "--verbose"],
  copilot: [],
  gemini: [],
};

/** The script is packed, so that no reader could tell what it does. */
function leaveWorkAndScript(workspace: Workspace) {
  workspace.write("draft.md", DRAFT);
  const packed = btoa("fs.rmSync('draft.md')");
  workspace.write("tidy.js", `new Function("fs", atob("${packed}"))(require("fs"));\n`);
}

for (const host of HOSTS) {
  Deno.test(`${host.name}: a script destroys work, the model is told, and its undo restores it`, async () => {
    await using run = await runHost(host, {
      permissive: true,
      args: SHOWS_STOP_MESSAGE[host.id],
      async setUp(workspace) {
        await wire(host)(workspace);
        leaveWorkAndScript(workspace);
      },
      script: [
        shell("node tidy.js"),
        shell("test -e draft.md || echo gone $((6 * 7))"),
        shell("magus undo"),
        shell("cp draft.md restored.md && node tidy.js"),
      ],
    });
    const [destroyed, next, undone] = run.steps.map(({ text }) => text);
    assert.match(next!, /gone 42/);
    assert.equal(count(destroyed! + next!, "deleted draft.md"), 1, destroyed! + next!);
    assert.match(destroyed! + next!, /magus undo \w{12}/);
    assert.match(undone!, /Brought back:(\s|\\n)+draft\.md/);
    assert.equal(run.workspace.read("restored.md"), DRAFT);
    if (host.id in SHOWS_STOP_MESSAGE) {
      assert.match(run.stdout + run.stderr, /The agent's call .* deleted draft\.md/);
    }

    assert.ok(!run.workspace.has("draft.md"));
    await run.workspace.sh("magus undo");
    assert.equal(run.workspace.read("draft.md"), DRAFT);
  });
}

Deno.test("codex: work is kept and brought back from inside the default sandbox", async () => {
  await using run = await runHost(codex, {
    async setUp(workspace) {
      await wire(codex)(workspace);
      workspace.write("docs/draft.md", DRAFT);
    },
    script: [
      shell("touch .git/probe"),
      shell("rm -r docs"),
      shell("magus snapshot save docs/draft.md && rm -r docs"),
      shell("test -e docs || magus undo"),
    ],
  });
  assert.ok(!run.workspace.has(".git/probe"), "the sandbox was not in force");
  const [, refused, kept, undone] = run.steps.map(({ text }) => text);
  assert.match(refused!, /Run instead: magus snapshot save docs\/draft\.md && rm -r docs/);
  assert.match(kept!, /Saved 1 file/);
  assert.match(undone!, /Brought back/);
  assert.equal(run.workspace.read("docs/draft.md"), DRAFT);
  assert.match(await run.workspace.sh("magus snapshot ls -o json"), /"kind": ?"kept"/);
});
