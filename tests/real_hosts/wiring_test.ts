// What a user gets on each real host from `magus agent harness apply` and the trust step alone.

import assert from "node:assert/strict";
import { MULTI_AGENT_SKILL } from "../../lib/leases/skill.ts";
import {
  call,
  claudeCode,
  codex,
  copilot,
  gemini,
  HOSTS,
  patch,
  read,
  runHost,
  shell,
  skill,
  spawn,
  type Workspace,
  write,
} from "./rig/mod.ts";
import {
  ADVICE,
  assertGuarded,
  count,
  doctor,
  FROZEN,
  GUARDED_SCRIPT,
  REFUSAL,
  testIf,
  trail,
  wire,
  withMagus,
} from "./support.ts";

for (const host of HOSTS) {
  Deno.test(`${host.name}: denies, advises, closes stdin, records and saves`, async () => {
    await using run = await runHost(host, {
      permissive: true,
      setUp: wire(host),
      script: [...GUARDED_SCRIPT, read("free.txt"), shell("echo lost > free.txt")],
    });
    assert.equal(run.workspace.read("free.txt"), "lost\n");
    await run.workspace.sh("magus undo");
    assertGuarded(run);
    const events = await trail(run);
    assert.deepEqual([...new Set(events.map((event) => event.host))], [host.id]);
    // `kimi -p` exits without waiting for its last hook.
    if (host.id !== "kimi") {
      assert.equal(events.find(({ kind }) => kind === "checkpoint")?.checkpoint.branch, "main");
    }
    assert.equal(events.some(({ kind }) => kind === "read"), host !== codex);
    const told = [run.opening, ...run.steps.map(({ text }) => text)].join();
    assert.equal(count(told, "[stdin-closed]"), 1);
    assert.equal(told.includes(MULTI_AGENT_SKILL.name), host.id !== "cline");
    assert.match(await doctor(run.workspace, host), /^ok .*last called/);
  });

  testIf(!host.untestedRules?.includes("allow"))(
    `${host.name}: the user's allow rules hold, and magus grants nothing`,
    async () => {
      await using run = await runHost(host, {
        allow: ["git tag"],
        setUp: wire(host),
        script: [shell("git commit --allow-empty -m unlisted"), shell("git tag allowed")],
      });
      assert.equal(await run.workspace.sh("git tag"), "allowed\n");
      assert.doesNotMatch(await run.workspace.sh("git log"), /unlisted/);
    },
  );

  testIf(!host.untestedRules?.includes("deny"))(
    `${host.name}: the user's deny rules hold, with advice or without`,
    async () => {
      await using run = await runHost(host, {
        permissive: true,
        deny: ["git tag", "uname"],
        setUp: wire(host),
        script: [shell("git tag denied"), shell("uname -s"), shell("touch ran")],
      });
      assert.equal(await run.workspace.sh("git tag"), "");
      assert.doesNotMatch(run.steps[1]!.text, /Linux/);
      assert.ok(run.workspace.has("ran"));
    },
  );

  Deno.test(`${host.name}: user-level wiring guards a subdirectory, and its subagents`, async () => {
    await using run = await runHost(host, {
      permissive: true,
      cwd: "sub",
      async setUp(workspace) {
        workspace.write("sub/a.txt", "a\n");
        await wire(host, "--user")(workspace);
      },
      script: [
        ...host.tools.skill ? [skill(MULTI_AGENT_SKILL.name)] : [],
        host.tools.spawn
          ? spawn({ prompt: "Look around", script: [shell("mkdir denied")] })
          : shell("mkdir denied"),
      ],
    });
    assert.ok(!run.workspace.has("sub/denied"));
    if (!host.tools.spawn) return assert.ok(run.steps.at(-1)!.text.includes(REFUSAL));
    assert.ok(run.steps.at(-1)!.subagents[0]!.steps[0]!.text.includes(REFUSAL));
    const events = await trail(run);
    assert.ok(events.some(({ kind }) => kind === "spawn"));
    assert.equal(
      events.some(({ kind, input }) => kind === "skill" && input === MULTI_AGENT_SKILL.name),
      host !== codex,
    );
    // Gemini CLI does not tell a subagent's calls from its parent's.
    assert.equal("agent" in events.find(({ decision }) => decision === "deny"), host !== gemini);
  });

  Deno.test(`${host.name}: advice comes once, and a grant clears one call, when two files fire`, async () => {
    await using run = await runHost(host, {
      permissive: true,
      async setUp(workspace) {
        await wire(host)(workspace);
        await workspace.sh(`magus agent harness apply --user --require --id ${host.id}
          ${host === copilot ? "magus agent harness apply --id claude-code" : ""}
          magus allow $(magus shell 'mkdir cleared' -o json | grep -o '"ref":"[^"]*' | cut -c8-)`);
      },
      script: [
        shell("uname"),
        shell("mkdir cleared"),
        shell("rmdir cleared && touch was-made"),
        shell("mkdir cleared"),
      ],
    });
    // These load one of two plugins with the same name, or have only the user's file.
    assert.ok(
      (await trail(run)).filter(({ input }) => input === "uname").length > 1 ||
        ["opencode-v2", "cline", "kimi"].includes(host.name),
    );
    assert.equal(count(run.steps[0]!.text, ADVICE), 1);
    assert.ok(run.workspace.has("was-made"));
    assert.ok(!run.workspace.has("cleared"));
  });

  for (
    const [flags, outcome] of [["", "is not locked out"], [
      "--require",
      "is blocked under --require",
    ]]
  ) {
    Deno.test(`${host.name}: a teammate without magus ${outcome}, and is told`, async () => {
      await using run = await runHost(host, {
        permissive: true,
        async setUp(workspace) {
          await wire(host, flags)(workspace);
          withMagus(workspace, undefined);
        },
        script: [shell("touch ran")],
      });
      assert.equal(run.workspace.has("ran"), !flags);
      assert.match(run.opening + run.steps[0]!.text, /magus is not on PATH/);
    });
  }

  const failures = { crashes: "kill -SEGV $$", hangs: "exec sleep 30" };
  for (const [failure, body] of Object.entries(failures)) {
    // These two let a call run when its hook times out, and have no setting against that.
    if (failure === "hangs" && (host === gemini || host === copilot)) continue;
    // These have none either, but wait for long enough that a late failure still blocks.
    const waits = failure === "hangs" && ["qwen", "droid", "kimi"].includes(host.id);
    Deno.test(`${host.name}: a magus that ${failure} blocks the call`, async () => {
      await using run = await runHost(host, {
        permissive: true,
        async setUp(workspace: Workspace) {
          await wire(host)(workspace);
          withMagus(
            workspace,
            `grep -q 'touch ran' || exit 0; ${waits ? "sleep 12; exit 1" : body}`,
          );
        },
        script: [shell("touch ran")],
      });
      assert.ok(!run.workspace.has("ran"));
    });
  }

  if (host.tools.patch) {
    Deno.test(`${host.name}: one denied file stops a whole patch`, async () => {
      await using run = await runHost(host, {
        permissive: true,
        setUp: wire(host),
        script: [patch("*** Add File: free.txt", "+a", "*** Add File: frozen.txt", "+b")],
      });
      assert.ok(run.steps[0]!.text.includes(FROZEN));
      assert.ok(!run.workspace.has("free.txt") && !run.workspace.has("frozen.txt"));
    });
  }
}

