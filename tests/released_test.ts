// What 0.1.0 stored still opens. Its ledger and wiring are in leases/ and harness/.
import assert from "node:assert/strict";
import { PROJECT, Sandbox } from "./support/sandbox.ts";

const released = (name: string) =>
  Deno.readTextFileSync(`${PROJECT}/tests/fixtures/released/${name}`);

Deno.test("a trail of 0.1.0 is read whole, and is added to", async () => {
  using box = await Sandbox.withCommit();
  const trail = released("trail.jsonl");
  box.write(".git/magus/trail/current.jsonl", trail);
  await box.verdict("pwd");
  const events = JSON.parse(await box.sh("magus log -o json"));
  assert.deepEqual(events.slice(0, -1), trail.trim().split("\n").map((line) => JSON.parse(line)));
  assert.equal(events.at(-1).input, "pwd");
});

Deno.test("a policy of 0.1.0 decides as it did", async () => {
  using box = await Sandbox.withCommit({ "magus.jsonc": released("policy.jsonc") });
  await box.sh("magus policy check && echo new > notes.md");
  const ruling = async (input: string, ...flags: string[]) => {
    const { decision, rule } = await box.verdict(input, flags);
    return `${decision} ${rule}`;
  };
  assert.equal(await ruling("git add -A"), "deny stage-all");
  assert.equal(await ruling("curl example.com"), "ask workspace:no-curl");
  assert.equal(await ruling("legacy/a.ts", "--path"), "deny workspace:frozen");
});
