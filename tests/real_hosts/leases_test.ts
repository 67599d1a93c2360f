import assert from "node:assert/strict";
import {
  claudeCode,
  codex,
  kilo,
  kimi,
  qwen,
  runHost,
  shell,
  skill,
  spawn,
  write,
} from "./rig/mod.ts";
import { trail, wire } from "./support.ts";

const FORKS = ["api", "web"].map((id) => shell(`magus job fork ${id} --write-paths ${id}`));

const worker = (own: string, other: string, ...opening: ReturnType<typeof shell>[]) => ({
  prompt: `lease: ${own}\nDo your part.`,
  script: [
    ...opening,
    write(`${own}/own.txt`, `${own}\n`),
    write(`${other}/stray.txt`, `${own}\n`),
  ],
});

async function assertKeptApart(run: Awaited<ReturnType<typeof runHost>>, ...leases: string[]) {
  const events = await trail(run);
  for (const lease of leases) {
    assert.equal(run.workspace.read(`${lease}/own.txt`), `${lease}\n`);
    const writes = events.filter((event) => event.kind === "write" && event.lease === lease);
    assert.deepEqual(writes.map(({ decision, rule }) => rule ?? decision), ["pass", "lease-write"]);
    await run.workspace.sh(`magus job verify ${lease}`);
  }
  assert.ok(!run.workspace.has("api/stray.txt") && !run.workspace.has("web/stray.txt"));
}

Deno.test("claude-code: two parallel subagents each write their own file and are refused the other's", async () => {
  await using run = await runHost(claudeCode, {
    permissive: true,
    setUp: wire(claudeCode),
    script: [
      skill("magus-multi-agent"),
      ...FORKS,
      spawn(
        worker("api", "web", shell("magus job exec api")),
        worker("web", "api", shell("magus job exec web")),
      ),
    ],
  });
  await assertKeptApart(run, "api", "web");
  const spawns = (await trail(run)).filter(({ kind }) => kind === "spawn");
  assert.deepEqual(spawns.map(({ decision }) => decision), ["pass", "pass"]);
});

for (const host of [claudeCode, codex, kilo, kimi, qwen]) {
  Deno.test(`${host.name}: a subagent is bound by its prompt alone`, async () => {
    await using run = await runHost(host, {
      permissive: true,
      setUp: wire(host),
      script: [...FORKS, spawn(worker("api", "web")), spawn(worker("web", "api"))],
    });
    await assertKeptApart(run, "api", "web");
  });
}

Deno.test("codex: a job is forked and ended from inside the default sandbox", async () => {
  await using run = await runHost(codex, {
    setUp: wire(codex),
    script: [
      shell("touch .git/probe"),
      shell("magus job fork api --write-paths src/api"),
      shell("magus job exit api --state pass"),
    ],
  });
  assert.ok(!run.workspace.has(".git/probe"), "the sandbox was not in force");
  assert.equal(JSON.parse(await run.workspace.sh("magus job show api -o json")).state, "pass");
});
