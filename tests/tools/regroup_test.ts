import assert from "node:assert/strict";
import { regroup } from "../../tools/regroup.ts";
import { Sandbox } from "../support/sandbox.ts";

/** Regroups `files`, whose entry is main.js, into the folder `out`. */
async function build(box: Sandbox, files: Record<string, string>, groups = {}) {
  for (const [path, text] of Object.entries(files)) box.write(path, text);
  const layout = await regroup(`${box.repo}/main.js`, groups);
  for (const { fileName, code } of [layout.hot, ...layout.lazy]) box.write(`out/${fileName}`, code);
  return layout;
}

async function output(box: Sandbox) {
  const { stdout, stderr } = await box.run(Deno.execPath(), ["run", "-A", "out/magus.js"]);
  assert.equal(stderr, "");
  return stdout;
}

Deno.test("static imports join the hot file, and a lazy chunk shares their state", async () => {
  using box = Sandbox.bare();
  const { hot, lazy } = await build(box, {
    "counter.js": "export class Counter { static count = 0 }",
    "rare.js": `import "node:path"; import { Counter } from "./counter.js";
      console.log("rarely " + ++Counter.count);`,
    "main.js": `import { Counter } from "./counter.js"; Counter.count++; import("./rare.js");`,
  });
  assert.equal(lazy.length, 1);
  assert.match(hot.code, /static count/);
  assert.doesNotMatch(hot.code, /rarely/);
  assert.equal(await output(box), "rarely 2\n");
});

Deno.test("a group is one chunk, with what it needs and the stubs for that", async () => {
  using box = Sandbox.bare();
  const { lazy } = await build(box, {
    "shared.js": "export const shared = [];",
    "stub.js": `export { shared } from "./shared.js";`,
    "one.js": `import { shared } from "./shared.js"; export const add = () => shared.push(1);`,
    "two.js": `import { shared } from "./shared.js"; export const add = () => shared.push(2);`,
    "main.js": `(async () => {
      (await import("./one.js")).add(); (await import("./two.js")).add();
      console.log((await import("./stub.js")).shared.join());
    })();`,
  }, { usual: [`${box.repo}/one.js`, `${box.repo}/two.js`] });
  assert.deepEqual(lazy.map(({ fileName }) => fileName), ["chunks/usual.js"]);
  assert.equal(await output(box), "1,2\n");
});

Deno.test("the build fails when the hot file would import a node: module", async () => {
  using box = Sandbox.bare();
  await assert.rejects(
    build(box, { "main.js": 'import "./library.js";', "library.js": 'import "node:fs";' }),
    /hot file imports node:fs/,
  );
});

Deno.test("regular expressions are spelled in ASCII, and match as before", async () => {
  using box = Sandbox.bare();
  const { hot } = await build(box, {
    "main.js": "const patterns = [/^a…$/, /^a\\…$/, /^\\\\é$/, /^[😀]$/u];" +
      String.raw`const texts = ["a\u2026", "a\u2026", "\\\xe9", "\u{1f600}"];` +
      "console.log(patterns.map((pattern, index) => pattern.test(texts[index])).join());",
  });
  assert.doesNotMatch(hot.code, /[^\0-\x7f]/);
  assert.equal(await output(box), "true,true,true,true\n");
});

Deno.test("raw text beyond ASCII is left as it is", async () => {
  using box = Sandbox.bare();
  await build(box, { "main.js": "console.log(String.raw`é\\n`);" });
  assert.equal(await output(box), "é\\n\n");
});
