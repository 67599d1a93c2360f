import assert from "node:assert/strict";
import { appendEvent, KEPT_EVENTS } from "../../lib/state/trail.ts";
import { Sandbox } from "../support/sandbox.ts";

const STATE = ".git/magus";
const CALLER = ["--agent-name", "codex", "--session", "s1"];

async function logged(box: Sandbox, ...flags: string[]) {
  const { code, stdout, stderr } = await box.magus(["log", "-o", "json", ...flags]);
  assert.equal(code, 0, stderr);
  return JSON.parse(stdout) as Record<string, string>[];
}

async function inputs(box: Sandbox, ...flags: string[]) {
  return (await logged(box, ...flags)).map(({ input }) => input);
}

function record(box: Sandbox, inputs: string[], time = new Date().toISOString()) {
  const workspace = box.workspace();
  const event = { schema_version: 1, time, kind: "command", decision: "pass", cwd: "/" } as const;
  for (const input of inputs) appendEvent(workspace, { ...event, input });
}

Deno.test("an empty trail is no error", async () => {
  using box = await Sandbox.withCommit();
  assert.deepEqual(await box.magus(["log"]), { code: 0, stdout: "", stderr: "No events.\n" });
  assert.deepEqual(await logged(box), []);
});

Deno.test("an event carries its verdict and all of its attribution", async () => {
  using box = await Sandbox.sample();
  const flags = "--transport sh --transcript /none/log.jsonl --event PreToolUse --agent a7";
  await box.magus(["shell", "git reset --hard", ...CALLER, ...flags.split(" ")]);
  const [event = {}] = await logged(box);
  assert.equal(new Date(event.time!).toISOString(), event.time);
  assert.deepEqual(event, {
    ...event,
    schema_version: 1,
    kind: "command",
    decision: "deny",
    rule: "whole-tree",
    input: "git reset --hard",
    cwd: box.repo,
    host: "codex",
    transport: "sh",
    session: "s1",
    transcript: "/none/log.jsonl",
    event: "PreToolUse",
    agent: "a7",
  });
});

Deno.test("the log lists events oldest first, and each filter narrows it", async () => {
  using box = await Sandbox.sample();
  record(box, ["old"], "2020-01-01T00:00:00.000Z");
  await box.magus(["shell", "ls", ...CALLER]);
  await box.magus(["shell", "git reset --hard", "--agent-name", "gemini", "--agent", "a7"]);
  await box.magus(["shell", "--path", "src/new.ts", "--session", "s2"]);
  await box.magus(["shell", "--observe", "README.md", ...CALLER]);

  for (
    const [flags, expected] of Object.entries({
      "--limit 0": ["old", "ls", "git reset --hard", "src/new.ts", "README.md"],
      "--decision deny": ["git reset --hard"],
      "--decision deny --decision observed": ["git reset --hard", "README.md"],
      "--rule whole-tree": ["git reset --hard"],
      "--kind write": ["src/new.ts"],
      "--agent-name codex": ["ls", "README.md"],
      "--agent-name codex --kind read": ["README.md"],
      "--session s2": ["src/new.ts"],
      "--agent a7": ["git reset --hard"],
      "--lease none": [],
      "--grep reset": ["git reset --hard"],
      "--since 1h --decision pass": ["ls", "src/new.ts"],
      "-n 2": ["src/new.ts", "README.md"],
    })
  ) assert.deepEqual(await inputs(box, ...flags.split(" ")), expected, flags);

  const rows = (await box.magus(["log"])).stdout.split("\n");
  assert.match(rows[0]!, /^TIME +DECISION +RULE +REF +HOST +SESSION +KIND +INPUT$/);
  assert.match(
    rows[3]!,
    /^[\d-]+ [\d:]+ +deny +whole-tree +[\da-f]+ +gemini +- +command +git reset --hard$/,
  );
  const lines = (await box.magus(["log", "-o", "jsonl"])).stdout.trim().split("\n");
  assert.deepEqual(lines.map((line) => JSON.parse(line)), await logged(box));
});

Deno.test("a filter's bad value is named", async () => {
  using box = Sandbox.bare();
  for (const flag of ["--since", "--limit", "--decision", "--kind"]) {
    const { code, stderr } = await box.magus(["log", flag, "soon"]);
    assert.equal(code, 2, flag);
    assert.match(stderr, new RegExp(`${flag} is "soon", and must be`));
  }
});

Deno.test("worktrees share one trail, and MAGUS_STATE_DIR names another", async () => {
  using box = await Sandbox.withCommit();
  await box.sh("git worktree add -q ../side");
  await box.magus(["shell", "ls"], { cwd: "../side" });
  const env = { MAGUS_STATE_DIR: `${box.top}/other state` };
  await box.magus(["shell", "pwd"], { env });
  assert.deepEqual(await inputs(box), ["ls"]);
  assert.match((await box.magus(["log"], { env })).stdout, /INPUT\n.* pwd\n$/);
});

