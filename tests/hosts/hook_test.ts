import assert from "node:assert/strict";
import { guardedBox, hook, HOST_NAMES, shellEvent, trailOf } from "../support/hooks.ts";
import { envelope } from "../support/sandbox.ts";

const inHookOutput = (permissionDecision: string) => ({
  hookSpecificOutput: {
    hookEventName: "PreToolUse",
    permissionDecision,
    permissionDecisionReason: "why",
  },
});

/** Each host's deny, exactly: some take one key too many or too few as a pass. */
const DENIES: Record<string, unknown> = {
  "claude-code": inHookOutput("deny"),
  codex: inHookOutput("deny"),
  copilot: { permissionDecision: "deny", permissionDecisionReason: "why" },
  cursor: { permission: "deny", user_message: "why", agent_message: "why" },
  gemini: { decision: "deny", reason: "why" },
  opencode: { decision: "deny", reason: "why" },
};

/** The reply, with each text that holds `reason` replaced by "why". */
const shape = (stdout: string, reason: string) =>
  JSON.parse(
    stdout,
    (_, value) => typeof value === "string" && value.includes(reason) ? "why" : value,
  );

for (const host of HOST_NAMES) {
  Deno.test(`${host}: a pass is silence, a deny is in its dialect, and an ask never runs the call`, async () => {
    using box = await guardedBox();
    const send = (command: string) => hook(box, host, shellEvent(box, host, command));
    const passed = await send("ls");
    assert.deepEqual([passed.code, passed.stdout], [0, host === "cursor" ? "{}\n" : ""]);

    const denied = await send("mkdir x");
    assert.deepEqual(shape(denied.stdout, "No folders."), DENIES[host]);
    assert.equal(denied.code, host === "cursor" ? 2 : 0);
    assert.equal(denied.stderr.includes("No folders."), host === "cursor");

    const asked = shape((await send("ln -s a b")).stdout, "Look twice.");
    assert.deepEqual(asked, host === "claude-code" ? inHookOutput("ask") : DENIES[host]);
  });

  Deno.test(`${host}: input that cannot be read is denied, unless the hook only watches`, async () => {
    using box = await guardedBox();
    for (
      const input of ['{"tool_name": "Ba', "ls", "[]", "{}", '{"tool_name":"Bash","tool_input":{}}']
    ) {
      const { code, stdout, stderr } = await hook(box, host, input);
      assert.equal(code, 2, input);
      assert.deepEqual(shape(stdout, stderr.trim()), DENIES[host], input);
    }
    for (const flags of [["--observe"], ["--event", "Stop"]]) {
      const { code, stdout, stderr } = await hook(box, host, '{"tool_name": "Ba', flags);
      assert.equal(code, 0);
      assert.doesNotMatch(stdout, /deny/);
      assert.match(stderr, /not a valid JSON/);
    }
    assert.equal((await hook(box, host, "")).code, 0);
  });
}

Deno.test("advice comes with the call where the host delivers it there", async () => {
  using box = await guardedBox();
  const expected = {
    "claude-code": {
      hookSpecificOutput: { hookEventName: "PreToolUse", additionalContext: "why" },
    },
    codex: { hookSpecificOutput: { hookEventName: "PreToolUse", additionalContext: "why" } },
    copilot: { additionalContext: "why" },
    opencode: { context: "why" },
  };
  for (const [host, reply] of Object.entries(expected)) {
    assert.deepEqual(
      shape((await hook(box, host, shellEvent(box, host, "uname"))).stdout, "Mind the gap."),
      reply,
    );
  }
});

Deno.test("elsewhere advice follows its own call, once, however many hooks fire", async () => {
  using box = await guardedBox();
  const after = {
    gemini: ["AfterTool", {
      hookSpecificOutput: { hookEventName: "AfterTool", additionalContext: "why" },
    }],
    cursor: ["postToolUse", { additional_context: "why" }],
  };
  for (const [host, [hook_event_name, reply]] of Object.entries(after)) {
    const before = shellEvent(box, host, "uname");
    for (const _ of [1, 2]) assert.doesNotMatch((await hook(box, host, before)).stdout, /gap/);
    assert.doesNotMatch(
      (await hook(box, host, { ...shellEvent(box, host, "ls"), hook_event_name })).stdout,
      /gap/,
    );
    const { stdout } = await hook(box, host, { ...before, hook_event_name });
    assert.deepEqual(shape(stdout, "Mind the gap."), reply);
    assert.equal(stdout.split("Mind the gap.").length, 2);
    assert.doesNotMatch((await hook(box, host, { ...before, hook_event_name })).stdout, /gap/);
  }
});

