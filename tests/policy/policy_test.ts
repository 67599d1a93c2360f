import assert from "node:assert/strict";
import { Sandbox } from "../support/sandbox.ts";

const setting = (decision: string) => `{"rules": {"stage-all": "${decision}"}}`;
const NO_DEPLOY = { name: "no-deploy", decision: "deny", program: "fly", reason: "Use CI." };

/** Asked twice, so that the answer from the cache is checked too. */
async function decision(box: Sandbox, command = "git add -A", cwd = ".") {
  const fresh = await box.verdict(command, [], { cwd });
  assert.equal((await box.verdict(command, [], { cwd })).decision, fresh.decision);
  return fresh.decision;
}

const commit = (box: Sandbox) => box.sh("git add -A && git commit -qm Change");

Deno.test("a tightening applies at once, and a loosening once it is committed", async () => {
  using box = await Sandbox.withCommit();
  assert.equal(await decision(box), "advise");
  box.write("magus.jsonc", setting("deny"));
  assert.equal(await decision(box), "deny");
  await commit(box);
  box.write("magus.jsonc", setting("off"));
  await box.sh("git add magus.jsonc");
  assert.equal(await decision(box), "deny");
  assert.match(
    (await box.magus(["describe", "rule", "stage-all"])).stdout,
    /deny \(off once committed\)/,
  );
  await commit(box);
  assert.equal(await decision(box), "pass");
});

Deno.test("a deleted policy stays in force until that is committed", async () => {
  using box = await Sandbox.withCommit({
    "magus.jsonc": JSON.stringify({ commands: [NO_DEPLOY] }),
  });
  await box.sh("rm magus.jsonc");
  assert.equal(await decision(box, "fly deploy"), "deny");
  assert.match((await box.magus(["describe", "rules"])).stdout, /workspace:no-deploy .*off once/);
  await commit(box);
  assert.equal(await decision(box, "fly deploy"), "pass");
});

Deno.test("with no git the file is the policy, and with no commit it only tightens", async () => {
  using box = Sandbox.bare();
  box.write("magus.jsonc", '{"rules": {"interactive": "off", "stdin-closed": "deny"}}');
  assert.equal(await decision(box, "vim x"), "pass");
  await box.sh("git init -q");
  assert.equal(await decision(box, "vim x"), "advise");
  assert.equal(await decision(box, "cat"), "deny");
});

Deno.test("a broken policy is named with its line, and neither disarms nor locks out", async () => {
  using box = await Sandbox.withCommit({ "magus.jsonc": setting("deny") });
  const broken = {
    '{\n"rules": {\n"stage-all" "off"}}': /magus\.jsonc:3: not valid JSONC/,
    '{"rules": {\n"stage-al": "off"}}': /magus\.jsonc:2: unknown rule "stage-al".*"stage-all"/,
    '{"rules": {"stage-all": "of"}}': /the nearest is "off"/,
    '{"commands": [{"name": "x"}]}': /"commands\.0\.decision" is missing/,
    '{"search": "readtags"}': /must contain \{symbol\}/,
    "[]": /must be of type object/,
  };
  for (const [text, fault] of Object.entries(broken)) {
    box.write("magus.jsonc", text);
    assert.equal(await decision(box), "deny", text);
    const { decision: onLs, context } = await box.verdict("ls");
    assert.equal(onLs, "advise");
    assert.match(context, fault);
    assert.notEqual((await box.verdict("magus.jsonc", ["--path"])).decision, "deny");
    const { code, stdout } = await box.magus(["policy", "check"]);
    assert.equal(code, 1);
    assert.match(stdout, fault);
  }
});

Deno.test("the valid part of a broken policy tightens, and never loosens", async () => {
  using box = await Sandbox.withCommit({
    "magus.jsonc": '{"rules": {"stage-all": "off", "interactive": "deny"}, "typo": 1}',
  });
  assert.equal((await box.verdict("git add -A")).rule, "stage-all");
  assert.equal(await decision(box, "vim x"), "deny");
});

Deno.test("a byte order mark, CRLF, comments and trailing commas change nothing", async () => {
  using box = await Sandbox.withCommit({
    "magus.jsonc": '\ufeff// Ours\r\n{\r\n"rules": {/* noisy */ "stage-all": "off",},\r\n}\r\n',
    "magusfile.buzz": '\ufeffmagus\\guard.builtins({\r\n"interactive": "off",\r\n});\r\n',
  });
  assert.equal(await decision(box, "git add -A; vim x"), "pass");
  box.write("magus.jsonc", "// Nothing yet\n");
  assert.equal(await decision(box, "ls"), "pass");
});

