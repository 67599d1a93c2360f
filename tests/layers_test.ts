import assert from "node:assert/strict";
import { dirname, relative, resolve } from "node:path";
import { PROJECT } from "./support/sandbox.ts";

const LIB = `${PROJECT}/lib`;

/** The first column of the architecture page's table, so that the page cannot go stale. */
const LAYERS = [
  ...Deno.readTextFileSync(`${PROJECT}/docs/architecture.md`)
    .split("\n## Layers\n")[1]!.split("\n## ")[0]!.matchAll(/^\| (`.*?) +\|/gm),
].map(([, cell]) => cell!.replaceAll(/[`/]/g, "").split(", "));

function* sources(folder: string): Generator<string> {
  for (const { name, isDirectory } of Deno.readDirSync(folder)) {
    if (isDirectory) yield* sources(`${folder}/${name}`);
    else yield `${folder}/${name}`;
  }
}

const partOf = (path: string) => relative(LIB, path).split("/")[0]!;
const rankOf = (path: string) => LAYERS.findIndex((parts) => parts.includes(partOf(path)));

Deno.test("the architecture page lists exactly what is in lib/", () => {
  assert.deepEqual(LAYERS.flat().sort(), [...new Set([...sources(LIB)].map(partOf))].sort());
});

Deno.test("no module imports from a later layer, not even a type", () => {
  const imports = [...sources(LIB)].flatMap((file) =>
    [...Deno.readTextFileSync(file).matchAll(/(?:from |import\(\s*|import )"(\.[^"]+)"/g)]
      .map(([, path]) => [file, resolve(dirname(file), path!)] as const)
  );
  assert.ok(imports.length > LAYERS.length);
  const upward = imports.filter(([file, target]) =>
    rankOf(target) < 0 || rankOf(target) > rankOf(file)
  );
  assert.deepEqual(upward.map((pair) => pair.map((path) => relative(LIB, path)).join(" -> ")), []);
});
