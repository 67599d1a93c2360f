import assert from "node:assert/strict";
import { BINARY } from "../support/sandbox.ts";
import {
  call,
  claudeCode,
  codex,
  copilot,
  type Driver,
  PLUGIN_HOSTS,
  runHost,
  shell,
  spawn,
} from "./rig/mod.ts";
import {
  assertGuarded,
  count,
  doctor,
  GUARDED_SCRIPT,
  REFUSAL,
  trail,
  wire,
  withMagus,
} from "./support.ts";

const TIMED_CALLS = 60;

for (const host of [claudeCode, codex]) {
  Deno.test(`${host.name}: resident wiring guards as the command does, subagents included`, async () => {
    await using run = await runHost(host, {
      permissive: true,
      setUp: wire(host, "--resident"),
      script: [
        ...GUARDED_SCRIPT,
        spawn({ prompt: "Look around", script: [shell("echo >> magus.jsonc")] }),
      ],
    });
    assertGuarded(run);
    assert.match(run.steps.at(-1)!.subagents[0]!.steps[0]!.text, /A worker may not/);
    const commands = (await trail(run)).filter(({ kind }) => kind === "command");
    assert.deepEqual(commands.filter(({ agent }) => agent).map(({ rule }) => rule), [
      "hook-wiring",
    ]);
    assert.match(await doctor(run.workspace, host), /^ok wired resident[^\n]*$/);
  });

  Deno.test(`${host.name}: resident wiring works for the user, in a subdirectory`, async () => {
    await using run = await runHost(host, {
      permissive: true,
      cwd: "sub",
      // Codex then has no transcript to name.
      args: host === codex ? ["--ephemeral"] : [],
      async setUp(workspace) {
        workspace.write("sub/a.txt", "a\n");
        await wire(host, "--resident --user")(workspace);
      },
      script: [shell("mkdir denied"), shell("touch ran")],
    });
    assert.ok(run.steps[0]!.text.includes(REFUSAL));
    assert.ok(run.workspace.has("sub/ran"));
  });

  Deno.test(`${host.name}: nothing gets past a killed server`, async () => {
    await using run = await runHost(host, {
      permissive: true,
      async setUp(workspace) {
        await wire(host, "--resident")(workspace);
        withMagus(workspace, `[ "$1" = mcp ] && echo $$ > ~/server.pid; exec '${BINARY}' "$@"`);
      },
      script: [
        shell("kill -9 $(cat ~/server.pid) && echo killed $((6 * 7))"),
        shell("mkdir denied"),
        shell("mkdir denied"),
      ],
    });
    assert.match(run.steps[0]!.text, /killed 42/);
    assert.ok(!run.workspace.has("denied"));
    // Claude Code starts the server again, and Codex blocks every call from then on.
    assert.ok(run.steps[2]!.text.includes(host === codex ? "hook failed" : REFUSAL));
  });

  Deno.test(`${host.name}: a model that calls the hook tool leaves no record`, async () => {
    const madeUp = {
      hook_event_name: "PreToolUse",
      tool_name: "Skill",
      tool_input: { skill: "made-up" },
    };
    await using run = await runHost(host, {
      permissive: true,
      config: host === claudeCode ? { permissions: { allow: ["mcp__magus__hook"] } } : {},
      setUp: wire(host, "--resident"),
      script: [
        host === codex ? call("hook", madeUp, "mcp__magus") : call("mcp__magus__hook", madeUp),
      ],
    });
    assert.match(run.steps[0]!.text, /No such tool|unsupported call/);
    assert.ok(!(await trail(run)).some(({ input }) => input === "made-up"));
  });

  Deno.test(`${host.name}: reports the time per tool call in each mode`, async () => {
    const medians = [];
    for (const flags of [undefined, "", "--resident"]) {
      medians.push(await medianCallMs(host, flags));
    }
    const [bare, command, resident] = medians.map((ms) => ms.toFixed(1));
    console.log(
      `${host.name}: ${bare} ms unwired, ${command} ms command hook, ${resident} ms resident`,
    );
  });
}

for (const host of PLUGIN_HOSTS) {
  Deno.test(`${host.name}: the plugin keeps one server, and replaces one that dies`, async () => {
    await using run = await runHost(host, {
      permissive: true,
      async setUp(workspace) {
        await wire(host)(workspace);
        withMagus(workspace, `[ "$1" = mcp ] && echo $$ >> ~/servers; exec '${BINARY}' "$@"`);
      },
      script: [
        shell("true"),
        shell("kill -9 $(cat ~/servers)"),
        shell("mkdir denied"),
        shell("mkdir denied"),
      ],
    });
    assert.ok(run.steps[2]!.text.includes(REFUSAL) && run.steps[3]!.text.includes(REFUSAL));
    assert.equal(count(run.workspace.read(`${run.workspace.home}/servers`)!, "\n"), 2);
  });

  Deno.test(`${host.name}: reports the time per tool call, with the plugin and without`, async () => {
    const [bare, wired] = [await medianCallMs(host, undefined), await medianCallMs(host, "")];
    console.log(`${host.name}: ${bare.toFixed(1)} ms unwired, ${wired.toFixed(1)} ms resident`);
  });
}

/** From the model's asking for a call to its hearing back. No flags means no magus. */
async function medianCallMs(host: Driver, flags: string | undefined) {
  await using run = await runHost(host, {
    permissive: true,
    setUp: flags === undefined ? undefined : wire(host, flags),
    script: Array.from({ length: TIMED_CALLS }, (_, index) => shell(`echo ${index}`)),
  });
  const judged = (await trail(run)).filter(({ kind }) => kind === "command");
  assert.equal(judged.length, flags === undefined ? 0 : TIMED_CALLS);
  const times = run.steps.map(({ sentAt, answeredAt }) => answeredAt - sentAt).sort((a, b) =>
    a - b
  );
  return times[TIMED_CALLS / 2]!;
}

Deno.test("copilot: Claude Code's resident hook, which it also loads, does not lock it out", async () => {
  await using run = await runHost(copilot, {
    permissive: true,
    async setUp(workspace) {
      await wire(copilot)(workspace);
      await workspace.sh("magus agent harness apply --id claude-code --resident");
    },
    script: GUARDED_SCRIPT,
  });
  assertGuarded(run);
});
