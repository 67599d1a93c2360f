import assert from "node:assert/strict";
import { LimitError } from "../../lib/base/errors.ts";
import {
  coverageMatcher,
  escapeGlob,
  fnmatchMatcher,
  pathMatcher,
  textMatcher,
} from "../../lib/base/glob.ts";
import { Sandbox } from "../support/sandbox.ts";

function assertRows(matcherOf, rows: [glob: string, matched: string, unmatched: string][]) {
  for (const [glob, matched, unmatched] of rows) {
    assert.ok(matcherOf(glob)(matched), `${glob} on ${matched}`);
    assert.ok(!matcherOf(glob)(unmatched), `not ${glob} on ${unmatched}`);
  }
}

Deno.test("a path glob's wildcards stay inside one name", () =>
  assertRows(pathMatcher, [
    ["*", ".env", "a/b"],
    ["a?b", "a😀b", "a/b"],
    ["*??", "😀😀", "😀"],
    ["a[!x]b", "a-b", "a/b"],
    ["a**b", "axb", "a/b"],
    ["src/**", "src/a/b", "src"],
    ["/tmp/**/x", "/tmp/x", "tmp/x"],
    ["packages/*/", "packages/a", "packages"],
    ["{,**/}dist{,/**}", "a/b/dist/c/d", "a/redist"],
    ["[[:upper:]]*", "Été", "été"],
    ["(a|b)+*", "(a|b)+", "a"],
    ["*\\\\\\\\", "a\\\\", "a\\"],
    ["*{a,b", "x{a,b", "xa"],
    ["app/[id]", "app/[id]", "app/id"],
  ]));

Deno.test("a rule's argument may have braces, and a `case` pattern may not", () => {
  assertRows(textMatcher, [["{-f,--force}", "--force", "-force"], ["a*", "a/b\nc", "ba"]]);
  assertRows(fnmatchMatcher, [["{a,b}", "{a,b}", "a"], ["[ab]", "a", "[ab]"]]);
});

Deno.test("case is ignored on request, in text and in brackets", () =>
  assertRows((glob) => textMatcher(glob, true), [
    ["Review", "rEVIEW", "reviews"],
    ["[A-C]*.TS", "b.ts", "d.ts"],
    ["[!A]", "b", "a"],
  ]));

Deno.test("escaped text matches only itself", () => {
  const path = "/home/[a-z]/{b,c}*?\\";
  assert.ok(pathMatcher(escapeGlob(path))(path));
  assert.ok(coverageMatcher([`${escapeGlob(path)}/*.db`])(`${path}/a.db`));
  assert.ok(!coverageMatcher([escapeGlob(path)])("/home/a/bxy\\"));
});

Deno.test("every one of many wildcards counts, and none is tried twice", () => {
  assertRows(pathMatcher, [
    ["*a*b*c*d*e*f*g*", "abcdefg", "abcdg"],
    ["*/*/*/*/*/*/*", "1/2/3/4/5/6/7", "1/2/3/4/5/6/7/8"],
    [`${"*a".repeat(200)}b*`, `${"a".repeat(4000)}b`, "a".repeat(4000)],
    [`${"{a,aa}".repeat(60)}?`, "a".repeat(100), "a".repeat(122)],
    [`${"**/a/".repeat(50)}?`, `${"a/".repeat(500)}b`, `${"a/".repeat(500)}bb`],
  ]);
});

Deno.test("a pattern that is too costly is refused, and never read as another", () => {
  const long = "a".repeat(500_000);
  assert.ok(fnmatchMatcher("*a*b*")(`${long}b`));
  assert.throws(() => fnmatchMatcher(`*${long.slice(250_000)}b*`)(long), LimitError);
  assert.throws(() => pathMatcher(`${"{a,".repeat(99)}${"}".repeat(99)}`)("a"), LimitError);
});

Deno.test("a long value is trimmed by a pattern with many stars", async () => {
  using box = await Sandbox.withCommit();
  const value = "a/".repeat(500);
  const { call } = await box.judge(`m=${value}b; probe \${m##*/*/*/*/*.x} \${m##*/*/*/*/*/*/}`);
  assert.deepEqual(call.line.invocations.at(-1).args.map(({ text }) => text), [`${value}b`, "b"]);
});

Deno.test("a policy reads a bracketed folder as a lease does", async () => {
  using box = await Sandbox.withCommit({
    "app/[id]/page.tsx": "page\n",
    "magus.jsonc": JSON.stringify({
      writes: [{ name: "pages", decision: "deny", paths: ["app/[id]/*.tsx"], reason: "Frozen." }],
    }),
  });
  assert.equal((await box.judge("echo >>'app/[id]/page.tsx'")).decision, "deny");
  assert.equal((await box.judge("rm -r app")).decision, "deny");
  assert.equal((await box.judge("echo >>app/i/page.tsx")).decision, "pass");
});
