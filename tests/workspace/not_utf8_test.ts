import assert from "node:assert/strict";
import { Sandbox } from "../support/sandbox.ts";

const LATIN = "$(printf 'caf\\351')";
// Other systems do not let such a name be made.
const ignore = Deno.build.os !== "linux";

Deno.test("a glob and a walk find a Latin-1 name", { ignore }, async () => {
  using box = await Sandbox.withCommit({ "a.txt": "one\n", "docs/a.md": "one\n" });
  try {
    await box.sh(`echo one >"${LATIN}.txt"; git add .; git commit -qm Latin`);
    assert.equal((await box.verdict("rm *.txt")).decision, "pass");
    await box.sh(`echo two >"${LATIN}.txt"; mkdir -p "docs/${LATIN}" ~/papers/"${LATIN}"/old
      echo new >"docs/${LATIN}/b.md"; echo new >~/papers/"${LATIN}/old/${LATIN}"`);
    const commands = [
      "rm *.txt",
      "rm caf?.txt",
      "rm docs/*/*.md",
      "rm -r docs/*",
      "rm -r docs",
      "find . -name '*.txt' -delete",
      "git checkout -- *.txt",
      "rm -r ~/papers",
    ];
    for (const command of commands) {
      assert.match((await box.verdict(command)).reason ?? "", /caf\ufffd/, `binary: ${command}`);
      assert.notEqual((await box.judge(command)).decision, "pass", command);
    }
    assert.equal((await box.verdict("rm docs/*/*.tmp a.*")).decision, "pass");
  } finally {
    await box.sh("rm -rf ~/papers docs caf*");
  }
});

Deno.test("a variable that is not UTF-8 changes no verdict", async () => {
  using box = await Sandbox.withCommit();
  await box.sh("echo work >>README.md");
  const decisions = { "ls": "pass", "git checkout README.md": "deny", "env | grep SHOP": "deny" };
  const values = `A="${LATIN}" "${LATIN}=1" SHOP_TOKEN="${LATIN}" PATH="$PATH:/${LATIN}"
    USER="${LATIN}" TMPDIR="/${LATIN}" TERM="${LATIN}"`.replace(/\s+/g, " ");
  for (const [command, decision] of Object.entries(decisions)) {
    const script = `env ${values} magus shell -o json -- '${command}' || :`;
    assert.equal(JSON.parse(await box.sh(script)).decision, decision, command);
  }
});
