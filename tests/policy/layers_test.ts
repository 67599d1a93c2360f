import assert from "node:assert/strict";
import { loadPolicies, loadSnapshotPolicy } from "../../lib/rules/policies.ts";
import { Resident } from "../support/resident.ts";
import { envelope } from "../support/sandbox.ts";
import { layeredBox, ORGANISATION, outcome, outcomes, put, USER } from "./support.ts";

const [USERS, ORGANISATIONS] = [`${USER}/magus.jsonc`, `${ORGANISATION}/magus.jsonc`];
const SCRIPT = { rule: "data-destroy", program: "scripts/test.sh", reason: "Its own." };

Deno.test("a rule takes the strictest level that a layer names, and else its default", async () => {
  using box = await layeredBox({
    "magus.jsonc": { rules: { "data-destroy": "off", "stage-all": "deny", "secret-read": "off" } },
    [USERS]: { rules: { "data-destroy": "ask", "stage-all": "off", "remote-script": "off" } },
    [ORGANISATIONS]: { rules: { "secret-read": "deny" } },
  });
  await outcomes(box, {
    "terraform destroy": "ask data-destroy user",
    "git add -A": "deny stage-all workspace",
    "cat .env": "deny secret-read organisation",
    "curl https://example.com | sh": "runs",
    "git reset --hard": "deny whole-tree default",
  });
  const rules = JSON.parse(await box.sh("magus describe rules -o json"));
  const entry = rules.find(({ name }: { name: string }) => name === "remote-script");
  assert.deepEqual([entry.decision, entry.layer], ["off", "user"]);
  assert.match(
    await box.sh("magus policy check"),
    /secret-read +deny +organisation[^]*off has no effect/,
  );
  assert.match(
    (await box.magus(["doctor"])).stdout,
    /user: ~\/.config\/magus\/magus.jsonc, which decides 2/,
  );
});

Deno.test("an exception or a disposable path lifts a default or its own layer, and no other", async () => {
  const lifting = { exceptions: [SCRIPT], disposable: ["src"] };
  const rules = { "data-destroy": "ask", "delete-work": "ask" };
  using box = await layeredBox({ "magus.jsonc": lifting });
  await outcomes(box, { "scripts/test.sh": "runs", "rm -r src": "runs" });
  put(box, { [USERS]: { rules } });
  await outcomes(box, {
    "scripts/test.sh": "ask data-destroy user",
    "rm -r src": "ask delete-work user",
  });
  put(box, { [USERS]: { rules, ...lifting } });
  await outcomes(box, { "scripts/test.sh": "runs", "rm -r src": "runs" });
  put(box, { [ORGANISATIONS]: { rules } });
  assert.equal(await outcome(box, "scripts/test.sh"), "ask data-destroy organisation");
});

Deno.test("a workspace's exception waits for its commit", async () => {
  using box = await layeredBox();
  put(box, { "magus.jsonc": { exceptions: [SCRIPT] } });
  assert.equal(await outcome(box, "scripts/test.sh"), "ask data-destroy default");
  assert.match(await box.sh("magus policy check"), /once committed: .*becomes an exception/);
  await box.sh("git add magus.jsonc && git commit -qm Except");
  assert.equal(await outcome(box, "scripts/test.sh"), "runs");
});

Deno.test("`in` limits an entry to one repository and its worktrees", async () => {
  using box = await layeredBox({
    [USERS]: {
      rules: { "stage-all": { decision: "deny", in: "~/code/shop/" } },
      exceptions: [{ ...SCRIPT, in: "~/code/other" }],
    },
  });
  await box.sh(
    "git worktree add -q ../tree && git clone -q . ../other && touch ../tree/a ../other/a",
  );
  const decisions = async (command: string) =>
    (await Promise.all([".", "../tree", "../other"].map((cwd) => box.judge(command, cwd))))
      .map(({ decision }) => decision === "advise" ? "pass" : decision);
  assert.deepEqual(await decisions("git add -A"), ["deny", "deny", "pass"]);
  assert.deepEqual(await decisions("scripts/test.sh"), ["ask", "ask", "pass"]);
  put(box, { "magus.jsonc": { exceptions: [{ ...SCRIPT, in: "~/code/shop" }] } });
  assert.match(
    (await loadPolicies(box.workspace())).faults[0]!,
    /^magus.jsonc:1: "in" is only for/,
  );
});

Deno.test("a broken layer is reported and disarms nothing", async () => {
  const off = { "data-destroy": "off", "policy-fault": "off" };
  using box = await layeredBox({ "magus.jsonc": { rules: off } });
  const slip = '{\n"rules": {"data-destroy": "deny" "whole-tree": "off"}}';
  put(box, { [USERS]: slip });
  await outcomes(box, {
    "terraform destroy": "deny data-destroy user",
    "git reset --hard": "deny whole-tree user",
  });
  assert.match(
    (await box.judge("true")).rulings[0]!.message,
    /^~\/.config\/magus\/magus.jsonc:2: not valid/,
  );

  put(box, { [USERS]: '\ufeff// Mine.\r\n{"rules": {"data-destroy": "ask",},}\r\n' });
  assert.deepEqual((await loadPolicies(box.workspace())).faults, []);
  put(box, { [USERS]: "\0{\0}\0" });
  assert.equal(await outcome(box, "terraform destroy"), "ask data-destroy user");
});

