import assert from "node:assert/strict";
import { hook, shellEvent } from "../support/hooks.ts";
import { Sandbox } from "../support/sandbox.ts";

const logged = async (box: Sandbox, ...args: string[]) =>
  JSON.parse((await box.magus(["log", "-o", "json", ...args])).stdout);

const claude = (box: Sandbox, command: string, call: number, fields = {}) =>
  hook(box, "claude-code", {
    ...shellEvent(box, "claude-code", command, call),
    permission_mode: "default",
    ...fields,
  });

Deno.test("an ask says whether it went on to run, and can be found by its ref", async () => {
  using box = await Sandbox.sample();
  await claude(box, "rm README.md", 1);
  await claude(box, "rm src/app.ts", 2);
  await claude(box, "rm README.md", 1, { hook_event_name: "PostToolUse" });
  const events = await logged(box);
  assert.deepEqual(events.map(({ decision, ran }) => [decision, ran]), [["ask", true], [
    "ask",
    undefined,
  ]]);
  assert.deepEqual(await logged(box, "--ref", events[1].ref), [events[1]]);
  assert.match((await box.magus(["log"])).stdout, /ask, ran +delete-work/);
});

Deno.test("a time range takes durations and local dates, and refuses what is neither", async () => {
  using box = await Sandbox.withCommit();
  const event = (time: string) =>
    JSON.stringify({
      schema_version: 1,
      time,
      kind: "command",
      decision: "pass",
      input: time,
      cwd: "/",
    });
  const times = [
    "2026-03-01T23:30:00.000Z",
    "2026-03-02T10:00:00.000Z",
    "2026-03-03T10:00:00.000Z",
  ];
  box.write(".git/magus/trail/current.jsonl", times.map(event).join("\n"));
  box.env.TZ = "UTC";
  const inputs = async (...args: string[]) =>
    (await logged(box, ...args)).map(({ input }) => input);
  assert.deepEqual(await inputs("--since", "2026-03-02", "--until", "2026-03-02"), [times[1]]);
  assert.deepEqual(await inputs("--until", "2026-03-02T09:00"), [times[0]]);
  assert.deepEqual(await inputs("--since", "1d"), []);
  for (const wrong of ["2026-02-30", "2026-3-1", "yesterday"]) {
    const { code, stderr } = await box.magus(["log", "--since", wrong]);
    assert.deepEqual([code, stderr.includes(`"${wrong}"`)], [2, true]);
  }
});

Deno.test("the summary counts each session's calls, stops, files and undos, in every workspace", async () => {
  using box = await Sandbox.sample();
  await claude(box, "git reset --hard", 1);
  await claude(box, "./scaffold", 2);
  await box.sh("rm notes.txt; echo stub > README.md");
  await claude(box, "ls", 3);
  await box.sh("magus undo");
  await box.sh("git init -q ../other");
  await claude(box, "ls", 4, { cwd: `${box.home}/code/other`, session_id: "second" });

  const [mine, ...others] = await logged(box, "--summary");
  assert.deepEqual(others, []);
  const { calls, stops, files_changed, undos, rules } = mine;
  assert.deepEqual({ calls, stops, files_changed, undos }, {
    calls: 3,
    stops: 1,
    files_changed: 2,
    undos: 1,
  });
  assert.deepEqual(rules, [{ rule: "whole-tree", count: 1 }]);
  const { stdout } = await box.magus(["log", "--summary", "--all"], { cwd: box.home });
  assert.match(stdout, /code\/other +claude-code +second +1 +0/);
  assert.match(stdout, /4 calls, 1 stop, 1 undo\. Most frequent: whole-tree 1\./);
});
