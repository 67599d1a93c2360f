import assert from "node:assert/strict";
import { VERSION } from "../../lib/base/build.ts";
import { MAX_COMMAND_BYTES, MAX_INPUT_BYTES, MAX_NESTING } from "../../lib/base/limits.ts";
import { allCommands } from "../../lib/cli/commands.ts";
import { envelope, Sandbox } from "../support/sandbox.ts";
import { onTerminal } from "../support/terminal.ts";

const DESTRUCTIVE = "git reset --hard";
const PASSED = { code: 0, stdout: "pass\n", stderr: "" };

function caller(host: string, transport: string, session: string) {
  return ["--agent-name", host, "--transport", transport, "--session", session];
}

const SESSION = caller("codex", "sh", "s1");

Deno.test("the usual ways of calling all give a verdict", async () => {
  using box = await Sandbox.sample();
  for (
    const line of [
      "magus shell 'go test ./...'",
      "magus shell 'grep -rn HandleFoo internal/'",
      "magus shell --path MAGUS.md",
      "printf '%s' 'go build ./...' | magus shell",
      "printf '%s' 'internal/cache/output.go' | magus shell --observe",
      "printf '%s' 'internal/job/store.go' | magus shell --path --lease f2-guard",
      "magus shell ls --observes-skill-loads --agent '' --event PreToolUse --transcript /none",
      "magus shell --path true",
      "magus shell --path -- -n",
      "magus shell '{ ls; }'",
    ]
  ) assert.match(await box.sh(line), /^(pass\n$|advise \[[a-z-]+\]: )/, line);
});

Deno.test("each decision has its exit code, in every output form", async () => {
  using box = await Sandbox.sample();
  for (
    const [command, decision, rule, field, code] of [
      ["git add -A", "advise", "stage-all", "context", 0],
      [DESTRUCTIVE, "deny", "whole-tree", "reason", 2],
    ] as const
  ) {
    const json = await box.magus(["shell", command, "-o", "json"]);
    const { next, [field]: message, ref: _, ...rest } = JSON.parse(json.stdout);
    assert.equal(json.code, code);
    assert.deepEqual(rest, { schema_version: 1, decision, rule, layer: "default" });
    assert.ok(message.includes(next[0].run));
    const stdout = `${decision} [${rule}]: ${message}\n`;
    assert.deepEqual(await box.magus(["shell", command]), { code, stdout, stderr: "" });
    for (const flag of ["-oname", "--output=name"]) {
      const named = await box.magus(["shell", flag, command]);
      assert.deepEqual(named, { code, stdout: `${decision}\n`, stderr: "" });
    }
  }
  assert.deepEqual(await box.verdict("ls"), { schema_version: 1, decision: "pass" });
});

Deno.test("piped text and envelopes get the argument's verdict, with the reason on stderr too", async () => {
  using box = await Sandbox.sample();
  const { stdout } = await box.magus(["shell", DESTRUCTIVE]);
  const event = JSON.stringify({ tool_name: "Bash", tool_input: { command: DESTRUCTIVE } });
  for (const stdin of [DESTRUCTIVE, `\ufeff${DESTRUCTIVE}\r\n`, event, `\ufeff ${event}\r\n`]) {
    assert.deepEqual(await box.magus(["shell"], { stdin }), { code: 2, stdout, stderr: stdout });
  }
});

Deno.test("an envelope's folder picks the workspace, and flags win over its fields", async () => {
  using box = await Sandbox.sample();
  const event = { ...envelope(box, "claude-code/pre-shell"), tool_input: { command: DESTRUCTIVE } };
  const options = { stdin: JSON.stringify(event), cwd: box.top };
  assert.equal((await box.magus(["shell", "--session", "mine"], options)).code, 2);
  assert.match(await box.sh("magus log --session mine"), /deny +whole-tree/);
});

Deno.test("nothing that is judged is run", async () => {
  using box = await Sandbox.withCommit();
  await box.magus(["shell", 'touch a; rm "$(touch b)" `touch c` <(touch d)']);
  assert.equal(await box.sh("ls"), "README.md\n");
});

