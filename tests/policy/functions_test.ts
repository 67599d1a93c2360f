import assert from "node:assert/strict";
import { Resident } from "../support/resident.ts";
import { envelope } from "../support/sandbox.ts";
import { judgeAction, layeredBox, outcome, outcomes, put, USER } from "./support.ts";

const denying = (word: string) =>
  `export const command = ({ line }) => line.includes("${word}") && { decision: "deny", reason: "No." };`;

Deno.test("each function gets plain data, and has nothing else to reach", async () => {
  using box = await layeredBox({
    "magus.rules.js": `
      const echo = (call) => ({ decision: "ask", reason: JSON.stringify(call), name: "echo" });
      export { echo as write, echo as spawn, echo as tool };
      const reach = [typeof Deno, typeof process, typeof fetch, typeof console, typeof std];
      export const command = (call) => echo({ ...call, reach: [...new Set(reach)] });`,
  });
  const given = async (action: Parameters<typeof judgeAction>[1]) => {
    const { rulings } = await judgeAction(box, action);
    const { cwd, branch, lease, ...rest } = JSON.parse(
      rulings.find(({ rule }) => rule === "workspace:echo")!.message,
    );
    assert.deepEqual([cwd, branch, lease], [box.repo, "main", null]);
    return rest;
  };
  assert.deepEqual(await given('sudo ls "$X"'), {
    line: 'sudo ls "$X"',
    commands: [{ program: "sudo", args: ["ls", null] }, { program: "ls", args: [null] }],
    reach: ["undefined"],
  });
  const writes = [{ path: `${box.repo}/src/new.ts`, how: "replace" }] as const;
  assert.deepEqual(await given({ kind: "write", writes, text: "a" }), {
    path: "src/new.ts",
    text: "a",
  });
  const spawn = { agentType: "review", model: "small", prompt: "Look." };
  assert.deepEqual(await given({ kind: "spawn", ...spawn }), spawn);
  const tool = { tool: "github/get_issue", input: { number: 1 } };
  assert.deepEqual(await given({ kind: "tool", ...tool }), tool);
});

Deno.test("the committed, the working and the user's functions all judge", async () => {
  using box = await layeredBox({
    "magus.rules.js": denying("old"),
    [`${USER}/magus.rules.js`]: denying("mine"),
  });
  put(box, { "magus.rules.js": denying("new") });
  await outcomes(box, {
    "echo old": "deny workspace:command workspace",
    "echo new": "deny workspace:command workspace",
    "echo mine": "deny workspace:command user",
    "echo other": "runs",
  });
  await box.sh("git commit -qm New magus.rules.js");
  assert.equal(await outcome(box, "echo old"), "runs");
});

Deno.test("a function that fails is cut off and reported, and the other rules apply", async () => {
  using box = await layeredBox({ [`${USER}/magus.rules.js`]: denying("ls") });
  const body = (code: string) => `\nexport function command() {\n${code}\n}`;
  for (
    const [source, fault] of [
      [body("null.x;"), /:3: `command` threw TypeError/],
      [body('return { decision: "allow" };'), /:2: `command` returned {"decision":"allow"}/],
      [body("for (;;) try { new Uint8Array(2e7).fill(1); } catch {}"), /:\d: .* limit of 500 ms/],
      [body("Array(2 ** 32 - 1).indexOf(1);"), /:2: `command` was cut off .* 500 ms/],
      ["/(a+)+b/.test('a'.repeat(99));", /:1: the file was cut off .* 500 ms/],
      [body("new Uint8Array(4e7);"), /:3: .* limit of 32 MB/],
      [body("command();"), /threw .*stack/],
      [body("("), /:4: the file threw SyntaxError/],
      ["export async function command() {}", /:1: `command` returned "a promise"/],
      ["await 1; export function command() {}", /:1: the file uses await/],
      ['import "node:fs"; export function command() {}', /:1: the file threw .*node:fs/],
    ] as const
  ) {
    put(box, { "magus.rules.js": source });
    const { rulings } = await box.judge("ls");
    assert.equal(rulings[0]!.layer, "user");
    assert.match(rulings.find(({ rule }) => rule === "policy-fault")!.message, fault);
  }
});

Deno.test("a function that hangs leaves the user's in force, in the binary and in magus mcp", async () => {
  using box = await layeredBox({
    [`${USER}/magus.rules.js`]: denying("mine"),
    "magus.rules.js": `export function command({ line }) {
      if (line.includes("hang")) Array(2 ** 32 - 1).indexOf(1);
      return { decision: "ask", reason: "Awake." };
    }`,
  });
  const flags = ["--agent-name", "claude-code"];
  await using server = new Resident(box, flags);
  const event = (command: string) => ({
    ...envelope(box, "claude-code/pre-shell"),
    tool_input: { command },
  });
  const cold = await box.magus(["hook", ...flags], { stdin: JSON.stringify(event("echo hang")) });
  assert.match(cold.stdout, /magus.rules.js:1: `command` was cut off/);
  assert.match(await server.hook(event("echo hang mine")), /"deny"/);
  assert.match(await server.hook(event("echo")), /"ask".*Awake/);
});

Deno.test("a function that is added to a file runs, though its exports were cached", async () => {
  using box = await layeredBox();
  put(box, { "magus.rules.js": "export function spawn() {}" });
  assert.equal((await box.verdict("echo new")).decision, "pass");
  assert.match(await box.sh("cat .git/magus/cache/exports-*"), /\["spawn"\]/);
  put(box, { "magus.rules.js": denying("new") });
  assert.equal((await box.verdict("echo new")).decision, "deny");
});

Deno.test("policy check runs the exported examples, and a Buzz function is told how to move", async () => {
  const examples = (passes: string) =>
    `${denying("push")}
    export const examples = { command: { catches: ["git push"], passes: [{ line: "${passes}" }] } };`;
  using box = await layeredBox({
    "magus.rules.js": examples("git pull"),
    "magusfile.buzz": "magus\\guard.command(check);",
  });
  assert.match(
    await box.sh("magus policy check"),
    /export function command.* in magus.rules.js[^]*ok: .* 2 examples/,
  );
  put(box, { "magus.rules.js": `${examples("git push")}\nexport function writes() {}` });
  const { code, stdout } = await box.magus(["policy", "check"]);
  assert.equal(code, 1);
  assert.match(
    stdout,
    /export "writes"; the nearest valid name is "write"[^]*"passes", but is caught/,
  );
  assert.match(await box.sh("magus policy types"), /export type CommandRule/);
});
