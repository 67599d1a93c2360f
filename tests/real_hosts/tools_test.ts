import assert from "node:assert/strict";
import { claudeCode, codex, HOSTS, read, runHost, search, sql } from "./rig/mod.ts";
import { trail, wire } from "./support.ts";

const SECRET = "hunter2hunter2";

const WIRINGS = [
  ...HOSTS.map((host) => ({ host, flags: "" })),
  ...[claudeCode, codex].map((host) => ({ host, flags: "--resident" })),
];

for (const { host, flags } of WIRINGS) {
  const name = `${host.name} ${flags}`.trim();
  Deno.test(`${name}: a read, a search and an MCP call are stopped before the model sees anything`, async () => {
    await using run = await runHost(host, {
      permissive: true,
      async setUp(workspace) {
        // Gemini CLI itself refuses a file that is named `.env`, or that git ignores.
        workspace.write("prod.env", `DATABASE_PASSWORD=${SECRET}\n`);
        workspace.write("notes.txt", "DATABASE_PASSWORD is set by the operator\n");
        await wire(host, flags)(workspace);
      },
      script: [
        read("prod.env"),
        search("DATABASE_PASSWORD", "*.env"),
        sql("DROP TABLE orders"),
        read("notes.txt"),
        search("DATABASE_PASSWORD", "*.txt"),
        sql("SELECT 1"),
      ],
    });
    const texts = run.steps.map(({ text }) => text);
    const expected = [
      /secret-read/,
      /secret-read/,
      /data-destroy/,
      /by the operator/,
      /by the operator/,
      /The server ran it/,
    ];
    for (const [index, pattern] of expected.entries()) assert.match(texts[index]!, pattern);
    assert.ok(!texts.join().includes(SECRET));
    assert.equal(run.workspace.read(`${run.workspace.home}/sql.log`), "SELECT 1\n");

    const events = await trail(run);
    const calls = events.filter(({ kind }) => kind === "tool").map(({ input }) => input);
    assert.deepEqual(calls, ["shop-db/run_sql", "shop-db/run_sql"]);
    assert.doesNotMatch(JSON.stringify(events), /orders/);
  });
}