Deno.test("Copilot hears advice once when Claude Code's hook fires too", async () => {
  using box = await guardedBox();
  const replies = await Promise.all([
    hook(box, "copilot", shellEvent(box, "copilot", "uname")),
    hook(box, "claude-code", shellEvent(box, "copilot as claude-code", "uname")),
  ]);
  assert.equal(replies.filter(({ stdout }) => stdout.includes("Mind the gap.")).length, 1);
});

Deno.test("Claude Code's hook asks in any mode of its own, and not for another host", async () => {
  using box = await guardedBox();
  const bypassing = {
    ...shellEvent(box, "claude-code", "ln -s a b"),
    permission_mode: "bypassPermissions",
  };
  const { stdout } = await hook(box, "claude-code", bypassing);
  assert.deepEqual(shape(stdout, "Look twice."), inHookOutput("ask"));
  const borrowed = ["copilot as claude-code", "cursor", "codex"].map((host) =>
    shellEvent(box, host, "ln -s a b")
  );
  for (const event of borrowed) {
    assert.deepEqual(
      shape((await hook(box, "claude-code", event)).stdout, "Look twice."),
      inHookOutput("deny"),
    );
  }
});

Deno.test("Gemini's readers get the prefix and keep their other arguments, with one notice", async () => {
  using box = await guardedBox();
  const notices = [];
  for (const command of ["cat", "sort"]) {
    const event = shellEvent(box, "gemini", command);
    event.tool_input.dir_path = "sub";
    const tool_input = { ...event.tool_input, command: `exec </dev/null; ${command}` };
    assert.deepEqual((await hook(box, "gemini", event)).reply, {
      hookSpecificOutput: { hookEventName: "BeforeTool", tool_input },
    });
    notices.push(
      (await hook(box, "gemini", { ...event, tool_input, hook_event_name: "AfterTool" })).stdout
        .includes("[stdin-closed]"),
    );
  }
  assert.deepEqual(notices, [true, false]);
});

Deno.test("where stdin is closed already, a reader is left alone", async () => {
  using box = await guardedBox();
  for (const host of ["claude-code", "codex", "copilot", "opencode"]) {
    assert.equal((await hook(box, host, shellEvent(box, host, "cat"))).stdout, "", host);
  }
});

Deno.test("Claude Code's session start closes stdin once, keeps other lines, and obeys the policy", async () => {
  for (const isOff of [false, true]) {
    using box = await guardedBox(isOff ? { rules: { "stdin-closed": "off" } } : {});
    box.write("../env", "export A=1");
    const start = () =>
      hook(box, "claude-code", envelope(box, "claude-code/session-start"), [], {
        env: { CLAUDE_ENV_FILE: `${box.repo}/../env` },
      });
    assert.equal((await start()).stdout.includes("[stdin-closed]"), !isOff);
    assert.equal((await start()).stdout, "");
    assert.equal(box.read("../env"), isOff ? "export A=1" : "export A=1\nexec </dev/null\n");
  }
});

Deno.test("a stop records the checkpoint that magus vcs checkpoint prints", async () => {
  using box = await guardedBox();
  box.write("draft.txt", "work\n");
  assert.equal((await hook(box, "codex", envelope(box, "codex/stop"))).stdout, "");
  const [{ kind, checkpoint }] = await trailOf(box);
  assert.equal(kind, "checkpoint");
  assert.equal(checkpoint.revision, (await box.sh("git rev-parse HEAD")).trim());
  assert.deepEqual(JSON.parse(await box.sh("magus vcs checkpoint -o json")), {
    schema_version: 1,
    ...checkpoint,
  });
  assert.match(
    await box.sh("magus vcs checkpoint"),
    new RegExp(`branch +main\ndigest +${checkpoint.digest}`),
  );
});

Deno.test("with no host or an unknown one, a guard event is denied and no event is recorded", async () => {
  using box = await guardedBox();
  const cases = [[[], /MGS3024/], [
    ["--agent-name", "claude"],
    /known hosts are claude-code, codex/,
  ]] as const;
  for (const [flags, message] of cases) {
    for (
      const [name, expected] of [["pre-shell", 2], ["pre-write", 2], ["pre-read", 2], ["stop", 0], [
        "session-start",
        0,
      ]]
    ) {
      const stdin = JSON.stringify(envelope(box, `claude-code/${name}`));
      const { code, stdout, stderr } = await box.magus(["hook", ...flags], { stdin });
      assert.deepEqual({ name, code, stdout }, { name, code: expected, stdout: "" });
      assert.match(stderr, message);
    }
  }
  assert.deepEqual(await trailOf(box), []);
});

