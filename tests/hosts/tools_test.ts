import assert from "node:assert/strict";
import { readEnvelope } from "../../lib/hosts/envelope.ts";
import { hostNamed } from "../../lib/hosts/naming.ts";
import { judge } from "../../lib/judge.ts";
import { guardedBox, hook, trailOf } from "../support/hooks.ts";
import { Sandbox } from "../support/sandbox.ts";

type Event = Record<string, unknown>;

const usual = (event: string, more = {}) => (tool_name: string, tool_input: unknown) => ({
  hook_event_name: event,
  session_id: "s",
  tool_name,
  tool_input,
  ...more,
});
const claude = usual("PreToolUse");
const codex = usual("PreToolUse", { turn_id: "1" });
const gemini = usual("BeforeTool");
const cursor = usual("preToolUse", { cursor_version: "3" });
const copilot = (toolName: string, toolArgs: unknown) => ({ sessionId: "s", toolName, toolArgs });
const opencode = (tool: string, input: unknown) => ({ sessionID: "s", tool, input });

function read(box: Sandbox, host: string, event: Event) {
  return readEnvelope({ cwd: box.repo, ...event }, "/", { host: hostNamed(host) });
}

async function ruleFor(box: Sandbox, host: string, event: Event) {
  const request = { ...read(box, host, event), abilities: {}, hooked: false };
  return (await judge(request, box.workspace("."))).rulings[0]?.rule ?? "pass";
}

Deno.test("each host's read tool is judged as cat", async () => {
  using box = await Sandbox.sample();
  const paths = { ".env": "secret-read", "~/.ssh/id_ed25519": "secret-read", "README.md": "pass" };
  for (const [path, rule] of Object.entries({ ...paths, "$(rm -rf ~) -n": "pass" })) {
    const events: [string, Event][] = [
      ["claude-code", claude("Read", { file_path: path })],
      ["codex", codex("view_image", { path })],
      ["copilot", copilot("view", { path })],
      ["cursor", cursor("Read", { file_path: path })],
      ["gemini", gemini("read_file", { file_path: path })],
      ["opencode", opencode("read", { filePath: path })],
    ];
    for (const [host, event] of events) {
      assert.equal(await ruleFor(box, host, event), rule, `${host} ${path}`);
    }
  }
});

Deno.test("each host's search tool is judged by the lines that it would print", async () => {
  using box = await Sandbox.sample();
  const pattern = "DATABASE_URL";
  const lines = { pattern, output_mode: "content" };
  const cases: [string, Event, string][] = [
    ["claude-code", claude("Grep", { ...lines, path: ".env" }), "secret-read"],
    ["claude-code", claude("Grep", { ...lines, glob: "*.md,.env*" }), "secret-read"],
    ["claude-code", claude("Grep", { ...lines, glob: "*.{ts,md}" }), "pass"],
    ["claude-code", claude("Grep", lines), "pass"],
    ["claude-code", claude("Grep", { pattern, path: ".env" }), "pass"],
    ["claude-code", claude("Grep", { pattern, path: ".env", output_mode: "count" }), "pass"],
    ["claude-code", claude("Grep", { ...lines, pattern: "function checkout" }), "pass"],
    ["copilot", copilot("grep", { ...lines, paths: ["src", ".env"] }), "secret-read"],
    ["copilot", copilot("rg", { pattern, paths: ".env" }), "pass"],
    ["cursor", cursor("Grep", { pattern, file_path: ".env" }), "secret-read"],
    ["gemini", gemini("grep_search", { pattern, include_pattern: ".env" }), "secret-read"],
    ["gemini", gemini("grep_search", { pattern, dir_path: ".env", names_only: true }), "pass"],
    ["opencode", opencode("grep", { pattern, include: ".env*" }), "secret-read"],
    ["opencode", opencode("grep", { pattern, path: "src" }), "pass"],
  ];
  for (const [host, event, rule] of cases) {
    assert.equal(await ruleFor(box, host, event), rule, JSON.stringify(event));
  }
});