Deno.test("literal Buzz calls are read, and any other is named", async () => {
  using box = await Sandbox.withCommit({
    "magusfile.buzz": `import "magus";
// magus\\guard.builtins({"interactive": "deny"})
magus\\guard.builtins({"stage-all": "deny"});
magus\\guard.shell({name: "no-deploy", decision: "deny", program: "fly", args: ["deploy"], reason: "Use CI (really)."});
magus\\guard.builtins(chosen());
if (strict) { magus\\guard.builtins({"interactive": "deny"}); }
`,
  });
  assert.equal(await decision(box), "deny");
  assert.equal((await box.verdict("fly deploy")).rule, "workspace:no-deploy");
  assert.equal(await decision(box, "vim x"), "advise");
  assert.match((await box.verdict("ls")).context, /magusfile\.buzz:5: .*magusfile\.buzz:6: /);
  const { code, stdout } = await box.magus(["policy", "check"]);
  assert.equal(code, 0);
  assert.match(stdout, /notice: magusfile\.buzz:5/);
});

Deno.test("the cache is never stale across branches, packed refs and worktrees", async () => {
  using box = await Sandbox.withCommit({ "magus.jsonc": setting("deny") });
  await box.sh("git worktree add -q ../linked -b strict");
  box.write("magus.jsonc", setting("off"));
  box.write("../linked/magus.jsonc", setting("off"));
  // The working file stays the same from here on, so only HEAD can change the verdict.
  const steps = [
    ["true", "deny"],
    ["git switch -qc loose && git commit -qam Loosen", "pass"],
    ["git symbolic-ref HEAD refs/heads/main", "deny"],
    ["git pack-refs --all", "deny"],
    ["git update-ref refs/heads/main loose && git pack-refs --all", "pass"],
    ["git reset -q --soft HEAD~", "deny"],
    ["git update-ref --no-deref HEAD loose", "pass"],
  ];
  for (const [step, expected] of steps) {
    await box.sh(step);
    assert.equal(await decision(box), expected, step);
    assert.equal(await decision(box, "git add -A", "../linked"), "deny", step);
  }
  await box.sh("git commit -qam Loosen", { cwd: "../linked" });
  assert.equal(await decision(box, "git add -A", "../linked"), "pass");
});

Deno.test("a damaged cache is worked out again", async () => {
  using box = await Sandbox.withCommit({ "magus.jsonc": setting("deny") });
  await decision(box);
  await box.sh("for file in .git/magus/cache/policy-*; do echo '{\"key' > $file; done");
  assert.equal(await decision(box), "deny");
});

Deno.test("a cache of the wrong shape is worked out again", async () => {
  using box = await Sandbox.withCommit({ "magus.jsonc": setting("deny") });
  await decision(box);
  const file = (await box.sh("ls .git/magus/cache/policy-*")).trim();
  const entry = JSON.parse(box.read(file));
  const withPolicy = (part: object) => ({
    ...entry.value,
    inForce: [{ ...entry.value.inForce[0], ...part }],
  });
  for (
    const value of [
      7,
      { ...entry.value, inForce: [] },
      { ...entry.value, faults: null },
      withPolicy({ rules: { "stage-all": "pass" } }),
      withPolicy({ commands: [{ name: "x" }] }),
    ]
  ) {
    box.write(file, JSON.stringify({ ...entry, value }));
    assert.equal((await box.verdict("git add -A")).rule, "stage-all");
    assert.deepEqual(JSON.parse(box.read(file)), entry);
  }
});

Deno.test("a policy that cannot be read is reported with its cause", async () => {
  using box = await Sandbox.withCommit({ "magus.jsonc": setting("deny") });
  for (
    const [setup, cause] of Object.entries({
      "printf '\\377\\376{\\0}\\0' > magus.jsonc": /UTF-16/,
      "printf '\\0{\\0}' > magus.jsonc": /UTF-16/,
      "head -c 4200000 /dev/zero > magus.jsonc": /larger than the limit of 4 MiB/,
      "mkdir magus.jsonc": /a folder/,
      "mkfifo magus.jsonc": /a pipe/,
      "ln -s absent magus.jsonc": /leads nowhere/,
      "ln -s magus.jsonc magus.jsonc": /leads nowhere/,
      "mkdir magusfile.buzz": /magusfile\.buzz.*a folder/,
    })
  ) {
    await box.sh(`rm -r magus.jsonc; ${setup}`);
    assert.match((await box.verdict("ls")).context, cause);
    assert.equal((await box.verdict("git add -A")).decision, "deny");
  }
});

Deno.test("a policy under a near-miss name is reported, until it is moved", async () => {
  using box = await Sandbox.withCommit({
    "magus.schema.json": "{}",
    "magus.yaml": "cache: true\n",
  });
  assert.equal(await decision(box, "ls"), "pass");
  for (const name of ["magus.json", ".magus.jsonc", "magus.config.json", ".magusrc", "magus.yml"]) {
    box.write(name, "rules: {}");
    assert.ok((await box.verdict("ls")).context.startsWith(`${name} is not read`), name);
    assert.equal((await box.magus(["policy", "check"])).code, 1);
    await box.sh(`rm ${name}`);
  }
  assert.equal(await decision(box, "ls"), "pass");
});

