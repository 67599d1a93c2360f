import assert from "node:assert/strict";
import { lacksCodeCache } from "../../lib/cli/code_cache.ts";
import { CHUNKS } from "../../tools/chunks.ts";
import { PROJECT, Sandbox } from "../support/sandbox.ts";

Deno.test("a first run is told by the cache that is missing beside the extracted folder", () => {
  using box = Sandbox.bare();
  const extracted = `${box.repo}/.magus/0123456789abcdef`;
  assert.deepEqual([extracted, `${extracted}/dist`, box.repo].map(lacksCodeCache), [
    true,
    true,
    false,
  ]);
  box.write(".magus/0123456789abcdef.cache", "");
  assert.deepEqual([extracted, `${extracted}/dist`].map(lacksCodeCache), [false, false]);
});

Deno.test("a first run loads every chunk that the build names", () => {
  const source = Deno.readTextFileSync(`${PROJECT}/lib/cli/code_cache.ts`);
  const loaded = [...source.matchAll(/import\("\.\.(.+)"\)/g)].map(([, path]) => `lib${path}`);
  assert.deepEqual(loaded, Object.values(CHUNKS).map(([first]) => first));
});
