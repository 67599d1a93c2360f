import assert from "node:assert/strict";
import { commands, project } from "./support.ts";

Deno.test("a cached answer follows every file that it was worked out from", async () => {
  using box = project({
    Makefile: "-include more.mk\nclean: stamp\n\trm $(wildcard *.o) $(X)\nstamp:\n\ttouch stamp\n",
  });
  const clean = async () => (await commands(box, "make", "clean")).join("; ");
  assert.equal(await clean(), "touch stamp; rm  ${X}");
  for (
    const [file, text, expected] of [
      ["stamp", "", "rm  ${X}"],
      ["a.o", "", "rm a.o ${X}"],
      ["more.mk", "X = x", "rm a.o x"],
      ["GNUmakefile", "clean: ; other", "other"],
    ]
  ) {
    box.write(file, text);
    assert.equal(await clean(), expected);
  }
});

Deno.test("the cache is used when it has the right shape, and keeps no credential", async () => {
  using box = project({ Makefile: "all: ; echo $(TOKEN)\n" });
  await commands(box, "make", "all");
  const path = (await box.sh("ls .magus/cache/tasks-*")).trim();
  const entry = JSON.parse(box.read(path));
  const withAnswer = (answer: unknown) => {
    box.write(path, JSON.stringify({ ...entry, value: { ...entry.value, answer } }));
    return commands(box, "make", "all");
  };
  assert.deepEqual(await withAnswer([{ ...entry.value.answer[0], command: "cached" }]), ["cached"]);
  assert.deepEqual(await withAnswer([{ command: 1 }]), ["echo ${TOKEN}"]);
  assert.deepEqual(await commands(box, "make", "all TOKEN=hunter2"), ["echo hunter2"]);
  box.write("package.json", '{"scripts": {"test": "vitest"}}');
  assert.deepEqual(await commands(box, "npm", "test -- hunter2"), ["vitest hunter2"]);
  assert.deepEqual(await commands(box, "npm", "test -- other"), ["vitest other"]);
  await commands(box, "make", "all MODE=fast");
  assert.match(await box.sh("cat .magus/cache/*"), /fast/);
  assert.doesNotMatch(await box.sh("cat .magus/cache/*"), /hunter2/);
});