Deno.test("the newest 10,000 events are kept, and older ones leave the disk", async () => {
  using box = await Sandbox.withCommit();
  const all = Array.from({ length: 2 * KEPT_EVENTS }, (_, number) => `echo ${number}`);
  record(box, all);
  assert.deepEqual(await inputs(box), all.slice(-KEPT_EVENTS));
  assert.ok(Number(await box.sh(`cat ${STATE}/trail/* | wc -l`)) < 1.5 * KEPT_EVENTS);
  assert.equal((await box.magus(["log"])).stdout.trim().split("\n").length, 51);
});

Deno.test("64 calls at once lose and tear no event, though the trail rotates under them", async () => {
  using box = await Sandbox.withCommit();
  const all = Array.from({ length: 64 }, (_, number) => `echo ${number} ${"x".repeat(8000)}`);
  await Promise.all(all.map((command) => box.magus(["shell", command])));
  assert.deepEqual((await inputs(box)).sort(), all.sort());
  assert.match(await box.sh(`ls ${STATE}/trail`), /^\d+-\d+\.jsonl$/m);
});

Deno.test("neither a credential nor a file's content reaches the disk", async () => {
  using box = await Sandbox.withCommit();
  const write = { tool_name: "Write", tool_input: { file_path: "a.txt", content: "hunter2" } };
  for (
    const stdin of [
      "PGPASSWORD=hunter2 psql",
      "PGPASSWORD=hunter2 psql 'unclosed",
      `echo ${"x".repeat(8170)} PASSWORD=hunter2hunter2`,
      "cat > a.txt <<EOF\nhunter2\nEOF",
      JSON.stringify(write),
    ]
  ) await box.magus(["shell", ...CALLER], { stdin });
  await box.magus(["shell", "--observe", "https://example.com/?token=hunter2"]);
  assert.equal((await inputs(box)).length, 6);
  assert.equal((await inputs(box))[0], "PGPASSWORD=*** psql");
  assert.equal((await box.run("grep", ["-r", "hunter", STATE])).code, 1);
});

Deno.test("control characters in an event cannot drive the terminal", async () => {
  using box = await Sandbox.withCommit();
  const controls = "\x1b[2J\x07\r\b\x7f\x9b31m\u202e\nforged";
  await box.magus(["shell", `echo '${controls}'`, "--agent-name", controls, "--session", controls]);
  for (const [format, lines] of Object.entries({ text: 2, json: 1, jsonl: 1 })) {
    const { stdout } = await box.magus(["log", "-o", format]);
    assert.doesNotMatch(stdout, /[^\n -~…]/, format);
    assert.equal(stdout.trim().split("\n").length, lines, format);
  }
  assert.deepEqual(await inputs(box), [`echo '${controls}'`]);
});

Deno.test("damaged lines are skipped, and the events around them are kept", async () => {
  using box = await Sandbox.withCommit();
  await box.magus(["shell", "ls"]);
  const damage = '\n\0\0\nnull\n[1]\n{"time":1}\n{"schema_version":1,"time":"2020-01-01T00:0';
  box.write(`${STATE}/trail/current.jsonl`, box.read(`${STATE}/trail/current.jsonl`) + damage);
  await box.magus(["shell", "pwd"]);
  assert.deepEqual(await inputs(box), ["ls", "pwd"]);
});

for (
  const [fault, cause] of Object.entries({
    "is a file": `rm -r ${STATE}; echo x >${STATE}`,
    "cannot be made": "export MAGUS_STATE_DIR=/dev/null/state",
    "is read-only": `chmod -R a-w ${STATE}`,
    "has no room": "trap '' XFSZ; ulimit -f 0",
    "holds garbage": `find ${STATE} -type f -exec cp .git/index {} ';'`,
    "has folders for files": `for f in $(find ${STATE} -type f); do rm $f; mkdir $f; done`,
  })
) {
  Deno.test(`state that ${fault} changes no verdict`, async () => {
    using box = await Sandbox.sample();
    const judge = ["git reset --hard", "git reset --hard", "ls"].map((command) =>
      `magus shell -o name ${CALLER.join(" ")} '${command}' || echo $?`
    ).join("; ");
    const expected = await box.sh(judge);
    assert.equal(expected, "deny\n2\ndeny\n2\npass\n");
    assert.equal(
      await box.sh(`${cause}; ${judge}; magus log >/dev/null; chmod -R u+w .git`),
      expected,
    );
  });
}

Deno.test("state is private to the user, and stays out of git", async () => {
  using box = Sandbox.bare();
  const call = `umask 0; magus shell ${CALLER.join(" ")} cat >/dev/null`;
  const notPrivate = (folder: string) => `find ${folder} ! -perm 700 ! -perm 600`;
  assert.equal(await box.sh(`${call}; ${notPrivate(".magus")}`), "");
  assert.equal(await box.sh(`git init -q; ${call}; ${notPrivate(STATE)}; git status -s`), "");
});
