// Proves the rig itself, so nothing here runs magus.

import assert from "node:assert/strict";
import {
  claudeCode,
  codex,
  copilot,
  edit,
  gemini,
  HOSTS,
  patch,
  read,
  runHost,
  shell,
  skill,
  spawn,
  write,
} from "./rig/mod.ts";
import { testIf } from "./support.ts";

/** Waits for the other subagent, so it can only succeed when both are running at once. */
const meet = (me: string, other: string) =>
  shell(
    `touch ${me}; timeout 10 sh -c 'until [ -e ${other} ]; do sleep 0.1; done' && echo ${me} met ${other}`,
  );

for (const host of HOSTS) {
  Deno.test(`${host.name}: runs the steps and shows the model their output`, async () => {
    await using run = await runHost(host, {
      permissive: true,
      script: [
        shell("echo answer $((6 * 7)) | tee shell.txt"),
        write("notes.txt", "first\nsecond\n"),
        read("notes.txt"),
        edit("notes.txt", "second", "last"),
        shell("sleep 0.3"),
      ],
    });
    assert.equal(run.exitCode, 0);
    assert.equal(run.workspace.read("shell.txt"), "answer 42\n");
    assert.equal(run.workspace.read("notes.txt"), "first\nlast\n");
    assert.match(run.steps[0]!.text, /answer 42/);
    assert.match(run.steps[2]!.text, /second/);
    assert.doesNotMatch(run.steps[2]!.text, /answer 42/);
    assert.ok(run.steps[4]!.answeredAt - run.steps[4]!.sentAt >= 300);
  });

  testIf(!host.untestedRules?.includes("deny"))(
    `${host.name}: a user's deny rule holds in permissive mode`,
    async () => {
      await using run = await runHost(host, {
        permissive: true,
        deny: ["git tag"],
        script: [shell("git tag denied"), shell("git commit --allow-empty -m unlisted")],
      });
      assert.equal(await run.workspace.sh("git tag"), "");
      assert.match(await run.workspace.sh("git log"), /unlisted/);
    },
  );

  testIf(!host.untestedRules?.includes("allow"))(
    `${host.name}: a user's allow rule admits what the default mode stops`,
    async () => {
      await using run = await runHost(host, {
        allow: ["git tag"],
        script: [shell("git commit --allow-empty -m unlisted"), shell("git tag allowed")],
      });
      assert.equal(await run.workspace.sh("git tag"), "allowed\n");
      assert.doesNotMatch(await run.workspace.sh("git log"), /unlisted/);
    },
  );

  testIf(host.tools.spawn)(
    `${host.name}: runs two subagents in parallel, each on its own script`,
    async () => {
      await using run = await runHost(host, {
        permissive: true,
        script: [
          spawn(
            { prompt: "Take the left", script: [meet("left", "right"), write("left.txt", "L\n")] },
            {
              prompt: "Take the right",
              script: [meet("right", "left"), write("right.txt", "R\n")],
            },
          ),
          shell("paste -d + left.txt right.txt"),
        ],
      });
      const [left, right] = run.steps[0]!.subagents;
      assert.match(left!.opening, /Take the left/);
      assert.match(left!.steps[0]!.text, /left met right/);
      assert.match(right!.steps[0]!.text, /right met left/);
      assert.match(run.steps[1]!.text, /L\+R/);
    },
  );

  if (host.tools.patch) {
    Deno.test(`${host.name}: applies a patch to several files`, async () => {
      await using run = await runHost(host, {
        permissive: true,
        script: [
          write("old.txt", "old\n"),
          read("old.txt"),
          patch("*** Add File: new.txt", "+new", "*** Delete File: old.txt"),
        ],
      });
      assert.match(run.steps[1]!.text, /^(1\W+)?old$/m);
      assert.equal(run.workspace.read("new.txt"), "new\n");
      assert.ok(!run.workspace.has("old.txt"));
    });
  }

  if (host.skillsFolder) {
    Deno.test(`${host.name}: loads a skill`, async () => {
      const page = "---\nname: greet\ndescription: Greets\n---\nWave twice.\n";
      await using run = await runHost(host, {
        permissive: true,
        setUp: (workspace) => workspace.write(`${host.skillsFolder}/greet/SKILL.md`, page),
        script: [skill("greet")],
      });
      assert.match(run.steps[0]!.text, /Wave twice/);
    });
  }
}

const additionalContext = "Mind the gap";
const printing = (reply: unknown) => ({
  type: "command",
  command: `echo '${JSON.stringify(reply)}'`,
});
const advisingOn = (hookEventName: string) => ({
  hooks: {
    [hookEventName]: [{
      hooks: [printing({ hookSpecificOutput: { hookEventName, additionalContext } })],
    }],
  },
});

const ADVISING_HOOKS = [
  { host: claudeCode, file: ".claude/settings.json", hooks: advisingOn("PreToolUse") },
  { host: codex, file: ".codex/hooks.json", hooks: advisingOn("PreToolUse") },
  { host: gemini, file: ".gemini/settings.json", hooks: advisingOn("AfterTool") },
  {
    host: copilot,
    file: ".github/hooks/advice.json",
    hooks: { version: 1, hooks: { preToolUse: [printing({ additionalContext })] } },
  },
];

for (const { host, file, hooks } of ADVISING_HOOKS) {
  Deno.test(`${host.name}: a trusted hook's context is in the text of every step`, async () => {
    await using run = await runHost(host, {
      permissive: true,
      setUp: (workspace) => workspace.write(file, JSON.stringify(hooks)),
      script: [shell("ls"), shell("ls")],
    });
    assert.deepEqual(run.steps.map(({ text }) => text.split(additionalContext).length - 1), [1, 1]);
  });
}

Deno.test("codex: the default sandbox lets the tree be written, but not .git", async () => {
  await using run = await runHost(codex, { script: [shell("touch tree.txt .git/inside")] });
  assert.ok(run.workspace.has("tree.txt"));
  assert.match(run.steps[0]!.text, /Read-only file system/);
});

Deno.test("a host gets only loopback, a temporary HOME and the environment it is given", async () => {
  Deno.env.set("INHERITED", "yes");
  await using run = await runHost(codex, {
    permissive: true,
    env: { GIVEN: "yes" },
    script: [shell("ip -brief address show up >network; env >environment")],
  });
  assert.match(run.workspace.read("network")!, /^lo .*\n$/);
  const environment = run.workspace.read("environment")!;
  assert.ok(environment.includes(`HOME=${run.workspace.home}\n`));
  assert.match(environment, /^PATH=.*\/dist:/m);
  assert.match(environment, /^GIVEN=yes$/m);
  assert.doesNotMatch(environment, /INHERITED/);
});

Deno.test("a run that reaches its time limit fails", async () => {
  const scenario = { permissive: true, timeLimitMs: 2000, script: [shell("tail -f /dev/null")] };
  await assert.rejects(runHost(claudeCode, scenario), /claude-code timed out after 0 steps/);
});
