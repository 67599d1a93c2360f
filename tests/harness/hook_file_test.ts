import assert from "node:assert/strict";
import { parse } from "smol-toml";
import { guardedBox, harness, snapshot } from "../support/hooks.ts";

const THEIRS = '[[hooks]]\nevent = "Stop"\ncommand = "./lint.sh && magus hook"\n';

const KIMI_CONFIGS = [
  'default_model = "k2" # mine',
  `\ufeff${THEIRS}\n# the end\n`.replaceAll("\n", "\r\n"),
  'hooks = []\nnote = """\n[[hooks]]\n"""\n\n[providers.kimi]\ntype = "kimi"\n',
];

for (const text of KIMI_CONFIGS) {
  Deno.test(`hooks go into the TOML ${JSON.stringify(text)}, and remove gives it back`, async () => {
    using box = await guardedBox();
    const path = `${box.home}/.kimi-code/config.toml`;
    box.write(path, text);
    const original = await snapshot(box);
    const applied = await harness(box, ["apply", "--id", "kimi", "--require"]);
    assert.match(applied.stdout, /covers every folder/, applied.stderr);
    const { hooks } = parse(box.read(path).replace("\ufeff", ""));
    assert.match(JSON.stringify(hooks), /"PreToolUse".*Bash.*--agent-name kimi/);
    assert.equal(JSON.stringify(hooks).includes("lint.sh"), text.includes("lint.sh"));
    assert.match((await harness(box, ["apply", "--user"])).stdout, /unchanged \S*config\.toml/);
    assert.match((await harness(box, ["verify", "--user"])).stdout, /^ok Kimi Code/m);
    await harness(box, ["remove", "--user"]);
    assert.equal(await snapshot(box), original);
  });
}

Deno.test("a TOML list that is written in brackets is refused, and left as it is", async () => {
  using box = await guardedBox();
  box.write(`${box.home}/.kimi-code/config.toml`, 'hooks = [{ event = "Stop", command = "x" }]\n');
  const original = await snapshot(box);
  const { code, stderr } = await harness(box, ["apply", "--id", "kimi"]);
  assert.equal(code, 2);
  assert.match(stderr, /Write each entry as a \[\[hooks\]\] table/);
  assert.equal(await snapshot(box), original);
});

Deno.test("events go at the top level of Droid's file, and remove gives it back", async () => {
  using box = await guardedBox();
  const text = '{\n  // mine\n  "Stop": [{"hooks": [{"command": "lint"}]}],\n  "PreToolUse": []\n}';
  box.write(".factory/hooks.json", text);
  await harness(box, ["apply"]);
  assert.match(box.read(".factory/hooks.json"), /^ {2}"SessionStart"/m);
  await harness(box, ["remove"]);
  assert.equal(box.read(".factory/hooks.json"), text);
});

Deno.test("apply refuses to hide the hooks that Droid has in another file", async () => {
  const hooks = { PreToolUse: [{ hooks: [{ type: "command", command: "lint" }] }] };
  const files = { ".factory/settings.json": { hooks }, ".factory/hooks/hooks.json": hooks };
  for (const [path, settings] of Object.entries(files)) {
    using box = await guardedBox();
    box.write(path, JSON.stringify(settings));
    const { code, stderr } = await harness(box, ["apply"]);
    assert.equal(code, 2);
    assert.ok(stderr.includes(`would stop running the hooks in ${path}`), stderr);
  }
});

Deno.test("apply --user wires each host that has a folder or is on PATH", async () => {
  using box = await guardedBox();
  await box.sh("mkdir -p ~/.qwen ~/bin; touch ~/bin/pi; chmod +x ~/bin/pi");
  const { stdout } = await harness(box, ["apply", "--user"], { env: { PATH: `${box.home}/bin` } });
  assert.deepEqual(stdout.match(/^[A-Z].*/gm), ["Pi", "Qwen Code"]);
});
