import assert from "node:assert/strict";
import { TomlFile } from "../../lib/harness/toml_file.ts";
import { guardedBox, harness, HOST_NAMES, snapshot } from "../support/hooks.ts";
import { PROJECT } from "../support/sandbox.ts";

const ALL = ["--id", HOST_NAMES.join()];
const JSON_FILES = [
  ".claude/settings.json",
  ".codex/hooks.json",
  ".cursor/hooks.json",
  ".gemini/settings.json",
  ".mcp.json",
];

/** Each is a text for every JSON file, and one for Codex's TOML. */
const ORIGINALS = [
  ["{}", 'model = "x"'],
  ["", ""],
  ["\ufeff{\r\n}\r\n", "\ufeff"],
  ["// nothing yet", "# nothing yet\n\n\n"],
  ['{ "version": 1 }\n', "[mcp_servers]\n"],
  [
    '{\n  "hooks": { },\n  "mcpServers": {},\n  "version": 1\n}\n',
    'note = """\n[mcp_servers.magus]\ncommand = "magus"\n"""\n[a]\nb = [\n[1],\n]\n',
  ],
  [
    '{"hooks": {"Stop": [], "stop": [{"command": "lint"}]}}',
    '[mcp_servers."db"]\r\ncommand = "db"\r\n\r\n# end\r\n',
  ],
] as const;

for (const [json, toml] of ORIGINALS) {
  Deno.test(`remove gives back ${JSON.stringify(json)} and ${JSON.stringify(toml)}`, async () => {
    using box = await guardedBox();
    for (const path of JSON_FILES) box.write(path, json);
    box.write(".codex/config.toml", toml);
    const original = await snapshot(box);
    for (const flags of [[], ["--resident"]]) {
      const { code, stderr } = await harness(box, ["apply", ...flags]);
      assert.equal(code, 0, stderr);
    }
    assert.doesNotMatch((await harness(box, ["apply"])).stdout, /created|updated|deleted/);
    await harness(box, ["remove"]);
    assert.equal(await snapshot(box), original);
  });
}

Deno.test("what the user adds after apply is kept by remove", async () => {
  using box = await guardedBox();
  box.write(".claude/settings.json", "{}");
  await harness(box, ["apply"]);
  await box.sh(`sed -i.bak '1s/{/{"model": "x",/' .claude/settings.json; rm .claude/*.bak`);
  await harness(box, ["remove"]);
  assert.deepEqual(JSON.parse(box.read(".claude/settings.json")), { model: "x" });
  assert.equal(await box.sh("ls -A .claude"), "settings.json\n");
});

Deno.test("a TOML table goes with its own keys and tables, and leaves its neighbours", () => {
  const [above, below] = ["a = 1\n", "\n# db\n[mcp_servers.db]\nx = 1\n"];
  const ours = '\n[ mcp_servers . "magus" ] # ours\nargs = [\n  "mcp",\n]\n\ntimeout = 5\n';
  const file = new TomlFile("config.toml", `${above}${ours}${below}[mcp_servers.magus.env]\nA = 1`);
  file.removeTable(["mcp_servers", "magus"]);
  assert.equal(file.text, above + below);
  assert.throws(() => new TomlFile("config.toml", "a = 1\nb"), /Cannot parse config.toml:2:/);
});

Deno.test("a bare apply keeps --require and --resident, until told otherwise", async () => {
  using box = await guardedBox();
  const wiredBy = async (...runs: string[][]) => {
    for (const flags of runs) await harness(box, ["apply", ...ALL, ...flags]);
    const wired = await snapshot(box);
    await harness(box, ["remove"]);
    return wired;
  };
  const required = await wiredBy(["--require"]);
  const plain = await wiredBy([]);
  assert.notEqual(required, plain);
  assert.equal(await wiredBy(["--require"], []), required);
  assert.equal(await wiredBy(["--resident"], []), await wiredBy(["--resident"]));
  assert.equal(await wiredBy(["--resident"], ["--no-resident"]), required);
  assert.equal(await wiredBy(["--resident"], ["--no-require"], ["--no-resident"]), plain);
  assert.equal((await harness(box, ["apply", ...ALL, "--require", "--no-require"])).code, 2);
});

/** What the first release wrote, by the flag that it was given. */
const RELEASED: Record<string, Record<string, string>> = JSON.parse(
  Deno.readTextFileSync(`${PROJECT}/tests/fixtures/released_wiring.json`),
);

for (const [flag, files] of Object.entries(RELEASED)) {
  Deno.test(`what the first release wrote for apply ${flag} is verified, updated and removed`, async () => {
    using box = await guardedBox();
    const unwired = await snapshot(box);
    const writeReleased = () => Object.entries(files).forEach((file) => box.write(...file));
    writeReleased();
    const verified = await harness(box, ["verify"]);
    // Cursor's here-document went to the last part of that command, and never to magus.
    const failed = verified.stdout.match(/^failed \w+/gm) ?? [];
    assert.deepEqual(failed, ".cursor/hooks.json" in files ? ["failed Cursor"] : []);
    await harness(box, ["remove"]);
    assert.equal(await snapshot(box), unwired);

    writeReleased();
    await harness(box, ["apply"]);
    assert.match(box.read(".claude/settings.json"), /ExitWorktree/);
    const again = await harness(box, ["apply", flag || "--no-require"]);
    assert.doesNotMatch(again.stdout, /created|updated|deleted/);
    await harness(box, ["remove"]);
    assert.equal(await snapshot(box), unwired);
  });
}
