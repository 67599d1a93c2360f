import assert from "node:assert/strict";
import { spellings, WindowsBox } from "./support.ts";

/** Tells magus of a call that it must let through. */
async function before(box: WindowsBox, event: object) {
  const stdin = JSON.stringify(event);
  const { code, stdout, stderr } = await box.magus(["hook", "--agent-name", "claude-code"], stdin);
  assert.equal(code, 0, stderr);
  assert.doesNotMatch(stdout, /permissionDecision/);
}

Deno.test("undo brings back what a script deleted and overwrote", async () => {
  using box = new WindowsBox();
  box.write("Notes/Zoë [1].txt", "one\r\ntwo\r\n");
  await before(box, box.bash("node cleanup.js"));
  Deno.removeSync(`${box.repo}/Notes`, { recursive: true });
  box.write(".env", "");
  await before(box, box.bash("ls"));

  await box.ok("undo");
  assert.equal(box.read("Notes/Zoë [1].txt"), "one\r\ntwo\r\n");
  assert.equal(box.read(".env"), "KEY=value\n");
  assert.ok(Deno.statSync(`${box.home}/AppData/Local/magus`).isDirectory);
});

Deno.test("undo finds a file outside the workspace by another spelling, and a read-only one", async () => {
  using box = new WindowsBox();
  const path = `${box.top}/data/orders.csv`;
  await before(box, box.event("Write", { file_path: spellings(path)[1], content: "gone" }));
  box.write(path, "gone");
  Deno.chmodSync(path, 0o444);
  await before(box, box.bash("ls"));

  await box.ok("undo", "--path", spellings(path.toUpperCase())[3]!);
  assert.equal(box.read(path), "1,2\n");
});

Deno.test("a snapshot can be saved, shown and purged by hand", async () => {
  using box = new WindowsBox();
  assert.match((await box.magus(["snapshot", "save", ".\\src"])).stdout, /Saved 1 file/);
  const listed = () => box.magus(["snapshot", "ls", "-o", "json"]).then(({ stdout }) => stdout);
  const [, id = ""] = /"id": ?"(\w+)"/.exec(await listed()) ?? [];
  assert.equal(await box.ok("snapshot", "show", id, "src\\App.ts"), "edited\n");
  await box.ok("snapshot", "rm", "--all");
  assert.ok(!(await listed()).includes(id));
});
