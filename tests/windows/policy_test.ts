import { spellings, WindowsBox } from "./support.ts";

const writesTo = (box: WindowsBox, path: string) =>
  spellings(path).flatMap((file_path) => [
    `echo '{}' > '${file_path}'`,
    box.event("Write", { file_path, content: "{}" }),
  ]);

const denying = (name: string, paths: string[]) =>
  JSON.stringify({ writes: [{ name, decision: "deny", paths, reason: "Kept." }] });

Deno.test("the policy and the wiring are guarded by any spelling, there or not", async () => {
  using box = new WindowsBox({ "magus.jsonc": "{}" });
  await box.expect("hook-wiring", [
    ...writesTo(box, `${box.repo}/magus.jsonc`),
    ...writesTo(box, `${box.repo}/.claude/settings.json`),
    ...writesTo(box, `${box.home}/.claude/settings.json`),
  ]);
});

Deno.test("a rule on writes holds for paths in the workspace, in the home folder and on a drive", async () => {
  using box = new WindowsBox();
  box.write("magus.jsonc", denying("kept", ["Vault/**", "~/Docs/**", `${box.top}/data/**`]));
  await box.expect("workspace:kept", [
    ...writesTo(box, `${box.repo}/Vault/new.txt`),
    ...writesTo(box, `${box.home}/Docs/new.txt`),
    ...writesTo(box, `${box.top}/data/new.txt`),
  ]);
  await box.expect(undefined, writesTo(box, `${box.repo}/src/new.txt`));
});

Deno.test("a folder on a drive can be disposable", async () => {
  using box = new WindowsBox();
  box.write(
    `${box.home}/AppData/Roaming/magus/magus.jsonc`,
    JSON.stringify({ disposable: [`${box.top}/data`] }),
  );
  await box.expect(undefined, [`rm -rf ${box.top}/data`]);
});

Deno.test("the user's policy is in app data, and the organisation's in ProgramData", async () => {
  using box = new WindowsBox();
  const userPolicy = `${box.home}/AppData/Roaming/magus/magus.jsonc`;
  box.write(userPolicy, denying("mine", ["a.txt"]));
  box.write(`${box.top}/ProgramData/magus/magus.jsonc`, denying("ours", ["b.txt"]));
  await box.expect("workspace:mine", ["echo x > a.txt"]);
  await box.expect("workspace:ours", ["echo x > b.txt"]);
  await box.expect("hook-wiring", writesTo(box, userPolicy));
});
