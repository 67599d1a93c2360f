import assert from "node:assert/strict";
import {
  guardedBox,
  harness,
  HOST_NAMES,
  shellEvent,
  snapshot,
  trailOf,
} from "../support/hooks.ts";
import { BINARY, Sandbox } from "../support/sandbox.ts";

// Kimi Code has no project hooks.
const NAMES = [...HOST_NAMES, "cline", "droid", "kilo", "pi", "qwen"];
const ALL = ["--id", NAMES.join()];
const CLAUDE = ".claude/settings.json";
const WITHOUT_MAGUS = { env: { PATH: "/usr/bin:/bin" } };
const THEIRS = {
  matcher: "Bash",
  hooks: [{ type: "command", command: "./lint.sh && magus hook" }],
};

/** The shell command of each host's guard hook. */
function guardCommands(box: Sandbox): Record<string, string> {
  const hooks = (path: string) => JSON.parse(box.read(path)).hooks;
  return {
    "claude-code": hooks(CLAUDE).PreToolUse[0].hooks[0].command,
    codex: hooks(".codex/hooks.json").PreToolUse[0].hooks[0].command,
    copilot: hooks(".github/hooks/magus.json").preToolUse[0].bash,
    cursor: hooks(".cursor/hooks.json").preToolUse[0].command,
    gemini: hooks(".gemini/settings.json").BeforeTool[0].hooks[0].command,
  };
}

for (const flags of [[], ["--user"], ["--require"], ["--resident"], ["--resident", "--user"]]) {
  Deno.test(`apply ${flags.join(" ")} verifies, repeats as a no-op, is guarded, and is undone by remove`, async () => {
    using box = await guardedBox();
    const scope = flags.filter((flag) => flag === "--user");
    const untouched = await snapshot(box);
    assert.match(
      (await harness(box, ["apply", ...ALL, ...flags, "--dry-run"])).stdout,
      /would create/,
    );
    assert.equal(await snapshot(box), untouched);
    assert.equal((await harness(box, ["verify", ...ALL, ...scope])).code, 1);

    const { stdout } = await harness(box, ["apply", ...ALL, ...flags], { cwd: "sub" });
    const wired = await snapshot(box);
    const verified = await harness(box, ["verify", ...scope]);
    assert.equal(verified.code, 0, verified.stdout);
    assert.equal(verified.stdout.match(/^ok /gm)?.length, NAMES.length);
    assert.deepEqual(await trailOf(box), []);
    assert.doesNotMatch(
      (await harness(box, ["apply", ...flags])).stdout,
      /created|updated|deleted/,
    );
    assert.equal(await snapshot(box), wired);

    const written = [...stdout.matchAll(/created ([^:\s]+)/g)].map(([, path]) => path!);
    for (const path of written.filter((path) => !path.endsWith("SKILL.md"))) {
      assert.equal((await box.judge(`echo >> ${path}`)).rulings[0]?.rule, "hook-wiring", path);
    }
    await harness(box, ["remove", ...scope]);
    assert.equal(await snapshot(box), untouched);
  });
}

const SAVED_AS = {
  "two spaces": JSON.stringify({ model: "x", hooks: { PreToolUse: [THEIRS] } }, null, 2) + "\n",
  "tabs and CRLF, with a BOM": "\ufeff" +
    JSON.stringify({ hooks: { Stop: [THEIRS] }, z: 1 }, null, "\t").replaceAll("\n", "\r\n"),
  "one line": JSON.stringify({
    permissions: { allow: ["Bash(ls *)"] },
    hooks: { PreToolUse: [THEIRS] },
  }),
  "comments and trailing commas":
    `// ours\n{\n    "env": {"A":   "1"}, /* tight */\n    "hooks": {\n        "PreToolUse": [\n            ${
      JSON.stringify(THEIRS)
    }, // lint\n        ],\n    }, // end\n}\n`,
  "a comment after the last value": '{\n  "model": "x" // why\n}\n',
  "a comment in an empty list":
    '{\n  "hooks": {\n    "Stop": [\n      // none yet\n    ]\n  }\n}\n',
};

for (const [style, text] of Object.entries(SAVED_AS)) {
  Deno.test(`apply only adds to a file with ${style}, and remove gives it back byte for byte`, async () => {
    using box = await guardedBox();
    box.write(CLAUDE, text);
    await harness(box, ["apply"]);
    const wired = box.read(CLAUDE);
    let position = 0;
    for (const character of text) {
      assert.ok(position = wired.indexOf(character, position) + 1, wired);
    }
    if (text.includes("\r\n")) assert.doesNotMatch(wired, /[^\r]\n|\n /);
    assert.match(wired, /magus hook --agent-name claude-code/);
    assert.match((await harness(box, ["apply"])).stdout, /unchanged \.claude\/settings/);
    await harness(box, ["remove"]);
    assert.equal(box.read(CLAUDE), text);
  });
}

