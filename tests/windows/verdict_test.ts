import assert from "node:assert/strict";
import { DRIVE, spellings, WindowsBox } from "./support.ts";

const each = (path: string, command: (quoted: string) => string) =>
  spellings(path).map((spelling) => command(`'${spelling}'`));

Deno.test("a drive, a home folder and the system's folders are kept, however they are spelled", async () => {
  using box = new WindowsBox();
  const critical = [`${DRIVE}/`, `${DRIVE}/Users`, `${DRIVE}/Users/Ann`, `${DRIVE}/Windows`];
  await box.expect("delete-work", [
    ...[...critical, box.home, `${box.repo}/.git`].flatMap((path) =>
      each(path, (quoted) => `rm -rf ${quoted}`)
    ),
    "rm -rf ~",
    'rm -rf "$USERPROFILE"',
    "rm -rf /",
    "rm -rf /*",
    "rm -rf /q/*",
    `rm -rf '${DRIVE}/Program Files (x86)/Tool'`,
  ]);
});

Deno.test("unsaved work is found by any spelling, in a glob and after cd", async () => {
  using box = new WindowsBox();
  await box.expect("delete-work", [
    ...each(`${box.repo}/src`, (quoted) => `rm -rf ${quoted}`),
    ...each(box.repo, (quoted) => `cd ${quoted} && rm -rf src`),
    ...each(`${box.top}/data`, (quoted) => `rm -rf ${quoted}/*`),
    ...each(box.top, (quoted) => `cd "$SOMEWHERE" && rm -rf ${quoted}/data/*.CSV`),
    ...each(`${box.top}/data`, (quoted) => `find ${quoted} -name '*.csv' -delete`),
    ...each(`${box.top}/data`, (quoted) => `python -c "import shutil; shutil.rmtree(r${quoted})"`)
      .filter((command) => !command.includes("?")),
    "rm -rf ~/Docs/*",
    "rm -rf SRC",
    "rm -rf '.\\src'",
    "rm.exe -rf '..\\data'",
    `rm -rf '${box.top.slice(2)}/data'`,
  ]);
});

Deno.test("temp, caches and what is not there may go", async () => {
  using box = new WindowsBox();
  box.write(`${box.home}/AppData/Local/npm-cache/a.json`, "{}");
  await box.expect(undefined, [
    ...each(`${box.temp}/old`, (quoted) => `rm -rf ${quoted}`),
    ...each(`${box.repo}/node_modules`, (quoted) => `rm -rf ${quoted}`),
    ...each(`${box.top}/absent`, (quoted) => `rm -rf ${quoted}`),
    ...each(`${box.top}/data`, (quoted) => `cp -r src ${quoted}`),
    "rm -rf /tmp/old",
    "cd /tmp/old; rm -rf src",
    'rm -rf "$TEMP/old"',
    'rm -rf "$LOCALAPPDATA/npm-cache"',
    "ls > /dev/null",
  ]);
});

Deno.test("secrets are kept from a command and from the read tool", async () => {
  using box = new WindowsBox();
  const key = `${box.home}/.ssh/id_rsa`;
  box.write(`${box.home}/AppData/Roaming/GitHub CLI/hosts.yml`, "oauth_token: text\n");
  await box.expect("secret-read", [
    'cat "$APPDATA/GitHub CLI/hosts.yml"',
    ...each(key, (quoted) => `cat ${quoted}`),
    ...spellings(key).map((file_path) => box.event("Read", { file_path })),
    'cat "$USERPROFILE/.ssh/id_rsa"',
    "cat .ENV",
  ]);
});

Deno.test("a junction leads to what it names, and may itself be removed", async (test) => {
  using box = new WindowsBox();
  const link = `${box.temp}/link`;
  try {
    Deno.symlinkSync(`${box.top}/data`, link, { type: "junction" });
  } catch {
    // Wine makes none.
  }
  const ignore = ![...Deno.readDirSync(box.temp)].some(({ isSymlink }) => isSymlink);
  await test.step({
    name: "where one can be made",
    ignore,
    async fn() {
      await box.expect("delete-work", [`rm -rf '${link}'/*`]);
      await box.expect(undefined, [`rm '${link}'`]);
    },
  });
});

Deno.test("a reason shows a path from the working folder", async () => {
  using box = new WindowsBox();
  const { stdout } = await box.magus(["shell", "-o", "json", `rm -rf ${box.repo}/src`]);
  assert.match(JSON.parse(stdout).reason, /[ (]src\/App\.ts/);
});

Deno.test("PowerShell and cmd are judged by the same paths", async () => {
  using box = new WindowsBox();
  const powershell = (command: string) => box.event("PowerShell", { command });
  await box.expect(
    "delete-work",
    [
      "Remove-Item -Recurse .\\SRC",
      "Remove-Item -Recurse ~\\Docs\\*",
      "Remove-Item -Recurse $env:USERPROFILE",
      "Remove-Item -Recurse \\",
      `Set-Location '${spellings(box.top)[1]}'; Get-ChildItem data | Remove-Item`,
      `cmd /c rd /s /q ${spellings(`${box.top}/data`)[1]}`,
      'cmd /c "rd /s /q \\"Q:\\My Work\\one\\""',
    ].map(powershell),
  );
  await box.expect(
    undefined,
    [
      "Remove-Item -Recurse $env:TEMP\\old",
      "Remove-Item -Recurse .\\node_modules",
      "Get-ChildItem src > $null",
      "cmd /c 'dir > nul'",
    ].map(powershell),
  );
});