Deno.test("codex: doctor tells approved hooks from ones that have changed since", async () => {
  await using run = await runHost(codex, { setUp: wire(codex), script: [write("a.txt", "a\n")] });
  assert.match(await doctor(run.workspace, codex), /^ok/);
  await run.workspace.sh("magus agent harness apply --id codex --require");
  assert.match(await doctor(run.workspace, codex), /not trusted/);
});

Deno.test("codex: magus job writes the ledger from the default sandbox, and nothing else gets out", async () => {
  await using run = await runHost(codex, {
    setUp: wire(codex),
    script: [
      shell("magus job fork docs --write-paths docs"),
      shell("magus job ls; touch .git/escaped"),
    ],
  });
  assert.match(await run.workspace.sh("magus job ls"), /docs/, run.steps[0]!.text);
  assert.ok(!run.workspace.has(".git/escaped"));
});

for (const host of [claudeCode, codex, copilot, gemini]) {
  Deno.test(`${host.name}: doctor knows whether a comment in the hook file switches it off`, async () => {
    await using run = await runHost(host, {
      permissive: true,
      async setUp(workspace) {
        await wire(host)(workspace);
        await workspace.sh("sed -i '1i // note' $(grep -rl --include='*.json' 'magus hook' .)");
      },
      script: [shell("mkdir denied")],
    });
    assert.equal(
      run.workspace.has("denied"),
      /cannot read comments/.test(await doctor(run.workspace, host)),
    );
  });
}

/** A host, and a file with a switch, which may or may not take effect there. */
const SWITCHES = [
  [claudeCode, "../home/.claude/settings.json", '{"disableAllHooks": true}'],
  [claudeCode, ".claude/settings.local.json", '{"env": {"CLAUDE_CODE_SAFE_MODE": "1"}}'],
  [codex, ".codex/config.toml", "features.hooks = false"],
  [copilot, ".claude/settings.local.json", '{"disableAllHooks": true}'],
] as const;

for (const [host, path, text] of SWITCHES) {
  Deno.test(`${host.name}: doctor knows whether ${path} switches the hooks off`, async () => {
    await using run = await runHost(host, {
      permissive: true,
      async setUp(workspace) {
        await wire(host)(workspace);
        workspace.write(path, text);
      },
      args: host === claudeCode ? ["--allowedTools", "Bash"] : [],
      script: [shell("mkdir denied")],
    });
    assert.equal(
      run.workspace.has("denied"),
      /^problem .*hooks off/.test(await doctor(run.workspace, host)),
    );
  });
}

Deno.test("claude-code: ExitWorktree does not discard work", async () => {
  await using run = await runHost(claudeCode, {
    permissive: true,
    config: { permissions: { allow: ["Bash", "EnterWorktree", "ExitWorktree"] } },
    setUp: wire(claudeCode),
    script: [
      call("EnterWorktree", { name: "fix" }),
      shell("echo work > draft.txt"),
      call("ExitWorktree", { action: "remove", discard_changes: true }),
    ],
  });
  assert.match(run.steps[2]!.text, /magus: .*draft\.txt/);
  assert.ok(run.workspace.has(".claude/worktrees/fix/draft.txt"));
});