Deno.test("--path judges a write, --observe nothing, and an ask needs --renders-ask", async () => {
  using box = await Sandbox.withCommit();
  const rule = { name: "old", decision: "ask", paths: ["db/**"], reason: "It has shipped." };
  box.write("magus.jsonc", JSON.stringify({ writes: [rule] }));
  const answer = async (...flags: string[]) => {
    const { code, stdout } = await box.magus(["shell", "-o", "name", ...flags], {
      stdin: "db/1.sql\n",
    });
    return `${code} ${stdout.trim()}`;
  };
  assert.equal(await answer("--path"), "2 deny");
  assert.equal(await answer("--path", "--renders-ask"), "2 ask");
  assert.equal(await answer("--path", "--observe"), "0 pass");
  assert.equal(await answer(), "0 pass");
});

Deno.test("--rewrites-input closes stdin on each allowed line, and says so once", async () => {
  using box = await Sandbox.sample();
  const rewritten = (command: string) => box.verdict(command, ["--rewrites-input", ...SESSION]);
  const first = await rewritten("ls");
  assert.deepEqual([first.rule, first.updated_command], ["stdin-closed", "exec </dev/null; ls"]);
  const second = await rewritten("cat");
  assert.deepEqual([second.decision, second.updated_command], ["pass", "exec </dev/null; cat"]);
  assert.equal((await rewritten(second.updated_command)).updated_command, undefined);
  assert.equal((await rewritten(DESTRUCTIVE)).updated_command, undefined);
  assert.equal((await box.verdict("cat")).updated_command, undefined);
});

Deno.test("stdin-closed tightens at once, and loosens once committed", async () => {
  using box = await Sandbox.withCommit();
  const set = (decision: string) =>
    box.write("magusfile.buzz", `magus\\guard.builtins({"stdin-closed": "${decision}"})\n`);
  assert.match(await box.sh("magus shell 'grep x'"), /^advise \[stdin-closed\]: /);

  set("deny");
  assert.equal((await box.verdict("grep x")).decision, "deny");
  assert.equal((await box.verdict("grep x", ["--rewrites-input"])).updated_command, undefined);
  assert.equal((await box.verdict("exec </dev/null; grep x")).decision, "pass");

  set("off");
  assert.equal((await box.verdict("grep x")).decision, "advise");
  await box.sh("git add magusfile.buzz && git commit -qm Loosen");
  const off = await box.verdict("grep x", ["--rewrites-input"]);
  assert.deepEqual(off, { schema_version: 1, decision: "pass" });
});

Deno.test("a notice, and a deny in full, are given once to each host, transport and session", async () => {
  using box = await Sandbox.sample();
  const { reason, next } = await box.verdict(DESTRUCTIVE);
  const others = [
    caller("gemini", "sh", "s1"),
    caller("codex", "buzz", "s1"),
    caller("codex", "sh", "s2"),
  ];
  for (const flags of [SESSION, ...others]) {
    assert.equal((await box.verdict("cat", flags)).decision, "advise");
    assert.equal((await box.verdict("cat", flags)).decision, "pass");
    assert.equal(
      (await box.verdict(DESTRUCTIVE, flags)).reason.split("\n")[0],
      reason.split("\n")[0],
    );
    const again = await box.verdict(DESTRUCTIVE, flags);
    assert.deepEqual([again.decision, again.next], ["deny", next]);
    assert.ok(again.reason.includes(next[0].run) && again.reason.length < reason.length);
    assert.doesNotMatch(again.reason, /\n/);
  }
  assert.equal((await box.verdict(DESTRUCTIVE)).reason, reason);
});

