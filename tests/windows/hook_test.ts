import assert from "node:assert/strict";
import { IS_INSTALLED, WindowsBox } from "./support.ts";

Deno.test("the hook stops a call, passes another in silence, and keeps a trail", async () => {
  using box = new WindowsBox();
  const hook = (command: string) =>
    box.magus(["hook", "--agent-name", "claude-code"], JSON.stringify(box.bash(command)));
  const { hookSpecificOutput } = JSON.parse((await hook("rm -rf ~")).stdout);
  assert.equal(hookSpecificOutput.permissionDecision, "deny");
  assert.deepEqual(await hook("ls"), { code: 0, stdout: "", stderr: "" });
  assert.equal(JSON.parse(await box.ok("log", "-o", "json")).length, 2);
});

Deno.test("Cursor's event is read with its byte order mark and its root as in a URL", async () => {
  using box = new WindowsBox();
  const event = {
    hook_event_name: "preToolUse",
    cursor_version: "3",
    workspace_roots: [`/${box.repo.toLowerCase()}`],
    tool_name: "Shell",
    tool_input: { command: "rm -r src" },
  };
  const stdin = `\uFEFF${JSON.stringify(event)}\r\n`;
  const { stdout } = await box.magus(["hook", "--agent-name", "cursor"], stdin);
  assert.equal(JSON.parse(stdout).permission, "deny");
});

Deno.test("wiring can be applied, and removed again", async () => {
  using box = new WindowsBox({ ".claude/settings.json": '{\r\n  "model": "x"\r\n}\r\n' });
  await box.ok("agent", "harness", "apply", "--id", "claude-code");
  assert.match(box.read(".claude/settings.json"), /magus hook --agent-name claude-code/);
  await box.ok("agent", "harness", "remove", "--id", "claude-code");
  assert.equal(box.read(".claude/settings.json"), '{\r\n  "model": "x"\r\n}\r\n');
});

Deno.test("Codex's and Gemini's commands are read as PowerShell", async () => {
  using box = new WindowsBox();
  const events = {
    codex: box.bash("rm -r .\\src"),
    gemini: {
      ...box.event("run_shell_command", { command: "rm -r .\\src" }),
      hook_event_name: "BeforeTool",
    },
  };
  for (const [host, event] of Object.entries(events)) {
    const { stdout } = await box.magus(["hook", "--agent-name", host], JSON.stringify(event));
    assert.match(stdout, /\[delete-work\]/, host);
  }
});

Deno.test("each host's hook starts in that host's shell", { ignore: !IS_INSTALLED }, async () => {
  using box = new WindowsBox();
  const ids = ["claude-code", "codex", "copilot", "cursor", "gemini"].flatMap((id) => ["--id", id]);
  await box.ok("agent", "harness", "apply", ...ids);
  await box.ok("agent", "harness", "verify", ...ids);
});
