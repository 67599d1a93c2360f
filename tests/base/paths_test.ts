import assert from "node:assert/strict";
import {
  absolute,
  absoluteFrom,
  absoluteGlob,
  ancestry,
  isBeneath,
  isWithin,
  mountedPath,
  parentOf,
  seenFrom,
} from "../../lib/base/paths.ts";
import { asOn } from "../support/sandbox.ts";

Deno.test("every spelling of a Windows path has one normal form", () => {
  using _ = asOn("windows");
  const spelled = {
    "C:/Users/Ann": [
      "c:\\Users\\Ann\\",
      "/c/Users/Ann",
      "/C:/Users/Ann",
      "/cygdrive/c/Users/Ann",
      "/mnt/c/Users//Ann",
      "\\\\?\\C:\\Users\\Ann",
      "\\\\localhost\\c$\\Users\\Ann",
      "\\\\wsl$\\Ubuntu\\mnt\\c\\Users\\Ann",
      "C:/../Users/Bob/../Ann/.",
      "C:Users\\Ann",
    ],
    "C:/": ["C:", "c:\\", "/c", "/mnt/c/"],
    "D:/": ["/", "\\", "../../.."],
    "D:/work/shop/src": ["src", ".\\src", "d:src", "\\work\\shop\\src"],
    "//nas/team/": ["\\\\nas\\team", "//nas/team/a/../..", "\\\\?\\UNC\\nas\\team\\"],
    "//wsl.localhost/Ubuntu/home": ["\\\\wsl$\\Ubuntu\\home", "//WSL.LOCALHOST/Ubuntu/home"],
    "/dev/null": ["/dev/null"],
  };
  for (const [normal, spellings] of Object.entries(spelled)) {
    for (const path of [normal, ...spellings]) {
      assert.equal(absolute("d:\\work\\shop", path), normal, path);
    }
  }
  assert.equal(absoluteFrom(undefined, "c:\\a"), "C:/a");
  assert.equal(absoluteFrom(undefined, "a"), undefined);
});

Deno.test("a Windows path ends at its drive or its share", () => {
  using _ = asOn("windows");
  assert.deepEqual(ancestry("C:/a/b"), ["C:/a/b", "C:/a", "C:/"]);
  assert.deepEqual(ancestry("//nas/team/a"), ["//nas/team/a", "//nas/team/"]);
  assert.deepEqual(ancestry("//nas/team/"), ["//nas/team/"]);
  assert.deepEqual(["C:/a/b", "C:/a", "C:/"].map(parentOf), ["C:/a", "C:/", "C:/"]);
  assert.equal(seenFrom("C:/", "C:/a"), "a");
});

Deno.test("a glob keeps its escapes, and the folder that it is typed in is no pattern", () => {
  assert.equal(absoluteGlob("/app/[id]", "../[id]/\\[*"), "/app/[id]/\\[*");
  using _ = asOn("windows");
  assert.equal(absoluteGlob("C:/app/[id]", "a\\\\\\[*"), "C:/app/\\[id\\]/a/\\[*");
  assert.equal(absoluteGlob("C:/app", "/d/data/*"), "D:/data/*");
});

Deno.test("case tells paths apart on Linux, and not on macOS or Windows", () => {
  for (const os of ["linux", "darwin", "windows"] as const) {
    using _ = asOn(os);
    assert.equal(isWithin("/Work/SRC/a", "/work/src"), os !== "linux");
    assert.equal(isBeneath("/work/SRC", "/work/src"), false);
    assert.equal(isWithin("/work/src2", "/work/src"), false);
  }
});

Deno.test("off Windows a drive is where WSL mounts it, and any other name is left alone", () => {
  using _ = asOn("linux");
  assert.equal(absolute("/repo", "c:/x\\y"), "/repo/c:/x\\y");
  const typed = ["C:\\Users", "d:", "\\\\wsl$\\Ubuntu\\etc", "a:b", "//etc/x", "src"];
  assert.deepEqual(
    typed.map((path) => mountedPath(path)),
    ["/mnt/c/Users", "/mnt/d", "/etc", undefined, undefined, undefined],
  );
});
