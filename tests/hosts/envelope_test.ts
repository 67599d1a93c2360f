import assert from "node:assert/strict";
import { readEnvelope } from "../../lib/hosts/envelope.ts";
import { findHost, hostNamed } from "../../lib/hosts/naming.ts";
import { hook, HOST_NAMES, trailOf } from "../support/hooks.ts";
import { envelope, PROJECT, Sandbox } from "../support/sandbox.ts";

const FOLDER = `${PROJECT}/tests/fixtures/envelopes`;

const fixturesOf = (host: string) =>
  [...Deno.readDirSync(`${FOLDER}/${host}`)].map(({ name }) =>
    `${host}/${name.replace(".json", "")}`
  );
const read = (name: string, wired?: string) =>
  readEnvelope(JSON.parse(Deno.readTextFileSync(`${FOLDER}/${name}.json`)), "/repo", {
    host: findHost(wired),
  });

/** A fixture's name says what it is. The first match counts. */
const PHASES = [
  [/permission|session-end/, "other"],
  [/\/post-|-after-shell/, "after"],
  [/session-start/, "session-start"],
  [/subagent-start/, "subagent-start"],
  [/stop$/, "stop"],
  [/./, "before"],
] as const;
const KINDS = [
  [/complete/, "none"],
  [/spawn/, "spawn"],
  [/via-shell-2/, "write"],
  [/shell|monitor/, "command"],
  [/read|view/, "read"],
  [/write|edit|patch|delete/, "write"],
] as const;

for (const host of [...HOST_NAMES, "droid", "kimi", "qwen"]) {
  Deno.test(`every ${host} envelope is read as the event and the action that it is`, () => {
    for (const name of fixturesOf(host)) {
      const { phase, action, cwd, caller, sender } = read(
        name,
        HOST_NAMES.includes(host) ? undefined : host,
      );
      assert.equal(phase, PHASES.find(([pattern]) => pattern.test(name))![1], name);
      assert.ok(caller.session, name);
      assert.match(
        cwd,
        /workdir|after-cd|subdirectory|via-shell|worktree/.test(name) ? /^\/repo\/./ : /^\/repo/,
        name,
      );
      if (phase !== "before" && phase !== "after") continue;
      if (action.kind !== "none") assert.equal(sender?.name, host, name);
      assert.equal(action.kind, KINDS.find(([pattern]) => pattern.test(name))![1], name);
      if (action.kind === "spawn") assert.match(action.prompt, /list/i, name);
      if (action.kind === "read") assert.ok(action.path, name);
    }
  });

  Deno.test(`magus hook lets every ${host} envelope through, however it was saved`, async () => {
    using box = await Sandbox.withCommit();
    const names = fixturesOf(host);
    for (const name of names) {
      const stdin = `\ufeff${
        JSON.stringify(envelope(box, name), null, 2).replaceAll("\n", "\r\n")
      }`;
      const { code, stdout, stderr } = await hook(
        box,
        name.includes("claude-settings") ? "claude-code" : host,
        stdin,
      );
      assert.deepEqual({ name, code, stderr }, { name, code: 0, stderr: "" });
      assert.doesNotMatch(stdout, /"(allow|deny|ask)"/, name);
    }
    const calls = names.map(read).filter(({ phase, action }) =>
      phase === "before" && action.kind !== "none"
    );
    const recorded = (await trailOf(box)).filter(({ kind }) =>
      kind !== "start" && kind !== "checkpoint"
    );
    assert.deepEqual(recorded.map(({ kind }) => kind), calls.map(({ action }) => action.kind));
  });
}

Deno.test("a patch gives every file that it adds, changes, moves or deletes", () => {
  for (
    const name of [
      "copilot/patch",
      "copilot/claude-settings-patch",
      "opencode/v1-patch",
      "opencode/v2-patch",
    ]
  ) {
    assert.deepEqual(read(name).action, {
      kind: "write",
      writes: [
        { path: "new.txt", how: "replace" },
        { path: "a.txt", how: "edit" },
        { path: "mv.txt", how: "move" },
        { path: "moved.txt", how: "replace" },
      ],
    }, name);
  }
});

Deno.test("a subagent is known wherever its host marks one", () => {
  for (
    const name of [
      "claude-code/pre-subagent-shell",
      "codex/pre-subagent-shell",
      "copilot/subagent-shell",
      "copilot/claude-settings-subagent-shell",
      "cursor/subagent-shell",
      "kimi/pre-subagent-shell",
      "qwen/pre-subagent-shell",
    ]
  ) {
    assert.ok(read(name).caller.agent, name);
    assert.equal(read(name.replace("subagent-", "")).caller.agent, undefined, name);
  }
});

Deno.test("Copilot's two forms of one call have the same call id", () => {
  assert.equal(
    read("copilot/shell").caller.callId,
    read("copilot/claude-settings-shell").caller.callId,
  );
});

Deno.test("another host's spelling of the pre-tool event is still judged", () => {
  const phaseOf = (hook_event_name: string) =>
    readEnvelope({ hook_event_name, tool_input: { command: "ls" } }, "/").phase;
  for (const event of ["pre_tool_use", "pretooluse", "before-tool-call", "tool.execute.before"]) {
    assert.equal(phaseOf(event), "before", event);
  }
  for (const event of ["post_tool_use", "PreCompact"]) assert.equal(phaseOf(event), "other", event);
});

Deno.test("a tool's name means what its own host means by it", () => {
  const event = { hook_event_name: "PreToolUse", tool_name: "patch", tool_input: { id: 7 } };
  assert.equal(readEnvelope(event, "/", { host: hostNamed("claude-code") }).action.kind, "none");
  assert.throws(() => readEnvelope({ tool: "patch", input: { id: 7 } }, "/"), /has no patch/);
});
