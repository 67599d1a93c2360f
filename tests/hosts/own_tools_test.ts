// The tools and replies that only one host has.

import assert from "node:assert/strict";
import { readEnvelope } from "../../lib/hosts/envelope.ts";
import { hostNamed } from "../../lib/hosts/naming.ts";
import { guardedBox, hook } from "../support/hooks.ts";
import { envelope } from "../support/sandbox.ts";

function actionOn(host: string, tool_name: string, tool_input: unknown, extra = {}) {
  const wired = hostNamed(host);
  const [hook_event_name] = Object.keys(wired.events);
  const event = { hook_event_name, tool_name, tool_input, ...extra };
  return readEnvelope(event, "/repo", { host: wired }).action;
}

const edits = (...paths: string[]) => ({
  kind: "write",
  writes: paths.map((path) => ({ path, how: "edit" })),
});

Deno.test("Cline's commands are read in every form that it runs", () => {
  const forms = [
    { commands: ["rm -r a"] },
    { commands: "rm -r a" },
    { commands: '["rm -r a"]' },
    { commands: [{ command: "rm", args: ["-r", "a"] }] },
    { command: "rm -r a" },
    { cmd: "rm -r a" },
    ["rm -r a"],
    "rm -r a",
  ];
  for (const input of forms) {
    const expected = { kind: "command", command: "rm -r a" };
    assert.deepEqual(actionOn("cline", "run_commands", input), expected, JSON.stringify(input));
  }
  assert.throws(() => actionOn("cline", "run_commands", { commands: [7] }), /has no command/);
});

Deno.test("each of Cline's commands and files is judged, and a cd stays in its own", async () => {
  using box = await guardedBox();
  box.write("prod.env", "DATABASE_PASSWORD=hunter2hunter2\n");
  const send = async (tool_name: string, tool_input: unknown) => {
    const event = { hook_event_name: "execute.before", cwd: box.repo, tool_name, tool_input };
    return (await hook(box, "cline", event)).reply?.reason ?? "";
  };
  assert.match(
    await send("run_commands", { commands: ["cd sub # go", "cat prod.env"] }),
    /secret-read/,
  );
  assert.equal(await send("run_commands", { commands: ["ls", "cat <<E\nmkdir x\nE"] }), "");
  assert.match(
    await send("read_files", { files: ["sub/a.txt", { path: "prod.env" }] }),
    /secret-read/,
  );
  assert.equal(await send("read_files", { paths: ["sub/a.txt", "magus.jsonc"] }), "");
  assert.match(await send("search_codebase", { queries: ["none", "password"] }), /secret-read/);
  assert.match(
    await send("editor", { path: ".cline/plugins/magus.js", new_text: "" }),
    /hook-wiring/,
  );
});

Deno.test("a path is read as Pi and Kimi Code will take it", () => {
  const home = Deno.env.get("HOME");
  assert.deepEqual(actionOn("pi", "read", { path: "@a.txt" }), { kind: "read", path: "a.txt" });
  for (const [host, tool] of [["pi", "read"], ["kimi", "Read"]] as const) {
    assert.deepEqual(actionOn(host, tool, { path: "~/a" }), { kind: "read", path: `${home}/a` });
  }
});

Deno.test("Kilo's background process is a command only when it starts one", () => {
  const kindOf = (input: object) => actionOn("kilo", "background_process", input).kind;
  assert.equal(kindOf({ action: "start", command: "make" }), "command");
  assert.equal(kindOf({ action: "list" }), "none");
});

Deno.test("Kimi Code's advice joins an output that is whole, and never replaces one", async () => {
  using box = await guardedBox();
  for (const [call, output] of ["Linux", "x".repeat(2000)].entries()) {
    const own = { session_id: `s${call}`, tool_input: { command: "uname" } };
    await hook(box, "kimi", { ...envelope(box, "kimi/pre-shell"), ...own });
    const after = { ...envelope(box, "kimi/post-shell"), ...own, tool_output: output };
    const { reply } = await hook(box, "kimi", after, ["--event", "PostToolUse"]);
    if (call > 0) assert.equal(reply, undefined);
    else assert.match(reply.hookSpecificOutput.updatedToolOutput, /^Linux\n.*Mind the gap/s);
  }
});

const FROM_VSCODE = {
  hook_event_name: "PreToolUse",
  timestamp: "2026-01-01T00:00:00Z",
  tool_use_id: "1",
};

Deno.test("VS Code's tools are read under either host's hook file", () => {
  for (const host of ["copilot", "claude-code"]) {
    const action = (tool: string, input: object) => actionOn(host, tool, input, FROM_VSCODE);
    assert.deepEqual(action("editFiles", { files: ["a", "b"] }), edits("a", "b"));
    const replacements = [{ filePath: "a" }, { filePath: "b" }, { filePath: "a" }];
    assert.deepEqual(action("multi_replace_string_in_file", { replacements }), edits("a", "b"));
    assert.deepEqual(action("read_file", { filePath: "a" }), { kind: "read", path: "a" });
    assert.equal(action("insert_edit_into_file", { filePath: "a", code: "" }).kind, "write");
    assert.equal(action("grep_search", { query: "a", includePattern: "*.env" }).kind, "search");
    assert.equal(action("memory", { command: "view" }).kind, "none");
    assert.deepEqual(action("create_and_run_task", { task: { command: "rm", args: ["a b"] } }), {
      kind: "command",
      command: "rm 'a b'",
    });
  }
});

Deno.test("VS Code is denied by the exit code, which it reads from any hook file", async () => {
  using box = await guardedBox();
  const call = { tool_name: "run_in_terminal", tool_input: { command: "ln -s a b" } };
  for (const host of ["copilot", "claude-code"]) {
    const { code, stderr } = await hook(box, host, { ...FROM_VSCODE, cwd: box.repo, ...call });
    assert.equal(code, 2);
    assert.match(stderr, /Look twice/);
  }
});
