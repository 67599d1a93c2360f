import assert from "node:assert/strict";
import { Sandbox } from "../support/sandbox.ts";

Deno.test("a verdict does not depend on where magus's own output goes", async () => {
  using box = await Sandbox.withCommit({ ".gitignore": ".env\n" });
  box.write(".env", "PASSWORD=c0rrect-h0rse\n");
  await box.sh("ln -s /dev/stdout access.log");
  const ruleFor = async (command: string) => {
    box.write("../out.txt", "Someone's notes\n");
    await box.sh(`magus shell -o json '${command}' >>../out.txt 2>&1 || true`);
    return /"rule": ?"(.+?)"/.exec(box.read("../out.txt"))?.[1];
  };
  assert.equal(await ruleFor("cp .env /dev/stdout"), "secret-read");
  for (const stream of ["/dev/stderr", "/dev/fd/1", "/proc/self/fd/2", "access.log"]) {
    assert.equal(await ruleFor(`cp /dev/null ${stream}`), undefined, stream);
  }
});
