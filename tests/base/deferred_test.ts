import assert from "node:assert/strict";
import { Deferred, whenReady } from "../../lib/base/deferred.ts";
import { attempt } from "../../lib/base/errors.ts";

Deno.test("a step is repeated until its values have arrived, and each is fetched once", async () => {
  let fetches = 0;
  const [a, b] = [2, 3].map((value) => new Deferred(() => (fetches++, Promise.resolve(value))));
  assert.equal(await whenReady(() => a.get() * attempt(() => b.get())!), 6);
  assert.equal(fetches, 2);
});

Deno.test("a fetch that fails gives its error to the step", async () => {
  const broken = new Deferred(() => Promise.reject(new Error("no such library")));
  await assert.rejects(whenReady(() => broken.get()), /no such library/);
});
