import assert from "node:assert/strict";
import { diffPaths, patchWrites } from "../../lib/effects/patch.ts";
import { Random } from "../support/random.ts";
import { forAll, TOKENS } from "../support/damage.ts";

Deno.test("no text around it hides a file of a patch", () => {
  const patch = "*** Add File: a\n+x\n*** Update File: b\n*** Move to: c\n--- a/d\n+++ b/d\n@@";
  const around = (random: Random) => random.mutated(patch, TOKENS);
  const make = (random: Random) =>
    [around(random), "*** Delete File: é x", "--- a/é x", around(random)]
      .join(random.pick(["\n", "\r\n"]));
  forAll(2000, make, (text) => {
    for (const paths of [patchWrites(text).map(({ path }) => path), diffPaths(text, 1)]) {
      assert.ok(paths.includes("é x") && !paths.includes(""));
    }
  });
});
