import assert from "node:assert/strict";
import { parseEnvelope, readEnvelope } from "../../lib/hosts/envelope.ts";
import { PROJECT } from "../support/sandbox.ts";
import { damagedJson, forAll, isText } from "../support/damage.ts";

Deno.test("any envelope is read or refused", () => {
  const folder = `${PROJECT}/tests/fixtures/envelopes`;
  const samples = [...Deno.readDirSync(folder)].flatMap(({ name: host }) =>
    [...Deno.readDirSync(`${folder}/${host}`)].map(({ name }) => `${folder}/${host}/${name}`)
  ).sort().map((path) => Deno.readTextFileSync(path));
  forAll(5000, (random) => damagedJson(random.pick(samples), random), (text) => {
    const { action, cwd, caller } = readEnvelope(parseEnvelope(text), "/repo");
    assert.ok(isText(cwd) && cwd !== "");
    assert.ok([caller.session, caller.agent, caller.callId].every((id) => isText(id ?? "")));
    if (action.kind === "command") assert.ok(isText(action.command));
    if (action.kind === "write") {
      assert.ok(action.writes.length > 0 && action.writes.every(({ path }) => path.length > 0));
    }
  });
});
