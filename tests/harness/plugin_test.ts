// The plugins' shared core, run through Pi's adapter with a stand-in for Pi.

import assert from "node:assert/strict";
import { guardedBox, harness } from "../support/hooks.ts";
import { BINARY } from "../support/sandbox.ts";

const STAND_IN = `
import { execSync } from "node:child_process";
import extension from "./.pi/extensions/magus.js";

const handlers = {};
extension({ on: (name, handler) => handlers[name] = handler });
const sessionManager = { getSessionId: () => "s", getSessionFile() {} };
const results = [];
for (const [index, { command, first, answer }] of JSON.parse(Deno.args[0]).entries()) {
  if (first) execSync(first);
  const ui = { confirm: () => answer, notify() {} };
  const context = { cwd: Deno.cwd(), sessionManager, hasUI: answer !== undefined, ui };
  const event = { toolName: "bash", toolCallId: "call-" + index, input: { command } };
  results.push((await handlers.tool_call(event, context))?.reason ?? "ran");
}
console.log(JSON.stringify(results));
Deno.exit();
`;

/** Each call may have something to do `first`, and the person's `answer` to a prompt. */
async function play(calls: object[], magus = `exec '${BINARY}' "$@"`) {
  using box = await guardedBox();
  await harness(box, ["apply", "--id", "pi"]);
  box.write("host.js", STAND_IN);
  box.write("calls.json", JSON.stringify(calls));
  box.write("../bin/magus", `#!/bin/sh\necho $$ >> ../started\n${magus}\n`);
  const output = await box.sh(`chmod +x ../bin/magus
    PATH="$PWD/../bin:$PATH" '${Deno.execPath()}' run -A --no-config host.js "$(cat calls.json)"`);
  const results: string[] = JSON.parse(output);
  return { results, servers: box.read("../started").trim().split("\n").length };
}

Deno.test("one server answers every call, until it dies or the binary changes", async () => {
  const { results, servers } = await play([
    { command: "ls" },
    { command: "mkdir a" },
    { command: "mkdir b", first: "kill -9 $(tail -n 1 ../started)" },
    { command: "ls" },
    { command: "mkdir c", first: "echo >> ../bin/magus" },
  ]);
  const denied = results.map((result) => result.includes("No folders."));
  assert.deepEqual(denied, [false, true, true, false, true], results.join("\n"));
  assert.equal(servers, 3);
});

Deno.test("a server that ends or talks nonsense clears nothing", async () => {
  for (const magus of ["exit 0", "echo '{}'; exec cat >/dev/null"]) {
    assert.match((await play([{ command: "ls" }], magus)).results[0]!, /magus failed/);
  }
});

Deno.test("an ask runs only on a person's yes", async () => {
  const command = "ln -s a b";
  const { results } = await play([{ command, answer: true }, { command, answer: false }, {
    command,
  }]);
  assert.equal(results[0], "ran");
  assert.match(results[1]!, /declined.*Look twice/s);
  assert.match(results[2]!, /Look twice.*magus allow/s);
});
