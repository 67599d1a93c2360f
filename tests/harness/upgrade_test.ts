import assert from "node:assert/strict";
import { harness, hook, HOST_NAMES } from "../support/hooks.ts";
import { PROJECT, Sandbox } from "../support/sandbox.ts";

const RELEASED = JSON.parse(
  Deno.readTextFileSync(`${PROJECT}/tests/fixtures/released_wiring.json`),
);

Deno.test("wiring of 0.1.0 is reported by doctor and at a session's start, until apply", async () => {
  using box = await Sandbox.withCommit(RELEASED[""]);
  const start = { hook_event_name: "SessionStart", session_id: "s", cwd: box.repo };
  const doctor = async () => (await box.magus(["doctor"])).stdout;
  const notice = async (host: string) => (await hook(box, host, start)).stdout;

  const report = await doctor();
  assert.equal(report.match(/MCP calls are not judged/g)?.length, HOST_NAMES.length);
  for (const host of HOST_NAMES) {
    assert.match(await notice(host), new RegExp(`not judged.*harness apply --id ${host}`));
  }
  await harness(box, ["apply"]);
  assert.doesNotMatch(await doctor() + await notice("claude-code"), /not judged|harness apply/);
});
