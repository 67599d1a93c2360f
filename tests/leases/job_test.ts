import assert from "node:assert/strict";
import { Sandbox } from "../support/sandbox.ts";
import { assertRefused, expire, fleet, job, outcome } from "./support.ts";

Deno.test("path flags repeat or take commas, and are stored from the root with links resolved", async () => {
  using box = await fleet();
  await box.sh("mkdir lib && ln -s lib alias");
  const paths = `'./a/, b/../c,d/*.{x,y}' --write-paths alias/'*.ts' --write-paths '${box.repo}/e'`;
  const row = await job(box, `fork x --write-paths ${paths} --write-paths '*.md'`, { cwd: "src" });
  assert.deepEqual(row.write_paths, ["a", "c", "d/*.{x,y}", "lib/*.ts", "e", "*.md"]);
  assert.deepEqual([row.state, row.live, row.read_only], ["declared", true, false]);
});

Deno.test("a fork that cannot stand is refused with the cause, and changes nothing", async () => {
  using box = await fleet();
  await box.sh("ln -s src/web site");
  const before = await job(box, "ls");
  for (
    const [command, reason] of Object.entries({
      "x --write-paths src": /overlaps src\/api, which the live lease "api"/,
      "x --write-paths docs,site/a.ts": /"web"/,
      "x --write-paths '**/*.ts'": /"api"/,
      "api --write-paths docs": /job edit/,
      "'a b'": /1 to 128/,
      [`${"a".repeat(129)}`]: /1 to 128/,
      "x --write-paths ../other": /outside the workspace/,
      "x --write-paths '{..,a}/b'": /after a wildcard/,
      "x --write-paths ,": /names no path/,
      "x --write-paths '!a'": /--deny-paths/,
      "x --write-paths a --read-only": /both/,
      "x --timeout soon": /duration/,
      "x --timeout 0s": /more than zero/,
      "x --parent apo": /no job "apo"; the nearest is "api"/,
      "x --parent api --write-paths src": /outside its parent "api"/,
      "x --parent api --write-paths src/api/gen/a.ts": /outside its parent "api"/,
      "x --parent api": /needs --write-paths or --read-only/,
    })
  ) await assertRefused(box, `fork ${command}`, reason);
  assert.deepEqual(await job(box, "ls"), before);
});

Deno.test("a path is free once its job has ended, run out or carved it out", async () => {
  using box = await fleet();
  await job(box, "fork gen --write-paths src/api/gen");
  assert.equal((await job(box, "exit web --state no_return")).state, "no_return");
  await job(box, "fork web --write-paths src/web/page.ts");
  expire(box, "api");
  await job(box, "fork heir --write-paths src/api/cart.ts");
  await assertRefused(box, "exec api", /ran out/);
  await assertRefused(box, "edit api --timeout 1h", /"heir"/);
  await job(box, "rm heir");
  assert.equal((await job(box, "edit api --timeout 1h")).live, true);
});

Deno.test("a child keeps within its parent's paths and time, also when those change", async () => {
  using box = await fleet();
  const { deadline } = await job(box, "edit api --timeout 10m");
  const child = await job(
    box,
    "fork kid --parent api --write-paths 'src/api/**/*.ts' --timeout 1h",
  );
  assert.deepEqual([child.deadline, child.deny_paths], [deadline, ["src/api/gen"]]);
  await job(box, "fork grandkid --parent kid --write-paths src/api/cart.ts");
  await assertRefused(box, "fork sibling --parent api --write-paths src/api/a.ts", /"kid"/);
  await assertRefused(box, "edit api --write-paths docs", /"kid" cannot have/);
  await job(box, "edit api --write-paths src/api,docs --deny-paths src/api/old");
  assert.ok((await job(box, "show grandkid")).deny_paths.includes("src/api/old"));

  assert.match(await box.sh("magus job exit api"), /Still live beneath it: kid, grandkid/);
  await assertRefused(box, "fork late --parent api --read-only", /finished/);
  await job(box, "rm kid");
  assert.equal((await job(box, "show grandkid")).parent, "api");
});

Deno.test("job ls is a tree with state, age, time left and paths", async () => {
  using box = await fleet();
  await box.sh(`magus job fork one --parent api --write-paths src/api/a --timeout 2h30m
    magus job fork two --parent api --read-only
    magus job fork deep --parent one --read-only
    magus job exec one; magus job exit two --state fail`);
  expire(box, "web");
  assert.deepEqual(
    (await box.sh("magus job ls")).replace(/ +\d+[sm] +/g, " age ").replace(/(\w|-) +/g, "$1 ")
      .trim().split("\n"),
    [
      "JOB STATE AGE LEFT PATHS",
      "api declared age - src/api (not src/api/gen)",
      "├─ one running age 2h src/api/a (not src/api/gen)",
      "│  └─ deep declared age 2h (read-only)",
      "└─ two fail age - (read-only)",
      "web expired age - src/web",
    ],
  );
});