Deno.test("a hook that names no host gets MGS3024, and nothing is recorded", async () => {
  using box = await Sandbox.withCommit();
  for (const unnamed of [[], ["--agent-name", ""]]) {
    for (const [surface, code] of [[[], 2], [["--path"], 2], [["--observe"], 0]] as const) {
      const args = ["shell", "--transport", "sh", ...unnamed, ...surface];
      const result = await box.magus(args, { stdin: "ls" });
      assert.equal(result.code, code);
      assert.match(result.stdout, code === 2 ? /^deny: \[MGS3024\]/ : /^pass\n$/);
      assert.match(result.stderr, /^\[MGS3024\].*--agent-name.*magus agent harness apply/);
    }
  }
  assert.equal(await box.sh("magus log -o json"), "[]\n");
});

Deno.test("empty input passes", async () => {
  using box = Sandbox.bare();
  assert.deepEqual(await box.magus(["shell", ""]), PASSED);
  for (const stdin of [undefined, "", " \r\n", "\ufeff"]) {
    assert.deepEqual(await box.magus(["shell"], { stdin }), PASSED);
    assert.deepEqual(await box.magus(["shell", "--path"], { stdin }), PASSED);
  }
});

Deno.test("unreadable and oversized input is refused with its cause, unless only observed", async () => {
  using box = await Sandbox.withCommit();
  const nested = `${"$(".repeat(2 * MAX_NESTING)}ls${")".repeat(2 * MAX_NESTING)}`;
  for (
    const [stdin, cause] of [
      ['{"tool_name": "Bash", "tool_input": {"comm', /not a valid JSON envelope/],
      ['{"tool_name": "Bash", "tool_input": {"command": 7}}', /command/],
      ['{"call": {"run": "git reset --hard"}}', /no event and no tool/],
      [new Uint8Array([0x72, 0x6d, 0x20, 0x63, 0x61, 0x66, 0xe9]), /not UTF-8/],
      ["r\0m\0", /not UTF-8/],
      ["echo 'unclosed", /\[unparsable\].*column/],
      ["x".repeat(MAX_INPUT_BYTES + 1), /16 MiB/],
      [`echo ${"x".repeat(MAX_COMMAND_BYTES)}`, /1 MiB/],
      [nested, /nest/],
    ] as const
  ) {
    const { code, stdout, stderr } = await box.magus(["shell", "-o", "json"], { stdin });
    assert.deepEqual([code, JSON.parse(stdout).decision], [2, "deny"]);
    assert.match(stderr, cause);
    assert.doesNotMatch(stderr, /Internal error|^\s+at /m);
    assert.equal((await box.magus(["shell", "--observe"], { stdin })).code, 0);
  }
  const folder = await box.run("sh", ["-c", "magus shell < ."]);
  assert.equal(folder.code, 2);
  assert.match(folder.stderr, /could not be read/);
});

Deno.test("misuse exits 2 and says what to type", async () => {
  using box = Sandbox.bare();
  for (
    const [line, cause] of Object.entries({
      "shell git status": /Unexpected argument "status", so quote/,
      "shell rm -rf x": /Unknown flag -rf/,
      "shell ls --sesion 1": /the nearest is --session/,
      "shell ls --session": /--session needs a value/,
      "shell ls --path=yes": /--path takes no value/,
      "shell ls -o yaml": /one of text, json, name/,
      "shell ls --=x": /Unknown flag/,
      "shel ls": /the nearest is "shell"/,
      "constructor": /Unknown command/,
      "describe": /describe rules/,
      "describe rule": /Missing <name>/,
      "completion tcsh": /no completion for "tcsh"/,
    })
  ) {
    const { code, stdout, stderr } = await box.magus(line.split(" "));
    assert.deepEqual([code, stdout], [2, ""], line);
    assert.match(stderr, cause);
  }
  assert.match(await onTerminal(box, "magus shell"), /one quoted argument, or pipe it in/);
});

Deno.test("a deny exits 2 even when its output cannot be written", async () => {
  using box = await Sandbox.sample();
  const full = "trap '' XFSZ; ulimit -f 0";
  const code = await box.sh(`${full}; magus shell '${DESTRUCTIVE}' >../out 2>&1 || echo $?`);
  assert.equal(code, "2\n");
});

