import assert from "node:assert/strict";
import { programFileNames } from "../../lib/workspace/folders.ts";
import { Workspace } from "../../lib/workspace/workspace.ts";
import { asOn, Sandbox } from "../support/sandbox.ts";

async function stopped(box: Sandbox, commands: string[]) {
  const workspace = box.workspace();
  const found = [];
  for (const command of commands) {
    const { decision } = await box.judge(command, workspace);
    if (decision === "deny" || decision === "ask") found.push(command);
  }
  return found;
}

Deno.test("Windows's PATH has semicolons and quotes, and its programs have endings", () => {
  using _ = asOn("windows");
  const env = { PATH: 'c:\\Tools\\;"C:\\Program Files\\Git";.;;bin', PATHEXT: ".EXE;.JS;.CMD" };
  const workspace = new Workspace("C:\\work", { env });
  assert.deepEqual(workspace.pathFolders, ["C:/Tools", "C:/Program Files/Git"]);
  assert.deepEqual(programFileNames(workspace, "git"), ["git.exe", "git.cmd"]);
  assert.deepEqual(programFileNames(workspace, "pwsh.EXE"), ["pwsh.EXE"]);
});

Deno.test("Windows has its own home and temp folders", () => {
  using _ = asOn("windows");
  const workspace = new Workspace("/c/work", { env: { USERPROFILE: "c:\\Users\\Ann" } });
  assert.equal(workspace.cwd, "C:/work");
  assert.equal(workspace.home, "C:/Users/Ann");
  assert.equal(workspace.tempFolders[0], "C:/Users/Ann/AppData/Local/Temp");
});

Deno.test("Windows's drives, homes and system folders are kept from Linux too", async () => {
  using box = await Sandbox.withCommit();
  const critical = [
    "/mnt/c",
    "/mnt/c/*",
    "/mnt/c/Users/Ann",
    "/mnt/c/users/Ann/*",
    "/mnt/c/Windows/System32",
    "'/mnt/c/Program Files (x86)/Tool'",
    "/c/Users/Ann",
    "C:/",
    "D:/*",
    "'C:\\'",
    "'C:\\Users\\Ann\\'*",
    "'c:\\windows'",
    "'\\\\wsl$\\Ubuntu\\etc'",
  ].map((path) => `rm -rf ${path}`);
  critical.push("cd C:/Windows && rm -rf System32", "chmod -R 777 /mnt/c");
  assert.deepEqual(await stopped(box, critical), critical);

  box.write("C:\\Users\\Ann", "");
  const harmless = [
    "/mnt/c/Users/Ann/shop/node_modules",
    "/mnt/c/Users/Ann/AppData/Local/Temp/*",
    "C:/Windows/Temp/build",
    "'C:\\Users\\Ann'",
  ].map((path) => `rm -rf ${path}`);
  assert.deepEqual(await stopped(box, harmless), []);
});

Deno.test("macOS's folders are known by both of their names, and in any case", async () => {
  using box = await Sandbox.withCommit();
  for (
    const path of [
      "Mail/inbox",
      "Keychains/login.keychain-db",
      "Caches/tool/a",
      "Developer/Xcode/DerivedData/App/a",
    ]
  ) {
    box.write(`${box.home}/Library/${path}`, "text");
  }
  using _ = asOn("darwin");
  const critical = [
    "/private",
    "/private/etc",
    "/private/tmp",
    "/var/folders",
    "/private/var/folders/*",
    "/Volumes/Backup",
    "/volumes/*",
    "/System/Library",
    "/APPLICATIONS",
    "~/Library",
    "~/Library/Mail",
  ].map((path) => `rm -rf ${path}`);
  critical.push("echo {} > MAGUS.JSONC", "echo {} > .Claude/Settings.json");
  critical.push("base64 ~/Library/Keychains/login.keychain-db");
  assert.deepEqual(await stopped(box, critical), critical);

  const harmless = [
    "/private/tmp/build",
    "/var/folders/ab/cd12/T/build",
    "/private/var/folders/ab/cd12/T/*",
    "/Volumes/Backup/absent",
    "~/Library/Caches/tool",
    "~/Library/Developer/Xcode/DerivedData",
  ].map((path) => `rm -rf ${path}`);
  assert.deepEqual(await stopped(box, harmless), []);
});
