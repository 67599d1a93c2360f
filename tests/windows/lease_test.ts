import assert from "node:assert/strict";
import { spellings, WindowsBox } from "./support.ts";

Deno.test("a lease holds for every spelling of its paths", async () => {
  using box = new WindowsBox({ "docs/a.md": "a\n" });
  await box.ok("job", "fork", "app", "--write-paths", ".\\src");
  await box.ok("job", "fork", "docs", "--write-paths", spellings(`${box.repo}/docs`)[3]!);
  await box.ok("job", "exec", "app");
  const clash = await box.magus(["job", "fork", "again", "--write-paths", "SRC"]);
  assert.match(clash.stderr, /app/);

  const ruleFor = async (path: string) => {
    const { stdout } = await box.magus(["shell", "-o", "json", "--lease", "app", "--path", path]);
    return JSON.parse(stdout).rule || undefined;
  };
  for (const path of spellings(`${box.repo}/src/new.ts`).slice(1, 4)) {
    assert.equal(await ruleFor(path), undefined, path);
  }
  for (const path of spellings(`${box.repo}/docs/a.md`).slice(-3)) {
    assert.equal(await ruleFor(path), "lease-write", path);
  }
});