Deno.test("a file that cannot be parsed is refused with its place, and no host is touched", async () => {
  using box = await guardedBox();
  for (
    const text of [
      '{\n"a": 1\n"b": 2}',
      "[]",
      '{"hooks": []}',
      '{"hooks": {"BeforeTool": {}}}',
      '{"hooks": {}, "hooks": {}}',
    ]
  ) {
    box.write(".gemini/settings.json", text);
    const before = await snapshot(box);
    const { code, stderr } = await harness(box, ["apply", ...ALL]);
    assert.equal(code, 2, text);
    assert.match(stderr, /\.gemini\/settings\.json:\d+:\d+/, text);
    assert.equal(await snapshot(box), before);
  }
});

Deno.test("a hand-written hook is replaced where it stands, and its neighbours keep their places", async () => {
  using box = await guardedBox();
  const stale = { type: "command", command: "magus hook" };
  const shared = { hooks: [stale, ...THEIRS.hooks] };
  box.write(
    ".codex/hooks.json",
    JSON.stringify({ hooks: { PreToolUse: [{ hooks: [stale] }, THEIRS, shared] } }),
  );
  assert.match((await harness(box, ["verify"])).stdout, /MGS3024/);
  await harness(box, ["apply"]);
  const [first, second, third] = JSON.parse(box.read(".codex/hooks.json")).hooks.PreToolUse;
  assert.match(first.hooks[0].command, /--agent-name codex/);
  assert.deepEqual([second, third], [THEIRS, { hooks: THEIRS.hooks }]);
});

Deno.test("with no --id, apply wires the hosts in use, and says so when there is none", async () => {
  using box = await guardedBox();
  assert.match((await harness(box, ["apply"])).stderr, /Name one with --id/);
  assert.match(
    (await harness(box, ["apply", "--id", "vim"])).stderr,
    /known hosts are claude-code/,
  );
  box.write("CLAUDE.md", "");
  box.write(".codex/config.toml", "");
  const { stdout } = await harness(box, ["apply"]);
  assert.deepEqual(stdout.match(/^\S.*/gm), ["Claude Code", "Codex"]);
  assert.match(stdout, /approve the hooks/);
});

Deno.test("without magus on PATH the hooks warn, or with --require deny, and apply and verify say so", async () => {
  using box = await guardedBox();
  for (const flags of [[], ["--require"]]) {
    assert.match(
      (await harness(box, ["apply", ...ALL, ...flags], WITHOUT_MAGUS)).stdout,
      /not on PATH.*export PATH=/,
    );
    for (const [host, command] of Object.entries(guardCommands(box))) {
      const stdin = JSON.stringify(shellEvent(box, host, "ls"));
      const { code, stdout } = await box.run("/bin/sh", ["-c", command], {
        stdin,
        ...WITHOUT_MAGUS,
      });
      assert.equal(code, flags.length > 0 ? 2 : 0, host);
      assert.match(JSON.stringify(JSON.parse(stdout)), /magus is not on PATH/, host);
      assert.equal(stdout.includes('"deny"'), flags.length > 0, host);
    }
    const verified = await harness(box, ["verify"], WITHOUT_MAGUS);
    assert.equal(verified.code, 1);
    assert.doesNotMatch(verified.stdout, /^ok/m);
  }
});

Deno.test("verify fails on each way that a wired guard can be off", async () => {
  using box = await guardedBox();
  const breakages = [
    [
      "claude-code",
      `sed -i.bak 's/--agent-name claude-code/--agent-name gemini/' ${CLAUDE}`,
      /harmful command got/,
    ],
    ["claude-code", `sed -i.bak 's/|Write|/|/' ${CLAUDE}`, /No hook guards Write/],
    [
      "claude-code",
      `echo '{"disableAllHooks": true}' > .claude/settings.local.json`,
      /disableAllHooks/,
    ],
    ["claude-code --resident", "rm .mcp.json", /not registered/],
    ["codex", `sed -i.bak '1s/{/{"version": 1,/' .codex/hooks.json`, /top-level key "version"/],
    ["opencode", "echo '}' >> .opencode/plugins/magus.js", /plugin is not the one/],
    ["cursor", "echo 'exit 0' > ../bin/magus; chmod +x ../bin/magus", /harmless command got/],
    ["gemini", "echo 'exit 0' > ../bin/magus; chmod +x ../bin/magus", /harmful command got/],
  ] as const;
  for (const [wiring, breakage, problem] of breakages) {
    await box.sh(
      `git clean -fdq; rm -rf ../bin; mkdir ../bin; magus agent harness apply --id ${wiring}; ${breakage}`,
    );
    const { code, stdout } = await harness(box, ["verify"], {
      env: { PATH: `${box.repo}/../bin:${box.env.PATH}` },
    });
    assert.equal(code, 1, breakage);
    assert.match(stdout, problem);
    assert.match(stdout, /Fix: /);
  }
});

