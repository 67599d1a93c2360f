import assert from "node:assert/strict";
import { harness, hook } from "../support/hooks.ts";
import { PROJECT, Sandbox } from "../support/sandbox.ts";

Deno.test("wiring of 0.1.0 is reported by doctor and at a session's start, until apply", async () => {
  const settings = Deno.readTextFileSync(`${PROJECT}/tests/fixtures/claude_settings_0.1.0.json`);
  using box = await Sandbox.withCommit({ ".claude/settings.json": settings });
  const start = { hook_event_name: "SessionStart", session_id: "s", cwd: box.repo };
  const told = async () => [
    (await box.magus(["doctor"])).stdout,
    (await hook(box, "claude-code", start)).stdout,
  ];
  for (const text of await told()) {
    assert.match(text, /reads, searches and MCP calls are not judged/);
    assert.match(text, /magus agent harness apply --id claude-code/);
  }
  await harness(box, ["apply"]);
  for (const text of await told()) assert.doesNotMatch(text, /not judged|harness apply/);
});
