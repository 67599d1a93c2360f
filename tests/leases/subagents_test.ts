import assert from "node:assert/strict";
import { envelope, Sandbox } from "../support/sandbox.ts";
import { fleet, job, outcome } from "./support.ts";

/** Plays Claude Code's captured events through the hook, with other prompts and ids. */
function session(box: Sandbox, flags: string[] = []) {
  const send = async (name: string, fields: object) => {
    const stdin = JSON.stringify({
      ...envelope(box, `claude-code/${name}`),
      session_id: "s",
      ...fields,
    });
    return (await box.magus(["hook", "--agent-name", "claude-code", ...flags], { stdin })).stdout;
  };
  const spawn = (prompt: string, subagent_type = "general-purpose") => ({
    tool_input: { prompt, subagent_type },
    tool_use_id: prompt,
  });
  return {
    send,
    spawn: (prompt: string, type?: string, agent_id?: string) =>
      send("pre-subagent-spawn", { ...spawn(prompt, type), agent_id }),
    start: (agent_id: string, agent_type = "general-purpose") =>
      send("subagent-start", { agent_id, agent_type }),
    returned: (prompt: string, agentId: string) =>
      send("post-subagent-spawn", { ...spawn(prompt), tool_response: { agentId } }),
    run: (agent_id: string, command: string) =>
      send("pre-subagent-shell", { agent_id, tool_input: { command } }),
    leaseOf: async (agent: string) =>
      (await box.verdict("ls", ["--agent", agent, "--session", "s"])).lease,
  };
}

Deno.test("spawns that start one after another are each matched, and the parent is not", async () => {
  using box = await fleet();
  const host = session(box);
  await host.spawn("lease: api\nFix the cart");
  assert.match(await host.start("a1"), /You hold lease \\"api\\", and may write src\/api/);
  await host.spawn("Look around; mind lease: api");
  assert.equal(await host.start("a2"), "");
  await host.spawn("  Lease: web. Fix the page");
  await host.start("a3");
  assert.deepEqual(await Promise.all(["a1", "a2", "a3"].map(host.leaseOf)), [
    "api",
    undefined,
    "web",
  ]);
  assert.match(await host.run("a1", "touch src/web/x"), /"deny".*lease-write/);
  assert.equal((await box.verdict("ls", ["--session", "s"])).lease, undefined);
});

Deno.test("parallel spawns are never guessed at, and exec or the spawn's result settles them", async () => {
  using box = await fleet();
  const host = session(box);
  await Promise.all([host.spawn("lease: api"), host.spawn("lease: web")]);
  for (const told of await Promise.all([host.start("a1"), host.start("a2")])) {
    assert.match(told, /cannot tell which lease is yours \(api, web\).*magus job exec/);
  }
  assert.match(await host.run("a1", "touch src/web/x"), /advise \[lease-write\].*cannot tell/);

  await host.run("a1", "magus job exec web");
  const started = await job(box, "exec web");
  assert.deepEqual([started.bound, started.agent], ["agent", "a1"]);
  assert.deepEqual([await host.leaseOf("a1"), await host.leaseOf("a2")], ["web", undefined]);
  await host.returned("lease: api", "a2");
  assert.equal(await host.leaseOf("a2"), "api");
  assert.match(await host.run("a2", "magus job exec web"), /"deny".*lease-rebind/);
  assert.equal(await host.leaseOf("a2"), "api");

  // Both spawns are used up, so the next is unambiguous.
  await host.spawn("lease: api again");
  assert.match(await host.start("a3"), /You hold/);
});

Deno.test("a spawn with no lease makes a match ambiguous, unless its type differs", async () => {
  using box = await fleet();
  const host = session(box);
  await Promise.all([host.spawn("lease: api"), host.spawn("Look", "explore")]);
  assert.equal(await host.start("a1", "Explore"), "");
  await host.spawn("Look again");
  assert.match(await host.start("a2"), /cannot tell/);
});

Deno.test("a subagent from before a spawn, or from another session, is not taken for its child", async () => {
  using box = await Sandbox.withCommit();
  const host = session(box);
  await host.start("started");
  await host.run("working", "ls");
  await job(box, "fork api --write-paths src");
  await host.spawn("lease: api");
  await host.send("subagent-start", { agent_id: "foreign", session_id: "other" });
  for (const agent of ["started", "working", "foreign"]) {
    assert.equal(await host.leaseOf(agent), undefined, agent);
  }
  assert.equal(await host.leaseOf("child"), "api");
});

Deno.test("a worker's subagent inherits its lease, and a refused spawn is not recorded", async () => {
  using box = await fleet();
  const host = session(box);
  await host.run("a1", "magus job exec api");
  assert.match(await host.spawn("lease: web", undefined, "a1"), /"deny".*lease-rebind/);
  await host.spawn("Help me", undefined, "a1");
  await host.start("a2");
  assert.equal(await host.leaseOf("a2"), "api");
});

Deno.test("a spawn that names no live job is advised", async () => {
  using box = await fleet();
  assert.match(await session(box).spawn("lease: apo"), /advise.*not in the ledger.*job fork/);
});

Deno.test("hosts that give a child its own session are matched through the parent's", async () => {
  for (const host of ["copilot", "cursor"]) {
    using box = await fleet();
    const spawn = JSON.stringify(envelope(box, `${host}/subagent-spawn`))
      .replace('"prompt":"', '"prompt":"lease: web\\n');
    // A host that also runs another's hook file reports the spawn twice.
    await box.verdict(spawn);
    await box.verdict(spawn);
    const child = envelope(box, `${host}/subagent-shell`);
    assert.equal((await box.verdict(JSON.stringify(child))).lease, "web", host);
    const later = JSON.stringify(child).replaceAll(child.agentId ?? child.session_id, "later");
    assert.equal((await box.verdict(later)).lease, undefined, host);
  }
});

Deno.test("spawn-unbriefed is content once this session has loaded the skill, by name or by file", async () => {
  using box = await Sandbox.withCommit();
  const spawn = async (session_id: string) => {
    const event = { ...envelope(box, "claude-code/pre-subagent-spawn"), session_id };
    return outcome(await box.verdict(JSON.stringify(event), ["--observes-skill-loads"]));
  };
  const load = (session_id: string, tool_name: string, tool_input: object) =>
    session(box, ["--observe"]).send("pre-read", { session_id, tool_name, tool_input });
  await load("named", "Skill", { skill: "magus-multi-agent" });
  await load("read", "Read", { file_path: ".claude/skills/magus-multi-agent/SKILL.md" });
  await load("other", "Skill", { skill: "release" });
  assert.deepEqual([await spawn("named"), await spawn("read")], ["pass", "pass"]);
  const message = JSON.stringify({
    ...envelope(box, "claude-code/pre-subagent-spawn"),
    session_id: "other",
    tool_name: "SendMessage",
    tool_input: { to: "a1", message: "Go on" },
  });
  assert.equal(outcome(await box.verdict(message, ["--observes-skill-loads"])), "pass");
  assert.deepEqual([await spawn("other"), await spawn("other")], [
    "advise spawn-unbriefed",
    "pass",
  ]);
});
