// What a user gets on each real host from `magus agent harness apply` and the trust step alone.

import assert from "node:assert/strict";
import { HOSTS, runHost } from "./rig/mod.ts";
import { assertGuarded, GUARDED_SCRIPT, trail, wire } from "./support.ts";

for (const host of HOSTS) {
  Deno.test(`${host.name}: denies, advises, closes stdin and records`, async () => {
    await using run = await runHost(host, {
      permissive: true,
      setUp: wire(host),
      script: GUARDED_SCRIPT,
    });
    assertGuarded(run);
    const events = await trail(run);
    assert.deepEqual([...new Set(events.map((event) => event.host))], [host.id]);
    assert.equal(events.find(({ kind }) => kind === "checkpoint")?.checkpoint.branch, "main");
  });
}
