import assert from "node:assert/strict";
import { Sandbox } from "../support/sandbox.ts";

Deno.test("text is followed through a long pipeline, and a longer one is refused by name", async () => {
  using box = await Sandbox.sample();
  const ends = [["src", "xargs rm -r"], ["rm -r src", "sh"]];
  for (const [text, reader] of ends) {
    const through = (count: number) =>
      box.judge(`echo ${text} | ${"cat | ".repeat(count)}${reader}`);
    assert.equal((await through(250)).rulings[0]?.rule, "delete-work", reader);
    await assert.rejects(through(3000), /more than the limit of 256 programs/, reader);
  }
});