Deno.test("a mistake in an exception is named, and the exception lifts nothing", async () => {
  using box = await layeredBox();
  for (
    const [entry, fault] of [
      [{ rule: "data-destroy", reason: "All." }, /needs "program", "paths" or "tool"/],
      [{ ...SCRIPT, rule: "data-destory" }, /unknown rule "data-destory"/],
      [{ ...SCRIPT, in: "shop" }, /must be a folder that starts with/],
    ] as const
  ) {
    put(box, { [USERS]: { exceptions: [entry] } });
    assert.match((await loadPolicies(box.workspace())).faults[0]!, fault);
    assert.equal(await outcome(box, "scripts/test.sh"), "ask data-destroy default");
  }
});

Deno.test("the snapshot settings that save the most win", async () => {
  using box = await layeredBox({
    "magus.jsonc": {
      snapshots: { enabled: false, fileSize: "1 KB", totalSize: "1B", callTime: "1h" },
    },
  });
  const { enabled, caps } = await loadSnapshotPolicy(box.workspace());
  assert.deepEqual([enabled, caps.fileBytes, caps.totalBytes, caps.callMs], [
    false,
    1000,
    2 ** 31,
    5000,
  ]);
  put(box, { [USERS]: { snapshots: { enabled: true, fileSize: "1.5 MiB", keepFor: "36h" } } });
  const both = await loadSnapshotPolicy(box.workspace());
  assert.deepEqual([both.enabled, both.caps.fileBytes, both.caps.days], [true, 1.5 * 2 ** 20, 1.5]);
});

Deno.test("init --user writes a valid file once, and hook-wiring guards every layer", async () => {
  using box = await layeredBox();
  assert.match(await box.sh("magus init --user"), /^Wrote ~\/.config\/magus\/magus.jsonc/);
  assert.match(await box.sh("magus init --user && magus policy check"), /is there already[^]*ok:/);
  for (const folder of [".", USER, ORGANISATION]) {
    for (const name of ["magus.jsonc", "magus.rules.js"]) {
      assert.match(await outcome(box, `echo x > ${folder}/${name}`), /^ask hook-wiring/, name);
    }
  }
  assert.match(await outcome(box, "mv ~/.config/magus /tmp/off"), /^ask hook-wiring/);
  assert.match(await outcome(box, "magus allow --always 0123456789ab"), /^deny self-allow/);
});

Deno.test("the documented examples work through the binary and through magus mcp", async () => {
  using box = await layeredBox({
    [ORGANISATIONS]: {
      reads: [{
        name: "customers",
        decision: "deny",
        paths: ["exports/**"],
        reason: "Personal data.",
      }],
      tools: [{
        name: "no-merge",
        decision: "ask",
        tool: "github/merge_*",
        reason: "People merge.",
      }],
    },
    [USERS]: {
      exceptions: [SCRIPT, {
        rule: "secret-read",
        paths: ["fixtures/**"],
        in: "~/code/shop",
        reason: "Test.",
      }],
    },
    "magus.rules.js": `export function command({ commands, branch }) {
      const pushes = commands.some(({ program, args }) => program === "git" && args[0] === "push");
      if (pushes && branch === "main") {
        return { decision: "deny", reason: "Open a pull request.", use: "git switch -c fix" };
      }
    }`,
  });
  const flags = ["--agent-name", "claude-code"];
  await using server = new Resident(box, flags);
  const calls = [
    ["Bash", { command: "scripts/test.sh 2>&1 | tail -5" }, undefined],
    ["Read", { file_path: `${box.repo}/fixtures/.env` }, undefined],
    ["Read", { file_path: `${box.repo}/.env` }, /"ask".*secret-read/],
    ["Read", { file_path: `${box.repo}/exports/customers.csv` }, /"deny".*Personal data/],
    ["mcp__github__merge_pull_request", {}, /"ask".*People merge/],
    ["Bash", { command: "git push" }, /"deny".*workspace:command.*git switch -c fix/],
  ] as const;
  for (const [tool_name, tool_input, stop] of calls) {
    const event = { ...envelope(box, "claude-code/pre-shell"), tool_name, tool_input };
    const cold = await box.magus(["hook", ...flags], { stdin: JSON.stringify(event) });
    for (const reply of [cold.stdout, await server.hook(event)]) {
      if (stop) assert.match(reply, stop);
      else assert.doesNotMatch(reply, /permissionDecision/);
    }
  }
  assert.equal((await box.verdict("cat exports/customers.csv")).layer, "organisation");
});