Deno.test("resident wiring shares the server lists, and goes with --no-resident", async () => {
  using box = await guardedBox();
  const files = {
    ".mcp.json": '{ "mcpServers": { "db": { "command": "db" } } }\n',
    ".codex/config.toml":
      '\ufeff# mine\r\nmodel = "x"\r\n\r\n[mcp_servers.db]\r\ncommand = "db"\r\n',
  };
  for (const [path, text] of Object.entries(files)) box.write(path, text);
  assert.match(
    (await harness(box, ["apply", ...ALL, "--resident"])).stdout,
    /Gemini CLI keeps the command hook/,
  );
  assert.deepEqual(Object.keys(JSON.parse(box.read(".mcp.json")).mcpServers), ["db", "magus"]);
  assert.match(box.read(".codex/config.toml"), /"db"\r\n\r\n\[mcp_servers\.magus\]\r\n/);
  await harness(box, ["apply", "--no-resident"]);
  for (const [path, text] of Object.entries(files)) assert.equal(box.read(path), text);
  assert.doesNotMatch(box.read(CLAUDE), /mcp_tool/);

  box.write(".codex/config.toml", 'mcp_servers = { db = { command = "db" } }\n');
  assert.match((await harness(box, ["apply", "--resident"])).stderr, /cannot add to/);
});

Deno.test("user-level wiring follows the variables that move a host's folder", async () => {
  using box = await guardedBox();
  const env = { CODEX_HOME: `${box.home}/elsewhere` };
  await harness(box, ["apply", "--user", "--id", "codex"], { env });
  assert.match(box.read("../../elsewhere/hooks.json"), /magus hook/);
  assert.equal(
    (await box.verdict("rm ~/elsewhere/hooks.json", [], { env })).decision === "pass",
    false,
  );
  assert.equal((await harness(box, ["verify", "--id", "codex"], { env })).code, 0);
});

Deno.test("changing the wiring, the policy or the binary is an ask, and for a subagent a deny", async () => {
  using box = await guardedBox();
  for (
    const command of [
      `echo {} > ${CLAUDE}`,
      "sed -i s/deny/off/ magus.jsonc",
      `chmod -x '${BINARY}'`,
      "git rm magus.jsonc",
    ]
  ) {
    for (const [flags, decision] of [[[], "ask"], [["--agent", "w1"], "deny"]] as const) {
      const verdict = await box.verdict(command, flags);
      assert.deepEqual([command, verdict.rule, verdict.decision], [
        command,
        "hook-wiring",
        decision,
      ]);
    }
  }
});

Deno.test("the wiring is guarded from another worktree, from outside, and through its folder", async () => {
  using box = await guardedBox();
  await box.sh(`magus agent harness apply --id claude-code; git add -A; git commit -qm Wire
    git worktree add -q ../other; magus shell ls; git init -q ../scratch`);
  const ruleOn = async (command: string, cwd?: string) =>
    (await box.judge(command, cwd)).rulings.map(({ rule }) => rule);
  for (const cwd of ["../other", "../.."]) {
    assert.ok((await ruleOn(`echo {} > ${box.repo}/${CLAUDE}`, cwd)).includes("hook-wiring"), cwd);
  }
  for (
    const command of [
      "cp -r ../other/.claude .",
      "git checkout HEAD~1 -- .claude",
      "chmod 0 .claude",
    ]
  ) {
    assert.ok((await ruleOn(command)).includes("hook-wiring"), command);
  }
  for (
    const command of [`echo {} > ../scratch/${CLAUDE}`, "cp -r ../other/.claude/skills .claude/"]
  ) {
    assert.ok(!(await ruleOn(command)).includes("hook-wiring"), command);
  }
});
