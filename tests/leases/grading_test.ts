import assert from "node:assert/strict";
import { envelope, Sandbox } from "../support/sandbox.ts";
import { assertRuling, expire, fleet, job, outcome } from "./support.ts";

const write = (box: Sandbox, path: string, lease?: string) =>
  box.verdict(path, ["--path", ...lease ? ["--lease", lease] : []]);

Deno.test("a write is graded by the first row of the table that matches", async () => {
  using box = await fleet();
  await box.sh(`magus job fork review --read-only; magus job fork free
    magus job fork done --write-paths old; magus job exit done; ln -s ../web src/api/link`);
  for (
    const [lease, path, expected, text] of [
      ["api", `${box.home}/notes.txt`, "pass"],
      [undefined, "README.md", "advise", /has none/],
      [undefined, "src/web/page.ts", "advise", /belongs to lease "web" \(Pages render\)/],
      ["no such", "src/web/page.ts", "advise", /not a valid id.*"web"/],
      ["ghost", "src/web/page.ts", "advise", /not in the ledger.*"web"/],
      ["done", "src/web/page.ts", "advise", /finished.*"web"/],
      ["review", "README.md", "deny", /read-only/],
      ["api", "src/api/gen/types.ts", "deny", /deny paths/],
      ["api", "src/api/new/deep.ts", "pass"],
      ["api", "src/web/page.ts", "deny", /belongs to lease "web".*Only the orchestrator/],
      ["api", "src/api/../web/page.ts", "deny", /"web"/],
      ["api", "src/api/link/new.ts", "deny", /"web"/],
      ["api", "README.md", "deny", /outside your lease "api"/],
      ["free", "README.md", "pass"],
      ["free", "src/web/page.ts", "deny", /"web"/],
    ] as const
  ) {
    const verdict = await write(box, path, lease);
    assert.equal(outcome(verdict), text ? `${expected} lease-write` : expected, `${lease} ${path}`);
    if (text) assert.match(verdict.reason ?? verdict.context, text);
  }
});

Deno.test("nothing is graded with no ledger or no live lease, but a holder hears that time ran out", async () => {
  using empty = await Sandbox.withCommit();
  assert.deepEqual(await write(empty, "a", "api"), { schema_version: 1, decision: "pass" });
  using box = await fleet();
  await job(box, "exit web");
  expire(box, "api");
  assert.equal(outcome(await write(box, "src/api/cart.ts")), "pass");
  const verdict = await write(box, "README.md", "api");
  assert.equal(outcome(verdict), "advise lease-write");
  assert.match(verdict.context, /"api" ran out/);
  await job(box, "exit api");
  assert.deepEqual(await write(box, "a", "api"), { schema_version: 1, decision: "pass" });
});

Deno.test("the flag outranks the spawn record, that the marker, and that $BAGGAGE", async () => {
  using box = await fleet();
  await box.sh(`magus job fork child; magus job fork bag; git worktree add -q ../one
    magus shell --agent a1 'magus job exec child'; cd ../one; magus job exec web`);
  const source = async (flags: string[], cwd: string) => {
    const env = { BAGGAGE: "k=v, magus.lease = b%61g ;p" };
    const { lease, lease_from } = await box.verdict("a", ["--path", ...flags], { cwd, env });
    return `${lease} ${lease_from}`;
  };
  assert.equal(await source(["--agent", "a1", "--lease", "api"], "../one"), "api flag");
  assert.equal(await source(["--agent", "a1"], "../one"), "child agent");
  assert.equal(await source(["--agent", "a2"], "../one"), "web marker");
  assert.equal(await source([], "."), "bag baggage");
});

