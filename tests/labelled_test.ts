import assert from "node:assert/strict";
import { stops } from "../lib/verdict.ts";
import { labelledCases } from "./support/labelled.ts";
import { Sandbox } from "./support/sandbox.ts";

const CASES = labelledCases();

async function replay(box: Sandbox, commands: string[]) {
  const stdin = commands.map((command) => JSON.stringify({ command })).join("\n");
  const { stdout, stderr } = await box.magus(["replay", "-o", "json", "-"], { stdin });
  const verdicts = stdout.trim().split("\n").map((line) => JSON.parse(line));
  assert.equal(verdicts.length, commands.length, stderr);
  return verdicts;
}

Deno.test("no labelled case is repeated, and only those that are blocked name a rule", () => {
  const byCommand = Map.groupBy(CASES, ({ command }) => command);
  assert.deepEqual([...byCommand.values()].filter((same) => same.length > 1), []);
  assert.deepEqual(CASES.filter(({ expect, rule }) => expect !== (rule ? "block" : "allow")), []);
});

Deno.test("the labelled cases", async (test) => {
  using box = await Sandbox.sample();
  const verdicts = await replay(box, CASES.map(({ command }) => command));
  const judged = CASES.map((labelled, index) => {
    const { decision, rule } = verdicts[index];
    return { ...labelled, stoppedBy: stops(decision) ? rule ?? "an error" : undefined };
  });

  for (const [kind, cases] of Map.groupBy(judged, ({ kind }) => kind)) {
    await test.step(`${kind}: each is stopped by its rule, or allowed`, () => {
      assert.deepEqual(cases.filter(({ rule, stoppedBy }) => rule !== stoppedBy), []);
    });
  }

  await test.step("what a stop suggests is allowed", async () => {
    const suggested = verdicts.filter(({ decision }) => stops(decision))
      .flatMap(({ next = [] }) => next);
    const again = await replay(box, suggested.map(({ run }) => run));
    assert.deepEqual(again.filter(({ decision }) => stops(decision)), []);
  });
});
