import assert from "node:assert/strict";
import { envelope, Sandbox } from "../support/sandbox.ts";

const decisions = (stdout: string) =>
  stdout.trim().split("\n").map((line) => JSON.parse(line).decision);

Deno.test("replay judges commands and envelopes, one verdict a line, and records nothing", async () => {
  using box = await Sandbox.sample();
  const lines = [
    { command: "git reset --hard" },
    { command: "rm app.ts", cwd: "src" },
    "ls",
    envelope(box, "codex/pre-patch-multi"),
    envelope(box, "codex/stop"),
  ];
  box.write(
    "../calls.jsonl",
    `\ufeff${lines.map((line) => JSON.stringify(line)).join("\r\n\r\n")}\r\n`,
  );
  const { code, stdout } = await box.magus(["replay", "../calls.jsonl", "-o", "json"]);
  assert.deepEqual([code, decisions(stdout)], [0, ["deny", "ask", "pass", "pass", "pass"]]);
  assert.match(
    (await box.magus(["replay", "../calls.jsonl"])).stdout,
    /Judged 5 calls; 2 would be stopped.*deny +whole-tree +1/s,
  );
  await box.sh("test ! -e .git/magus");
});

Deno.test("an unreadable line is named, and the rest are still judged", async () => {
  using box = await Sandbox.sample();
  const { code, stdout, stderr } = await box.magus(["replay", "-"], {
    stdin: '{"command":\n{"command":"cat .env"}\n{"note":1}\n',
  });
  assert.equal(code, 2);
  assert.match(stderr, /line 1: .*JSON.*\n.*line 3: /);
  assert.match(stdout, /ask +secret-read +1/);
  assert.match((await box.magus(["replay", "absent.jsonl"])).stderr, /Cannot read absent\.jsonl/);
});

Deno.test("with no file, the trail is judged under today's policy", async () => {
  using box = await Sandbox.sample();
  await box.sh(
    "magus shell 'git add -A'; magus shell --path src/app.ts; magus shell --observe README.md",
  );
  box.write("magus.jsonc", '{ "rules": { "stage-all": "deny" } }');
  assert.deepEqual(decisions((await box.magus(["replay", "-o", "json"])).stdout), ["deny", "pass"]);
  assert.deepEqual(decisions(await box.sh("magus log -o jsonl | magus replay - -o json")), [
    "deny",
    "pass",
    "pass",
  ]);
});

Deno.test("standing advice is counted once for each session", async () => {
  using box = await Sandbox.sample();
  const stdin = ["a", "a", "b"].map((session_id) =>
    JSON.stringify({ command: "git stash", session_id })
  ).join("\n");
  assert.deepEqual(decisions((await box.magus(["replay", "-", "-o", "json"], { stdin })).stdout), [
    "advise",
    "pass",
    "advise",
  ]);
});

Deno.test("stdin is read under any of its names, and so is a pipe from the shell", async () => {
  using box = await Sandbox.sample();
  box.write("../calls.jsonl", '"git reset --hard"\n');
  for (
    const script of [
      "cat ../calls.jsonl | magus replay /dev/stdin -o json",
      "magus replay /dev/fd/0 -o json < ../calls.jsonl",
      "cat ../calls.jsonl | magus replay /dev/fd/7 -o json 7<&0 </dev/null",
    ]
  ) assert.deepEqual(decisions(await box.sh(script)), ["deny"], script);
});
