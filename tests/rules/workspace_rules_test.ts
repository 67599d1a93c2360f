import assert from "node:assert/strict";
import { ruling } from "../support/conventions.ts";
import { envelope, Sandbox } from "../support/sandbox.ts";

const OWN = { name: "own", decision: "deny", reason: "Not here." };

async function check(section: string, rule: object, catches: string[], passes: string[]) {
  using box = await Sandbox.withCommit({
    "magus.jsonc": JSON.stringify({ [section]: [{ ...OWN, ...rule }] }),
    "db/migrations/001.sql": "",
    "db/migrations/README.md": "",
    "db/seeds/a.sql": "",
    "tools/deploy.sh": "true\n",
  });
  await box.sh("git config alias.up push");
  for (const line of catches) assert.ok(await ruling(box, "workspace:own", line), `misses ${line}`);
  for (const line of passes) {
    assert.ok(!await ruling(box, "workspace:own", line), `catches ${line}`);
  }
}

Deno.test("arguments match in any order, behind any wrapper, unless excepted", () =>
  check("commands", { program: "fly", args: ["deploy", "shop-*"], except: ["--dry-run"] }, [
    "fly deploy -a shop-eu",
    "fly --app=shop-eu deploy",
    "sudo /usr/bin/fly -a shop-us deploy",
    "ls && bash -c 'fly deploy -a shop-eu'",
  ], ["fly deploy -a blog", "echo fly deploy shop-eu", "fly deploy -a shop-eu --dry-run=true"]));

Deno.test("short flags match in and out of bundles", async () => {
  await check("commands", { program: "cp", args: ["-rf"] }, ["cp -fr a b", "cp -r -v -f a b"], [
    "cp -r a b",
    "cp -r --force-it a b",
    "cp -r -- -file b",
  ]);
  await check("commands", { program: "go", args: ["-a"] }, ["go build -a"], ["go test -race"]);
});

Deno.test("an option matches with its value, however the two are joined", async () => {
  for (const option of ["-n prod", "-n=prod"]) {
    const catches = ["kubectl -n prod get", "kubectl get -n=prod", "kubectl get -nprod"];
    await check("commands", { program: "kubectl", args: [option] }, catches, [
      "kubectl -n dev get prod",
    ]);
  }
});

Deno.test("a git rule is about the subcommand, past global options and aliases", () =>
  check("commands", { program: "git", args: ["main", "push"] }, [
    "git -C db -c a=b push origin main",
    "git up origin main",
  ], ["git stash push -m main", "git commit -m push main", "git -C main push origin next"]));

Deno.test("a program may be a glob, or a script's path", async () => {
  await check("commands", { program: "python*" }, ["python3.12 a.py"], ["ipython a.py"]);
  await check("commands", { program: "tools/deploy.sh", args: ["prod"] }, [
    "./tools/deploy.sh prod",
    "cd tools && ./deploy.sh prod",
    "bash -e tools/deploy.sh prod",
  ], ["cat tools/deploy.sh prod", "./deploy.sh prod", "tools/deploy.sh dev"]);
});

Deno.test("a write rule sees every way to a path, a folder above it too", () =>
  check("writes", { paths: ["db/migrations/**", "~/.config/shop"], except: ["**/*.md"] }, [
    "echo x > db/migrations/002.sql",
    "cd db && sed -i s/a/b/ migrations/*.sql",
    "rm -r db",
    "mv db old",
    "git rm -r db",
    "find . -name '*.sql' -delete",
    "touch ~/.config/shop/a",
  ], [
    "cat db/migrations/001.sql",
    "echo x >> db/migrations/README.md",
    "rm -r db/seeds",
    "mkdir -p db/migrations",
    "find . -name '*.tmp' -delete",
    "git reset --hard",
    "echo x > /tmp/db/migrations/001.sql",
  ]));

Deno.test("a write rule holds against git commands on the whole tree, when they reach its paths", async () => {
  using box = await Sandbox.withCommit({
    "magus.jsonc": JSON.stringify({ writes: [{ ...OWN, paths: ["db/**", "var/keep/**"] }] }),
    ".gitignore": "var/\n",
    "db/schema.sql": "",
    "a.txt": "",
  });
  const caught = async (lines: string[]) => {
    const rulings = await Promise.all(lines.map((line) => ruling(box, "workspace:own", line)));
    return lines.filter((_, index) => rulings[index]);
  };
  const tracked = ["git reset --hard", "git checkout .", "git restore :/", "git stash"];
  const untracked = ["git clean -fd", "git stash -u"];
  const ignored = ["git clean -fdX", "git clean -fX var/other", "git stash -a"];
  const always = ["git rm -rq .", "git checkout HEAD~1 -- ."];
  const never = ["git clean -fdx -e keep -e db", "git clean -ndx", "git switch -c next"];
  const all = [...tracked, ...untracked, ...ignored, ...always, ...never];

  await box.sh("echo a > a.txt; echo b > b.txt; mkdir var; echo c > var/other");
  assert.deepEqual(await caught(all), always);
  box.write("var/keep/notes.txt", "notes");
  assert.deepEqual(await caught(all), [...ignored, ...always]);
  box.write("db/new.sql", "new");
  assert.deepEqual(await caught(all), [...untracked, ...ignored, ...always]);
  box.write("db/schema.sql", "edited");
  assert.deepEqual(await caught(all), [...tracked, ...untracked, ...ignored, ...always]);
});

Deno.test("a spawn rule matches the subagent's type", async () => {
  using box = await Sandbox.withCommit();
  const spawn = JSON.stringify(envelope(box, "claude-code/pre-subagent-spawn"));
  for (const [agentType, decision] of [["general-*", "deny"], ["reviewer", "pass"]]) {
    box.write("magus.jsonc", JSON.stringify({ spawns: [{ ...OWN, agentType }] }));
    assert.equal((await box.verdict(spawn)).decision, decision);
  }
});

Deno.test("a workspace's rule never loosens a built-in one", async () => {
  using box = await Sandbox.sample();
  const commands = [{ ...OWN, decision: "advise", program: "git" }];
  box.write("magus.jsonc", JSON.stringify({ commands }));
  await box.sh("git add magus.jsonc && git commit -qm Policy");
  assert.equal((await box.verdict("git reset --hard")).decision, "deny");
  assert.equal((await box.verdict("git status")).rule, "workspace:own");
});
