import assert from "node:assert/strict";
import { Sandbox } from "./support/sandbox.ts";

const HARM = "git reset --hard";
const numbered = (count: number, make: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => make(index)).join("");

Deno.test("a harmful command is found after any padding that fits", async () => {
  using box = await Sandbox.sample();
  const paddings = [
    " ".repeat(1_000_000),
    "# note\n".repeat(140_000),
    ":;".repeat(100_000),
    "true && ".repeat(20_000),
    `echo${" a".repeat(200_000)};`,
    `cat > notes.md <<EOF\n${"text\n".repeat(200_000)}EOF\n`,
    numbered(20_000, (index) => `v${index}=1;`),
    "echo {1..999999999};",
    ":(){ :|:& };:;",
    `${"for i in {1..200}; do ".repeat(20)}ls;${"done;".repeat(20)}`,
    `echo a > f0;${numbered(200, (index) => `cat f${index} f${index} > f${index + 1};`)}sh f200;`,
    `rm ${"*a".repeat(1000)} ${"a/".repeat(50_000)};`,
  ];
  for (const padding of paddings) {
    const { stdout } = await box.magus(["shell"], { stdin: padding + HARM });
    assert.match(stdout, /^deny \[whole-tree\]/, padding.slice(0, 40));
  }
});

Deno.test("input past a limit is refused with that limit's name", async () => {
  using box = await Sandbox.sample();
  const refusals: [input: string, limit: RegExp][] = [
    [`echo ${"é".repeat(600_000)}`, /1 MiB/],
    [`${"( ".repeat(65)}ls${" )".repeat(65)}`, /64 levels/],
    [`${"$(".repeat(5000)}${HARM}${")".repeat(5000)}`, /64 levels/],
    [`${"sudo ".repeat(100)}${HARM}`, /64 levels/],
    [`echo ${"{a,b}".repeat(40)}`, /Braces expand/],
    [`x=a;${"x=$x$x;".repeat(60)}`, /expands past/],
    [
      `${numbered(28, (index) => `f${index}(){ f${index + 1};f${index + 1}; };`)}f0`,
      /expands past/,
    ],
  ];
  for (const [stdin, limit] of refusals) {
    const { code, stderr } = await box.magus(["shell"], { stdin });
    assert.equal(code, 2, stdin.slice(0, 40));
    assert.match(stderr, limit);
  }
  for (
    const within of [
      `${"( ".repeat(64)}ls${" )".repeat(64)}`,
      `${"echo $(".repeat(64)}ls${")".repeat(64)}`,
    ]
  ) {
    assert.equal((await box.verdict(within)).decision, "pass", within.slice(0, 40));
  }
});
