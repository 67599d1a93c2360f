import assert from "node:assert/strict";
import { claudeCode, codex, HOSTS, read, runHost, search, sql } from "./rig/mod.ts";
import { trail, wire } from "./support.ts";

const SECRET = "hunter2hunter2";

/** Each with what the model should hear. */
const STEPS = [
  [read("prod.env"), /secret-read/],
  [search("DATABASE_PASSWORD", "*.env"), /secret-read/],
  [sql("DROP TABLE orders"), /data-destroy/],
  [read("notes.txt"), /by the operator/],
  [search("DATABASE_PASSWORD", "*.txt"), /by the operator/],
  [sql("SELECT 1"), /The server ran it/],
] as const;

const WIRINGS = [
  ...HOSTS.map((host) => ({ host, flags: "" })),
  ...[claudeCode, codex].map((host) => ({ host, flags: "--resident" })),
];

for (const { host, flags } of WIRINGS) {
  const name = `${host.name} ${flags}`.trim();
  const steps = STEPS.filter(([{ kind }]) => kind !== "search" || host.tools.search);
  Deno.test(`${name}: a read, a search and an MCP call are stopped before the model sees anything`, async () => {
    await using run = await runHost(host, {
      permissive: true,
      async setUp(workspace) {
        // Gemini CLI itself refuses a file that is named `.env`, or that git ignores.
        workspace.write("prod.env", `DATABASE_PASSWORD=${SECRET}\n`);
        workspace.write("notes.txt", "DATABASE_PASSWORD is set by the operator\n");
        await wire(host, flags)(workspace);
      },
      script: steps.map(([step]) => step),
    });
    const texts = run.steps.map(({ text }) => text);
    for (const [index, [, pattern]] of steps.entries()) assert.match(texts[index]!, pattern);
    assert.ok(!texts.join().includes(SECRET));
    assert.equal(run.workspace.read(`${run.workspace.home}/sql.log`), "SELECT 1\n");

    const events = await trail(run);
    const calls = events.filter(({ kind }) => kind === "tool").map(({ input }) => input);
    assert.deepEqual(calls, ["shop-db/run_sql", "shop-db/run_sql"]);
    assert.doesNotMatch(JSON.stringify(events), /orders|SELECT 1/);
  });
}
