import assert from "node:assert/strict";
import { basename, dirname, globToRegExp, isAbsolute, resolve } from "@std/path";

// These hold for the real `@std/path`, so in a mirror build they hold the adapter to it.

Deno.test("a backslash or a drive letter is an ordinary part of a POSIX name", () => {
  assert.equal(basename("src/a\\b"), "a\\b");
  assert.equal(resolve("/repo", "..\\x"), "/repo/..\\x");
  assert.equal(resolve("/repo", "c:/x"), "/repo/c:/x");
  assert.equal(isAbsolute("\\x"), false);
  assert.deepEqual([basename("/"), dirname("a//b"), dirname("/a")], ["/", "a", "/"]);
});

Deno.test("globs are read in one dialect", () => {
  for (
    const [glob, matched, unmatched] of [
      ["*", ".env", "a/b"],
      ["src/**", "src/a/b", "src"],
      ["**/*.{ts,js}", "a.js", "a/b.tsx"],
      ["a**b", "axb", "a/b"],
      ["[!a-c]?", "d1", "b1"],
      ["[[:digit:]]*", "1a", "a1"],
      ["\\**", "*a", "a"],
      ["*\\\\\\\\", "a\\\\", "a\\"],
      ["{1..3}", "1..3", "2"],
      ['!"a"+*', '!"a"+', "a"],
    ] as const
  ) {
    assert.match(matched, globToRegExp(glob));
    assert.doesNotMatch(unmatched, globToRegExp(glob));
  }
});