Deno.test("flags win over the event's fields", async () => {
  using box = await guardedBox();
  await hook(box, "codex", shellEvent(box, "codex", "ls"), ["--session", "mine", "--agent", "w1"]);
  const [{ host, session, agent }] = await trailOf(box);
  assert.deepEqual([host, session, agent], ["codex", "mine", "w1"]);
});

Deno.test("a state folder that cannot be written changes no verdict", async () => {
  using box = await guardedBox();
  box.write(".git/magus", "a file in the folder's place");
  assert.match(
    (await hook(box, "codex", shellEvent(box, "codex", "mkdir x"))).stdout,
    /"deny".*No folders/,
  );
  assert.match(
    (await hook(box, "codex", shellEvent(box, "codex", "uname"))).stdout,
    /Mind the gap/,
  );
  assert.match((await hook(box, "gemini", shellEvent(box, "gemini", "ls"))).stdout, /^$/);
});

Deno.test("--lease grades a hook's writes, and a leased worker may not touch the wiring", async () => {
  using box = await guardedBox();
  await box.sh("magus job fork docs --write-paths sub,.claude");
  const send = async (command: string) =>
    (await hook(box, "claude-code", shellEvent(box, "claude-code", command), ["--lease", "docs"]))
      .stdout;
  assert.equal(await send("touch sub/b.txt"), "");
  assert.match(await send("touch b.txt"), /"deny".*\[lease-write\]/);
  assert.match(await send("echo {} > .claude/settings.json"), /"deny".*\[hook-wiring\]/);
});

Deno.test("a subagent hears of its lease as it starts, once", async () => {
  using box = await guardedBox();
  await box.sh("magus job fork docs --write-paths sub");
  const spawn = envelope(box, "claude-code/pre-subagent-spawn");
  spawn.tool_input.prompt = "lease: docs\nWrite the docs.";
  await hook(box, "claude-code", spawn);
  const start = () => hook(box, "claude-code", envelope(box, "claude-code/subagent-start"));
  const { hookEventName, additionalContext } = (await start()).reply.hookSpecificOutput;
  assert.equal(hookEventName, "SubagentStart");
  assert.match(additionalContext, /"docs"/);
  assert.equal((await start()).stdout, "");
});

Deno.test("Qwen Code's exit_worktree is stopped when it would drop edits", async () => {
  using box = await guardedBox();
  await box.sh("git worktree add -q .qwen/worktrees/fix");
  const exit = async (tool_input: object, cwd = box.repo) => {
    const event = { hook_event_name: "PreToolUse", cwd, tool_name: "exit_worktree", tool_input };
    return (await hook(box, "qwen", event)).stdout;
  };
  const discard = { name: "fix", action: "remove", discard_changes: true };
  assert.equal(await exit(discard), "");
  box.write(".qwen/worktrees/fix/draft.txt", "work\n");
  for (const cwd of [box.repo, `${box.repo}/.qwen/worktrees/fix`]) {
    assert.match(await exit(discard, cwd), /"(ask|deny)".*draft\.txt/);
  }
  assert.equal(await exit({ ...discard, action: "keep" }), "");
});

Deno.test("ExitWorktree is stopped when it would drop edits or commits, and only then", async () => {
  using box = await guardedBox();
  const cwd = ".claude/worktrees/it's";
  await box.sh(`git worktree add -q -b "worktree-it's" "${cwd}"`);
  const exit = async (tool_input: object, from = `${cwd}/sub`) => {
    const event = { ...envelope(box, "claude-code/pre-shell"), cwd: `${box.repo}/${from}` };
    const call = { ...event, tool_name: "ExitWorktree", tool_input };
    return (await hook(box, "claude-code", call)).stdout;
  };
  const discard = { action: "remove", discard_changes: true };
  assert.equal(await exit(discard), "");

  box.write(`${cwd}/draft.txt`, "work\n");
  for (const from of [undefined, "."]) {
    assert.match(await exit(discard, from), /"(ask|deny)".*draft\.txt/);
  }
  assert.equal(await exit({ action: "keep", discard_changes: true }), "");
  assert.equal(await exit({ action: "remove" }), "");

  await box.sh("git add -A && git commit -qm Draft", { cwd });
  assert.match(await exit(discard), /"(ask|deny)".*only copy of 1 commit/);
  await box.sh(`git merge -q "worktree-it's"`);
  assert.equal(await exit(discard), "");
});
