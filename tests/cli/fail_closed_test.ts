import assert from "node:assert/strict";
import { PROJECT, Sandbox } from "../support/sandbox.ts";

const FAULTS = [
  ["an error while loading", "throw new Error('broken')", /broken/],
  ["a rejection that nothing handles", "Promise.reject(new Error('broken'))", /broken/],
  ["an error in a callback", "setTimeout(() => { throw new Error('broken') })", /broken/],
  ["a promise that never settles", "new Promise(() => {}).then(Deno.exit)", /without an answer/],
] as const;

for (const [fault, code, reason] of FAULTS) {
  Deno.test(`${fault} exits 2 with the reason`, async () => {
    using box = Sandbox.bare();
    box.write("faulty.js", code);
    box.write("main.js", `import "${PROJECT}/lib/cli/fail_closed.ts"; import "./faulty.js";`);
    const result = await box.run(Deno.execPath(), ["run", "--no-config", "main.js"]);
    assert.equal(result.code, 2, result.stderr);
    assert.match(result.stderr, reason);
  });
}

Deno.test("the binary keeps no code in the temp folder, which other users can write", async () => {
  using box = Sandbox.bare();
  const TMPDIR = `${box.top}/temp`;
  Deno.mkdirSync(TMPDIR);
  assert.equal((await box.magus(["version"], { env: { TMPDIR } })).code, 0);
  assert.equal(await box.sh(`find '${TMPDIR}' -type f`), "");
});
