import assert from "node:assert/strict";
import { guardedBox, hook, shellEvent, trailOf } from "../support/hooks.ts";
import { labelledCases } from "../support/labelled.ts";
import { Resident } from "../support/resident.ts";
import { Sandbox } from "../support/sandbox.ts";
import { wrapGit } from "../workspace/support.ts";

const AS_CLAUDE = ["--agent-name", "claude-code"];

Deno.test("cold and resident replies are identical over the labelled cases", async () => {
  using box = await Sandbox.sample();
  // Each keeps its own state, so that both say things once in the same places.
  const stateIn = (name: string) => ({ MAGUS_STATE_DIR: `${box.top}/${name}` });
  await using server = new Resident(box, AS_CLAUDE, stateIn("resident"));
  const cases = labelledCases().filter((_, index) => index % 40 === 0);
  const kinds = new Set<string>();
  for (const [index, { command }] of cases.entries()) {
    const event = shellEvent(box, "claude-code", command, index);
    // Claude Code's templates give an object as JSON text, and an absent field as "".
    const filled = { ...event, tool_input: JSON.stringify(event.tool_input), agent_id: "" };
    const [cold, resident] = await Promise.all([
      hook(box, "claude-code", event, [], { env: stateIn("cold") }),
      server.hook(filled),
    ]);
    assert.equal(resident, cold.stdout.trim(), command);
    kinds.add(cold.reply?.hookSpecificOutput.permissionDecision ?? (resident ? "advise" : "pass"));
  }
  for (const kind of ["pass", "ask", "deny"]) assert.ok(kinds.has(kind), kind);
});

Deno.test("the server sees a change to the policy, the tree or the grants at once", async () => {
  using box = await guardedBox();
  await using server = new Resident(box, AS_CLAUDE);
  let call = 0;
  const send = (command: string) => server.hook(shellEvent(box, "claude-code", command, ++call));

  assert.equal(await send("sh job.sh"), "");
  box.write("job.sh", "mkdir x\n");
  const denied = await send("sh job.sh");
  await box.sh(/magus allow \w+/.exec(denied)![0]);
  assert.equal(await send("sh job.sh"), "");

  box.write("magus.jsonc", "{}");
  assert.match(await send("mkdir x"), /"deny"/);
  await box.sh("git commit -qam Loosen");
  assert.equal(await send("mkdir x"), "");
});

Deno.test("a Codex call from another thread than its session's is a subagent's", async () => {
  using box = await guardedBox();
  await using server = new Resident(box, ["--agent-name", "codex"]);
  const event = shellEvent(box, "codex", "ls");
  for (const threadId of [event.session_id, "child"]) await server.hook(event, { threadId });
  assert.deepEqual((await trailOf(box)).map(({ agent }) => agent), [undefined, "child"]);
});

Deno.test("a call that the model made is refused, and records nothing", async () => {
  using box = await guardedBox();
  await using server = new Resident(box, AS_CLAUDE);
  for (const _meta of [{ "claudecode/toolUseId": "1" }, { callId: "1", threadId: "1" }]) {
    const { result } = await server.request("tools/call", {
      name: "hook",
      arguments: shellEvent(box, "claude-code", "ls"),
      _meta,
    });
    assert.equal(result.isError, true);
  }
  assert.deepEqual(await trailOf(box), []);
});

Deno.test("the server speaks MCP, outlives bad messages, and denies what it cannot read", async () => {
  using box = await guardedBox();
  await using server = new Resident(box, AS_CLAUDE);
  assert.equal((await server.request("server/discover")).error.code, -32601);
  for (const [asked, given] of [["2025-06-18", "2025-06-18"], ["1999", "2025-11-25"]]) {
    assert.equal(
      (await server.request("initialize", { protocolVersion: asked })).result.protocolVersion,
      given,
    );
  }
  await server.write('{"jsonrpc":"2.0","method":"notifications/initialized"}\r\n\n');
  assert.equal((await server.request("tools/list")).result.tools[0].name, "hook");
  assert.equal((await server.request("tools/call", { name: "other" })).error.code, -32602);
  for (const [line, code] of [["{", -32700], ["[]", -32600], ["x".repeat(17 << 20), -32600]]) {
    await server.write(`${line}\n`);
    assert.equal((await server.read()).error.code, code);
  }
  for (const event of [{}, { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: "" }]) {
    assert.match(await server.hook(event), /"deny"/);
  }
  assert.match(
    await server.hook(shellEvent(box, "claude-code", `echo ${"é".repeat(200_000)}; mkdir x`)),
    /No folders/,
  );
});

Deno.test("a batch gets one list of responses, and none for its notifications", async () => {
  using box = await guardedBox();
  await using server = new Resident(box, AS_CLAUDE);
  const params = { name: "hook", arguments: shellEvent(box, "claude-code", "mkdir x") };
  const notification = { jsonrpc: "2.0", method: "notifications/initialized" };
  const batch = [
    { jsonrpc: "2.0", id: 1, method: "ping" },
    notification,
    { jsonrpc: "2.0", id: 2, method: "tools/call", params },
    7,
  ];
  await server.write(`${JSON.stringify([notification])}\n${JSON.stringify(batch)}\n`);
  const [ping, called, invalid, ...others] = await server.read();
  assert.deepEqual([ping.id, called.id, invalid.error.code, others], [1, 2, -32600, []]);
  assert.match(called.result.content[0].text, /No folders/);
});

Deno.test("a server that was given no host fails each guard call with MGS3024", async () => {
  using box = await guardedBox();
  await using server = new Resident(box, []);
  const { result } = await server.request("tools/call", {
    name: "hook",
    arguments: shellEvent(box, "codex", "ls"),
  });
  assert.equal(result.isError, true);
  assert.match(result.content[0].text, /MGS3024/);
});

Deno.test("a call is answered while an earlier one waits for git", async () => {
  using box = await Sandbox.withCommit();
  const gate = `${box.top}/gate`;
  await box.sh(`mkfifo '${gate}'`);
  await wrapGit(box, `case "$*" in *porcelain*) read line <'${gate}';; esac`);
  await using server = new Resident(box, AS_CLAUDE);
  for (const [id, command] of ["rm README.md", "ls"].entries()) {
    const params = { name: "hook", arguments: shellEvent(box, "claude-code", command, id) };
    await server.write(`${JSON.stringify({ jsonrpc: "2.0", id, method: "tools/call", params })}\n`);
  }
  assert.equal((await server.read()).id, 1);
  await box.sh(`echo >'${gate}'`);
  assert.equal((await server.read()).id, 0);
});