Deno.test("the binary needs nothing on PATH, and still runs git under LD_LIBRARY_PATH", async () => {
  using box = await Sandbox.withCommit();
  assert.deepEqual(await box.magus(["shell", "ls"], { env: { PATH: "", HOME: "" } }), PASSED);
  // Only git can show that a clean tree has nothing to lose.
  assert.equal((await box.verdict(DESTRUCTIVE, [], { env: { PATH: "" } })).decision, "deny");
  const env = { LD_LIBRARY_PATH: box.top };
  assert.deepEqual(await box.magus(["shell", DESTRUCTIVE], { env }), PASSED);
});

Deno.test("colour appears only on a terminal, and never under NO_COLOR", async () => {
  using box = await Sandbox.withCommit();
  for (const line of ["magus shell ls", "magus log", "magus --help", "magus describe rules"]) {
    assert.match(await onTerminal(box, line), /\x1b\[\d+m/, line);
    for (const plain of [`NO_COLOR=1 ${line}`, `TERM=dumb ${line}`, `${line} | cat`]) {
      assert.doesNotMatch(await onTerminal(box, plain), /\x1b/, plain);
    }
  }
  for (const plain of ["magus shell ls -o json", "magus 2>&1 >/dev/tty | cat"]) {
    assert.doesNotMatch(await onTerminal(box, plain), /\x1b/, plain);
  }
});

Deno.test("every command and group answers --help, and does nothing else", async () => {
  using box = Sandbox.bare();
  const overview = await box.sh("magus --help");
  assert.equal(await box.sh("magus help"), overview);
  assert.equal(await box.sh("magus help shell"), await box.sh("magus shell -h"));
  for (const { name, summary, flags } of await allCommands()) {
    assert.ok(overview.includes(summary), name);
    const help = await box.sh(`magus ${name} --help`);
    for (const flag of flags) assert.ok(help.includes(`--${flag.name}`), `${name} ${flag.name}`);
    const group = name.split(" ").slice(0, -1).join(" ");
    if (group) assert.ok((await box.sh(`magus ${group} --help`)).includes(name), name);
  }
  assert.equal(await box.sh("ls -A"), "");
});

Deno.test("version names the version and the kind of build", async () => {
  using box = Sandbox.bare();
  const { version, build, id, deno, target } = JSON.parse(await box.sh("magus version -o json"));
  assert.equal(version, VERSION);
  assert.match(build, /^(standard|mirror)$/);
  for (const spelling of ["version", "--version", "-V"]) {
    const line = `magus ${version} (${build} build ${id}, Deno ${deno}, ${target})\n`;
    assert.equal(await box.sh(`magus ${spelling}`), line);
  }
});

Deno.test("a tool that magus does not know is judged by its arguments, or as the flags say", async () => {
  using box = await Sandbox.withCommit();
  const decide = async (tool_name: string | undefined, tool_input: object, ...flags: string[]) =>
    (await box.verdict(JSON.stringify({ tool_name, tool_input }), flags)).decision;
  const path = "magus.jsonc";
  assert.equal(await decide("terminal", { cmd: ["rm", "-rf", "/"] }), "deny");
  assert.equal(await decide("save", { path, content: "{}" }), "ask");
  assert.equal(await decide("mcp__files__save", { path, content: "{}" }), "ask");
  assert.equal(await decide("mcp__wiki__save", { repo: "wiki", path, content: "{}" }), "pass");
  assert.equal(await decide("touch_up", { path }), "pass");
  assert.equal(await decide("touch_up", { path }, "--path"), "ask");
  assert.equal(await decide(undefined, { path }, "--path"), "ask");
  await decide("peek", { path: "seen.txt" }, "--observe");
  assert.match(await box.sh("magus log --kind read"), /observed.*seen\.txt/);
});

Deno.test("each line piped to --path is a path", async () => {
  using box = await Sandbox.withCommit();
  for (const stdin of ["magus.jsonc\n\n", "README.md\r\nmagus.jsonc\r\n"]) {
    assert.match((await box.magus(["shell", "--path"], { stdin })).stdout, /^deny \[hook-wiring/);
  }
});
