import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { PROJECT, Sandbox } from "../support/sandbox.ts";
import { assertRuling, job, LEDGER } from "./support.ts";

/** As the first release wrote it. */
const STORED = readFileSync(`${PROJECT}/tests/fixtures/ledgers/version_1.json`, "utf8");

Deno.test("a version 1 ledger opens whole, grades as it did, and survives a change", async () => {
  using box = await Sandbox.withCommit();
  await box.sh("git worktree add -q ../one");
  box.write(LEDGER, STORED);
  const { jobs } = JSON.parse(STORED);
  const listed = await job(box, "ls");
  assert.deepEqual(
    listed.map(({ schema_version: _, live: __, expired: ___, ...row }) => row),
    jobs,
  );

  const verdict = await box.verdict("app/[id]/(shop)/page.tsx", ["--path"], { cwd: "../one" });
  assert.deepEqual([verdict.decision, verdict.lease, verdict.lease_from], [
    "pass",
    "api",
    "marker",
  ]);
  await assertRuling(box, "lease-write", "docs", "pass", ["touch docs/a/b.md v2"]);
  await assertRuling(box, "lease-write", "docs", "deny", ["touch src/api/a.md"]);

  await job(box, "fork new --write-paths new");
  const isOpen = ({ ended }) => !ended;
  assert.deepEqual(
    JSON.parse(box.read(LEDGER)).jobs.filter(isOpen).slice(0, -1),
    jobs.filter(isOpen),
  );
});

Deno.test("a row or a record of the wrong shape is never taken for a good one", async () => {
  using box = await Sandbox.withCommit();
  await job(box, "fork api --write-paths src");
  await box.sh(`for file in .git/magus/leases/baselines/*; do
    echo '{"schema_version":1,"files":7}' >$file; done`);
  assert.match((await box.magus(["job", "verify", "api"])).stderr, /has no checkpoint/);
  box.write(LEDGER, STORED.replace('"parent":"api"', '"parent":7'));
  assert.match((await box.magus(["job", "ls"])).stderr, /row 2 is not a job/);
});
