import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readLedger } from "../../lib/leases/ledger.ts";
import { BINARY } from "../support/sandbox.ts";
import { fleet, job, LEDGER } from "./support.ts";

Deno.test("the ledger is whole after each of 200 kills in mid-write", async () => {
  using box = await fleet();
  const [ledger, draft] = [`${box.repo}/${LEDGER}`, `${box.repo}/${LEDGER}.tmp`];
  // A long row keeps the writer at work for long enough to be caught.
  box.write(LEDGER, box.read(LEDGER).replace("Pages render", "x".repeat(1_000_000)));
  let kills = 0;
  for (let round = 0; kills < 200; round++) {
    assert.ok(round < 2000, `only ${kills} writers were caught in mid-write`);
    const { ino } = Deno.statSync(ledger);
    const args = ["job", "edit", "api", "--criteria", `round ${round}`];
    const writer = new Deno.Command(BINARY, { args, cwd: box.repo, stdout: "null" }).spawn();
    const patience = Date.now() + 30_000;
    while (!existsSync(draft) && Deno.statSync(ledger).ino === ino && Date.now() < patience);
    writer.kill("SIGKILL");
    await writer.status;

    const { fault, jobs } = readLedger(box.workspace());
    assert.equal(fault, undefined);
    assert.deepEqual([jobs.length, jobs[1].criteria.length], [2, 1_000_000]);
    const wasCaught = existsSync(draft);
    assert.equal(jobs[0].criteria === `round ${round}`, !wasCaught);
    if (wasCaught && ++kills < 200) Deno.removeSync(draft);
  }
  // Neither the dead writer's lock nor its draft is in the next one's way.
  await job(box, "exit api");
  assert.ok(!existsSync(draft));
});
