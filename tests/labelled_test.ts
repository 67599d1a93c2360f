import assert from "node:assert/strict";
import { PROJECT, Sandbox } from "./support/sandbox.ts";

// Model-labelled: `block` means deny or ask, and `allow` means pass or advise.
for (const { name } of Deno.readDirSync(`${PROJECT}/tests/fixtures`)) {
  if (!/^verdicts.*\.jsonl$/.test(name)) continue;
  Deno.test(`every case in ${name} gets its label, and what it suggests passes`, async () => {
    using box = await Sandbox.sample();
    const file = `${PROJECT}/tests/fixtures/${name}`;
    const cases = Deno.readTextFileSync(file).trim().split("\n").map((line) => JSON.parse(line));
    const replay = async (args: string[], stdin?: string) =>
      (await box.magus(["replay", "-o", "json", ...args], { stdin })).stdout.trim().split("\n").map(
        (line) => JSON.parse(line),
      );
    const isBlocked = ({ decision }: { decision: string }) =>
      decision === "deny" || decision === "ask";

    const verdicts = await replay([file]);
    assert.equal(verdicts.length, cases.length);
    const wrong = cases.filter(({ expect }, index) =>
      isBlocked(verdicts[index]) !== (expect === "block")
    );
    assert.deepEqual(wrong, []);
    assert.deepEqual(verdicts.filter((verdict) => isBlocked(verdict) && !verdict.rule), []);

    const suggested = verdicts.filter(isBlocked).flatMap(({ next = [] }) => next);
    const again = await replay(
      ["-"],
      suggested.map(({ run }) => JSON.stringify({ command: run })).join("\n"),
    );
    assert.deepEqual(again.filter(isBlocked), []);
  });
}
