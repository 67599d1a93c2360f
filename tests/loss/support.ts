import assert from "node:assert/strict";
import { stops } from "../../lib/verdict.ts";
import type { Sandbox } from "../support/sandbox.ts";

export async function expect(
  box: Sandbox,
  cases: { stopped?: string[]; allowed?: string[] },
  cwd = ".",
) {
  for (const [commands, isStopped] of [[cases.stopped, true], [cases.allowed, false]] as const) {
    for (const command of commands ?? []) {
      const { decision, rulings } = await box.judge(command, cwd);
      assert.equal(stops(decision), isStopped, `${command}: ${rulings[0]?.message}`);
    }
  }
}

/** Runs what the guard suggests in place of `command`, once that is shown to pass. */
export async function runSuggestion(box: Sandbox, command: string) {
  const next = (await box.judge(command)).rulings[0]?.next?.[0];
  assert.ok(next, `nothing is suggested for ${command}`);
  await expect(box, { allowed: [next] });
  await box.sh(next);
}