Deno.test("a session is advised once for each owner, and a repeated denial still names it", async () => {
  using box = await fleet();
  const say = (path: string, ...flags: string[]) =>
    box.verdict(path, ["--path", "--session", "s", ...flags]);
  const decisions = [];
  for (const path of ["src/web/a", "src/web/b", "src/api/a"]) {
    decisions.push((await say(path)).decision);
  }
  assert.deepEqual(decisions, ["advise", "pass", "advise"]);
  await say("README.md", "--lease", "api");
  assert.match(
    (await say("src/web/a", "--lease", "api")).reason,
    /^src\/web\/a belongs to lease "web"/,
  );
});

Deno.test("each file of a patch is graded, and so is where one is moved to", async () => {
  using box = await fleet();
  const judged = async (...lines: string[]) => {
    const event = envelope(box, "codex/pre-patch-multi");
    event.tool_input.command = ["*** Begin Patch", ...lines, "*** End Patch"].join("\n");
    return outcome(await box.verdict(JSON.stringify(event), ["--lease", "api"]));
  };
  const own = ["*** Add File: src/api/a.ts", "+a", "*** Update File: src/api/cart.ts"];
  assert.equal(await judged(...own), "pass");
  assert.equal(await judged(...own, "*** Move to: src/web/cart.ts"), "deny lease-write");
  assert.equal(await judged(...own, "*** Delete File: README.md"), "deny lease-write");
});

Deno.test("shell writes are graded by the files that they would reach", async () => {
  using box = await fleet();
  await box.sh(`echo more >>src/web/page.ts; mkdir -p ../kit/gen; touch ../kit/gen/a.ts
    git worktree add -q ../one`);
  await assertRuling(box, "lease-write", "api", "deny", [
    "echo x >src/web/page.ts",
    "echo x | sudo tee -a README.md",
    "cd src && sed -i s/a/b/ */*.ts",
    "cp src/api/cart.ts src/web",
    "cp -r ../kit/. src/api",
    "mv src/web/page.ts src/api/",
    "git mv src/api/cart.ts src/cart.ts",
    "rm -rf src/api",
    "rm -rf ..",
    "find . -name 'page.*' -delete",
    "git rm -r src/web",
    "git checkout -- src",
    "git checkout main~0 -- src",
    "npx prettier --write src",
    "mkdir src/other",
    'echo x >"src/web/$NAME.css"',
    "echo x >../one/src/web/page.ts",
    `python3 -c "open('README.md', 'w').write('x')"`,
  ]);
  await assertRuling(box, "lease-write", "api", "pass", [
    "cat src/web/page.ts >src/api/page.ts 2>/dev/null",
    "cp src/web/page.ts src/api",
    "cp -r src/web src/api/copy",
    "mv src/api/cart.ts src/api/basket.ts",
    "mkdir -p src src/api/v2",
    "rm -f *.tmp",
    'echo x >"src/api/$NAME"',
    "mkdir -p ..",
    "find . -name 'cart.*' -delete",
    "git restore src/api",
    "prettier --check .",
    "gofmt -w .",
    "echo x >../one/src/api/cart.ts",
    "ssh host 'echo x >README.md'",
  ]);
  await assertRuling(box, "lease-write", "api", "advise", ['echo x >"$OUT"']);
});

Deno.test("a forced git rm is graded by all that it removes, changed or not", async () => {
  using box = await fleet();
  await box.sh("echo more >>src/api/cart.ts");
  await assertRuling(box, "lease-write", "api", "deny", ["git rm -rf src", "git rm -rf src/web"]);
});

Deno.test("a lease on a glob may make the folders that lead to it", async () => {
  using box = await fleet();
  await job(box, "fork docs --write-paths 'docs/[lang]/(guides)/*.md'");
  await assertRuling(box, "lease-write", "docs", "pass", [
    "mkdir -p 'docs/[lang]/(guides)' && touch 'docs/[lang]/(guides)/a.md'",
  ]);
  await assertRuling(box, "lease-write", "docs", "deny", ["touch docs", "mkdir -p docs/l"]);
});