Deno.test("in the main checkout exec binds nobody, and its output can be given to eval", async () => {
  using box = await fleet();
  await box.magus(["job", "edit", "api", "--criteria", "one\ntouch ran \x1b[2J"]);
  const env = { BAGGAGE: "note=it's $HOME;p,magus.lease=web" };
  const baggage = await box.sh('eval "$(magus job exec api)"; printf %s "$BAGGAGE"', { env });
  assert.equal(baggage, "note=it's $HOME;p,magus.lease=api");
  assert.equal(await box.sh("git status --porcelain"), "");
  assert.doesNotMatch(await box.sh("magus job show api"), /\x1b/);
  assert.match(await box.sh("magus job exec web"), /^export BAGGAGE=magus.lease=web\n/);
  assert.equal((await box.verdict("README.md", ["--path"])).lease, undefined);

  const { checkpoint, state } = await job(box, "show api");
  assert.deepEqual([state, checkpoint.branch], ["running", "main"]);
  box.write("README.md", "later\n");
  assert.deepEqual((await job(box, "exec api")).checkpoint, checkpoint);
});

Deno.test("in a linked worktree exec binds the checkout, until the job ends", async () => {
  using box = await fleet();
  await box.sh("git worktree add -q ../one && git worktree add -q ../two");
  const there = { cwd: "../one" };
  const gradedAs = async (cwd: string) => (await box.verdict("ls", [], { cwd })).lease;
  assert.equal((await job(box, "exec api", there)).bound, "marker");
  assert.equal(outcome(await box.verdict("README.md", ["--path"], there)), "deny lease-write");
  assert.deepEqual([await gradedAs("."), await gradedAs("../two")], [undefined, undefined]);
  await assertRefused(box, "exec web", /bound to the live lease "api"/, "../one");
  await assertRefused(box, "exec api", /running in the worktree/, "../two");

  await box.sh("magus job fork kid --parent api --read-only && magus job exec kid", there);
  assert.equal(await gradedAs("../one"), "kid");
  await box.sh("magus job exit kid && git worktree move ../one ../moved");
  assert.equal(await gradedAs("../moved/src"), "api");
  await job(box, "exit api");
  assert.equal(await gradedAs("../moved"), undefined);
});

Deno.test("verify sorts what changed into inside, explained and stray", async () => {
  using box = await fleet();
  await box.sh(`echo earlier >notes.txt; magus job fork done --write-paths old; magus job exit done
    magus job exec api; echo a >src/api/new.ts; echo b >src/web/page.ts; mkdir dist; echo c >dist/x`);
  const clean = await job(box, "verify api");
  assert.deepEqual(
    [clean.ok, clean.inside, clean.explained],
    [true, ["src/api/new.ts"], [{ path: "src/web/page.ts", lease: "web" }]],
  );

  await box.sh(
    "echo x >old; rm notes.txt src/api/gen/types.ts; git mv README.md R; git commit -qm R",
  );
  const { code, stdout } = await box.magus(["job", "verify", "api", "-o", "json"]);
  assert.equal(code, 1);
  assert.deepEqual(
    JSON.parse(stdout).stray,
    ["R", "README.md", "notes.txt", "old", "src/api/gen/types.ts"],
  );
});

Deno.test("verify looks in the job's own worktree, where others' leases explain nothing", async () => {
  using box = await fleet();
  await box.sh("git worktree add -q ../one && cd ../one && magus job exec api");
  box.write("../one/src/web/page.ts", "changed\n");
  const { code, stdout } = await box.magus(["job", "verify", "api"]);
  assert.equal(code, 1);
  assert.match(stdout, /stray +src\/web\/page.ts/);
  // A job that never ran exec is measured from its fork.
  assert.equal((await job(box, "verify web")).ok, true);
  await box.sh("git worktree remove --force ../one");
  await assertRefused(box, "verify api", /worktree is gone/);
});

Deno.test("leases work without git, though verify does not", async () => {
  using box = Sandbox.bare();
  await box.sh("mkdir sub; magus job fork a --write-paths a; cd sub; magus job exec a");
  const verdict = await box.verdict("b", ["--path", "--lease", "a"], { cwd: "sub" });
  assert.match(verdict.reason, /^sub\/b is outside/);
  await assertRefused(box, "verify a", /needs a git repository/);
});

Deno.test("empty paths, as from an unset variable, do not make a lease with no boundary", async () => {
  using box = await Sandbox.withCommit();
  await assertRefused(box, 'fork x --write-paths "$UNSET"', /--write-paths needs a value/);
  await assertRefused(box, "fork x --deny-paths=", /--deny-paths needs a value/);
});
