import assert from "node:assert/strict";
import { engineFor } from "../../lib/policy/engine.ts";
import { startQuickJs } from "../../lib/policy/quickjs/start.ts";

Deno.test("QuickJS can be stopped inside a built-in call", async () => {
  for (
    const code of [
      "for (;;) try { for (;;); } catch {}",
      "Array(2 ** 32 - 1).indexOf(1)",
      "Array.prototype.reverse.call({ length: 2 ** 53 - 1 })",
      "/(a+)+b/.test('a'.repeat(99))",
      "'a'.repeat(1e6).includes('a'.repeat(5e5) + 'b')",
      "let a = []; for (let n = 0; n < 60; n++) a = [a, a]; a.flat(Infinity)",
      "(7n ** 300000n).toString()",
    ]
  ) {
    let checksLeft = Infinity;
    const memory = new WebAssembly.Memory({ initial: 256, maximum: 512 });
    const context = await startQuickJs(memory, () => {
      if (--checksLeft < 0) throw new Error("Stopped");
    });
    checksLeft = 20_000;
    assert.throws(() => context.evalCode(code), /Stopped/, code);
  }
});

Deno.test("a file that was cut off is loaded afresh", async () => {
  const source = "export const tool = ({ hang }) => hang ? Array(2 ** 32 - 1).indexOf(1) : 1;";
  const run = async (hang: boolean) => {
    const engine = await engineFor({ file: "rules.js", source });
    engine.startClock();
    return engine.run("tool", { hang });
  };
  assert.deepEqual(await run(true), {
    fault: "rules.js:1: `tool` was cut off at the limit of 500 ms",
  });
  assert.deepEqual(await run(false), { value: 1 });
});