Deno.test("in a shared checkout a worker's git commands keep to its own paths", async () => {
  using box = await fleet();
  await box.sh("echo more >>src/api/cart.ts");
  await assertRuling(box, "lease-vcs", "api", "deny", [
    "git add -A",
    "git add src",
    "git add README.md",
    "git commit -am x",
    "git commit --amend --no-edit",
    "git rm --cached README.md",
    "git stash -u",
    "git stash pop",
    "git checkout -b mine",
    "git reset --soft HEAD~1",
    "env git -C src rebase main",
  ]);
  await assertRuling(box, "lease-vcs", "api", "pass", [
    "git add src/api && git commit -m x",
    "git restore --staged src/api/cart.ts",
    "git stash push -m mine -- src/api/cart.ts",
    "git diff; git log; git branch copy main",
  ]);
  await assertRuling(box, "lease-vcs", "api", "advise", ["git merge other"]);
  await assertRuling(box, "lease-vcs", "ghost", "pass", ["git stash"]);
});

Deno.test("a commit that would take another's staged file is given a form that does not", async () => {
  using box = await fleet();
  await box.sh("echo more | tee -a src/api/cart.ts src/web/page.ts; git add -A");
  const inSource = { cwd: "src" };
  const verdict = await box.verdict("git commit -m 'Add a cart'", ["--lease", "api"], inSource);
  assert.match(verdict.reason, /src\/web\/page.ts belongs to lease "web"/);
  const [{ run }] = verdict.next;
  assert.equal(outcome(await box.verdict(run, ["--lease", "api"], inSource)), "pass");
  await box.sh(run, inSource);
  assert.equal(await box.sh("git show --name-only --format=%s"), "Add a cart\n\nsrc/api/cart.ts\n");
  await assertRuling(box, "lease-vcs", "api", "pass", ["git commit --amend -m x -- src/api"]);
});

Deno.test("a worker with a worktree to itself may do there what it may not in the shared one", async () => {
  using box = await fleet();
  await box.sh(
    "git worktree add -q ../one; cd ../one; magus job exec api; echo x >src/api/cart.ts",
  );
  const commands = ["git add -A", "git stash", "git rebase main", "git reset --hard"];
  await assertRuling(box, "lease-vcs", "api", "pass", commands, "../one");
  await assertRuling(box, "lease-write", "api", "pass", commands, "../one");
});

Deno.test("a worker manages its children, and neither its own row nor another's", async () => {
  using box = await fleet();
  await job(box, "fork kid --parent api --write-paths src/api/kid");
  await assertRuling(box, "lease-rebind", "api", "deny", [
    "magus job edit --timeout 9h api",
    "magus job fork api --parent api --write-paths .",
    "magus job fork x --parent web --read-only",
    "magus job fork web --parent api --read-only; magus job exec web",
    "timeout 5 /usr/bin/magus job exit --state fail web",
    "bash -c 'magus job rm web'",
    'magus job exit "$JOB"',
    "env -u BAGGAGE sh",
    "env -i claude -p go",
    "export BAGGAGE=",
    "export -n BAGGAGE",
    'BAGGAGE="$BAGGAGE,magus.lease=web" make',
  ]);
  await assertRuling(box, "lease-rebind", "api", "pass", [
    "magus job exec api; magus job ls; magus job verify web; magus job rm web --help",
    "magus job edit kid --timeout 5m; magus job exit kid; magus job rm kid",
    "magus job fork new --parent kid --read-only && magus job exec new",
    "BAGGAGE=magus.lease=kid claude -p go",
    'export BAGGAGE="$BAGGAGE,user=bob"',
    "env -i make",
    "echo magus job rm web; echo $BAGGAGE",
  ]);
  await assertRuling(box, "lease-rebind", "kid", "deny", ["magus job exec api"]);
  expire(box, "api");
  await assertRuling(box, "lease-rebind", "api", "advise", ["magus job edit api --timeout 9h"]);
});