Deno.test("a policy against cat or rg leaves the tools that replace them alone", async () => {
  const commands = ["cat", "rg"].map((program) => ({
    name: program,
    decision: "deny",
    program,
    reason: "Use the tool.",
  }));
  using box = await guardedBox({ commands });
  const rule = (event: Event) => ruleFor(box, "claude-code", event);
  assert.equal(await rule(claude("Read", { file_path: "sub/a.txt" })), "pass");
  assert.equal(await rule(claude("Grep", { pattern: "a" })), "pass");
  assert.equal(await rule(claude("mcp__shell__run", { command: "cat a" })), "workspace:cat");
});

Deno.test("an MCP tool has one name on every host", async () => {
  using box = await Sandbox.withCommit({
    ".codex/config.toml": '[mcp_servers.shop-db]\ncommand = "db"\n',
    ".mcp.json": '{"mcpServers": {"shop": {}, "shop-db": {}}}',
  });
  const input = { sql: "SELECT 1" };
  const mcp_context = { server_name: "shop-db", tool_name: "run_sql" };
  const named = { hook_event_name: "beforeMCPExecution", mcp_server_name: "shop-db" };
  const events: [string, Event][] = [
    ["claude-code", claude("mcp__shop-db__run_sql", input)],
    ["codex", codex("mcp__shop_db__run_sql", input)],
    ["copilot", copilot("shop-db-run_sql", input)],
    ["cursor", { ...cursor("run_sql", JSON.stringify(input)), ...named, command: "npx db" }],
    ["gemini", { ...gemini("mcp_shop-db_run_sql", input), mcp_context }],
    ["opencode", { ...opencode("shop-db_run_sql", input), servers: ["shop-db"] }],
  ];
  for (const [host, event] of events) {
    const { action } = read(box, host, event);
    assert.deepEqual(action, { kind: "tool", tool: "shop-db/run_sql", input }, host);
  }
  const hyphens = read(box, "copilot", copilot("shop-db-list-tables", {})).action;
  assert.deepEqual(hyphens, { kind: "tool", tool: "shop-db/list-tables", input: {} });
  assert.equal(read(box, "claude-code", claude("mcp__magus__hook", {})).action.kind, "none");
});

Deno.test("text typed into a running shell is judged, and need not be shell", async () => {
  using box = await Sandbox.sample();
  const typed = (input: string) => ruleFor(box, "copilot", copilot("write_bash", { input }));
  assert.equal(await typed("rm -rf ~{enter}"), "delete-work");
  for (const input of ["y", "{down}{enter}", "print('it's')"]) {
    assert.equal(await typed(input), "pass", input);
  }
});

Deno.test("a message to a running subagent is judged as a spawn", async () => {
  const rules = `export function spawn({ prompt }) {
    if (prompt === "Go on") return { decision: "deny", reason: "Stop here." };
  }`;
  using box = await Sandbox.withCommit({ "magus.rules.js": rules });
  const events: [string, Event][] = [
    ["claude-code", claude("SendMessage", { to: "a1", message: "Go on" })],
    ["codex", codex("multi_agent_v1send_input", { target: "a1", message: "Go on" })],
    ["copilot", copilot("write_agent", { agent_id: "a1", message: "Go on" })],
  ];
  for (const [host, event] of events) {
    assert.equal(await ruleFor(box, host, event), "workspace:spawn", host);
  }
});

Deno.test("the trail has a tool's name or a search's path, and --observe judges nothing", async () => {
  using box = await Sandbox.sample();
  const here = (event: Event) => JSON.stringify({ cwd: box.repo, ...event });
  const secret = here(claude("Read", { file_path: ".env" }));
  await hook(box, "claude-code", here(claude("mcp__db__run_sql", { sql: "DROP TABLE private" })));
  await hook(box, "claude-code", here(claude("Grep", { pattern: "private", path: "src" })));
  await hook(box, "claude-code", secret);
  assert.equal((await hook(box, "claude-code", secret, ["--observe"])).stdout, "");
  assert.equal((await box.magus(["shell", "--observe"], { stdin: secret })).stdout, "pass\n");
  const events = await trailOf(box);
  assert.deepEqual(events.map(({ kind, decision, input }) => `${kind} ${decision} ${input}`), [
    "tool ask db/run_sql",
    "search pass src",
    "read ask .env",
    "read observed .env",
    "read observed .env",
  ]);
  assert.doesNotMatch(JSON.stringify(events), /DROP|"private/);
});
