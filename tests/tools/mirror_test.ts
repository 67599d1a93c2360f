import assert from "node:assert/strict";
import { basename, dirname, isAbsolute, resolve } from "@std/path";

// These hold for the real `@std/path`, so in a mirror build they hold the adapter to it.

Deno.test("a backslash or a drive letter is an ordinary part of a POSIX name", () => {
  assert.equal(basename("src/a\\b"), "a\\b");
  assert.equal(resolve("/repo", "..\\x"), "/repo/..\\x");
  assert.equal(resolve("/repo", "c:/x"), "/repo/c:/x");
  assert.equal(isAbsolute("\\x"), false);
  assert.deepEqual([basename("/"), dirname("a//b"), dirname("/a")], ["/", "a", "/"]);
});