Deno.test("policy check runs each rule's examples, and fails on one that disagrees", async () => {
  using box = await Sandbox.withCommit({ "src/a.ts": "" });
  const own = { decision: "ask", reason: "No." };
  const policy = {
    commands: [{ ...NO_DEPLOY, args: ["deploy"], catches: ["fly deploy"], passes: ["fly logs"] }],
    writes: [{ ...own, name: "db", paths: ["db"], catches: ["db/a.sql"], passes: ["src/db"] }],
    spawns: [{ ...own, name: "solo", agentType: "rev*", catches: ["reviewer"], passes: ["plan"] }],
  };
  const check = async () => {
    box.write("magus.jsonc", JSON.stringify(policy));
    const { code, stdout } = await box.magus(["policy", "check", "-o", "json"], { cwd: "src" });
    return { code, ...JSON.parse(stdout) };
  };
  const sound = await check();
  assert.deepEqual([sound.code, sound.examples, sound.faults], [0, 6, []]);

  Object.assign(policy.commands[0], { catches: ["fly logs", "fly '"], use: "fly deploy --safe" });
  Object.assign(policy.spawns[0], { name: "db", passes: ["revise"] });
  const { code, faults } = await check();
  assert.equal(code, 1);
  const expected = [
    /logs.*not caught/,
    /cannot be read/,
    /own "use"/,
    /this name/,
    /revise.*is caught/,
  ];
  assert.equal(faults.length, expected.length, faults.join("\n"));
  expected.forEach((fault, index) => assert.match(faults[index], fault));
});

Deno.test("policy check shows the loosenings that wait for a commit", async () => {
  using box = await Sandbox.withCommit({
    "magus.jsonc": JSON.stringify({ commands: [NO_DEPLOY] }),
  });
  box.write(
    "magus.jsonc",
    JSON.stringify({
      rules: { "stage-all": "off", interactive: "deny" },
      commands: [{ ...NO_DEPLOY, except: ["logs"], passes: ["fly logs"] }],
      disposable: ["scratch"],
    }),
  );
  const pending = async () => {
    const { code, stdout } = await box.magus(["policy", "check", "-o", "json"]);
    assert.equal(code, 0, stdout);
    return JSON.parse(stdout).pending;
  };
  assert.deepEqual(await pending(), [
    "stage-all: advise becomes off",
    "workspace:no-deploy: its old form applies as well",
    "scratch becomes disposable",
  ]);
  await commit(box);
  assert.deepEqual(await pending(), []);
});

Deno.test("init reports what it finds, and writes a valid policy only where there is none", async () => {
  using box = await Sandbox.withCommit({
    Makefile: "check:\n\tgo test ./...\n",
    "web/pnpm-lock.yaml": "",
    "api.go": "// Code generated by `make api`. DO NOT EDIT.\n",
  });
  const { stdout } = await box.magus(["init"], { cwd: "web" });
  for (const found of [/make check +runs go test/, /pnpm +web\/pnpm-lock/, /make api +api\.go/]) {
    assert.match(stdout, found);
  }
  assert.equal((await box.magus(["policy", "check"])).code, 0);

  box.write("magus.jsonc", box.read("magus.jsonc").replace(/^ {4}\/\/ /gm, ""));
  assert.match((await box.magus(["policy", "check"])).stdout, /^ok: .*2 rules/);
  const mine = box.read("magus.jsonc");
  assert.equal(JSON.parse((await box.magus(["init", "-o", "json"])).stdout).created, false);
  assert.equal(box.read("magus.jsonc"), mine);
});

Deno.test("a broken policy can be repaired where nobody can be asked", async () => {
  using box = await Sandbox.withCommit();
  const codeOf = async (...args: string[]) => (await box.magus(["shell", ...args])).code;
  box.write("magus.jsonc", '{"rules": {');
  assert.equal(await codeOf("--path", "magus.jsonc"), 0);
  assert.equal(await codeOf("echo {} > magus.jsonc"), 0);
  assert.equal((await box.verdict("magus.jsonc", ["--path"])).decision, "ask");
  assert.equal(await codeOf("--path", "magus.jsonc", "--agent", "worker"), 2);
  assert.equal(await codeOf("--path", "magusfile.buzz"), 2);
  assert.equal(await codeOf("echo {} | tee magus.jsonc .claude/settings.json"), 2);
  box.write("magus.jsonc", "{}");
  assert.equal(await codeOf("--path", "magus.jsonc"), 2);
});

Deno.test("with no git, state left in a subfolder does not hide the policy above it", async () => {
  using box = Sandbox.bare();
  await box.sh("mkdir sub && cd sub && magus shell ls && test -d .magus");
  box.write("magus.jsonc", '{ "rules": { "stdin-closed": "deny" } }');
  assert.equal((await box.verdict("cat", [], { cwd: "sub" })).decision, "deny");
});
