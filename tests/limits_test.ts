import assert from "node:assert/strict";
import { git } from "../lib/git/git.ts";
import { Workspace } from "../lib/workspace/workspace.ts";
import { Sandbox } from "./support/sandbox.ts";

const HARM = "git reset --hard";
const numbered = (count: number, make: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => make(index)).join("");

Deno.test("a harmful command is found after any padding that fits", async () => {
  using box = await Sandbox.sample();
  const paddings = [
    " ".repeat(1_000_000),
    "# note\n".repeat(140_000),
    ":;".repeat(39_000),
    "true && ".repeat(20_000),
    `echo${" a".repeat(200_000)};`,
    `cat > notes.md <<EOF\n${"text\n".repeat(200_000)}EOF\n`,
    numbered(20_000, (index) => `v${index}=1;`),
    "echo {1..999999999};",
    ":(){ :|:& };:;",
    `${"for i in {1..200}; do ".repeat(20)}ls;${"done;".repeat(20)}`,
    `echo a > f0;${numbered(200, (index) => `cat f${index} f${index} > f${index + 1};`)}sh f200;`,
    `rm ${"*a".repeat(1000)} ${"a/".repeat(50_000)};`,
  ];
  for (const padding of paddings) {
    const { stdout } = await box.magus(["shell"], { stdin: padding + HARM });
    assert.match(stdout, /^deny \[whole-tree\]/, padding.slice(0, 40));
  }
});

Deno.test("input past a limit is refused with that limit's name", async () => {
  using box = await Sandbox.sample();
  const refusals: [input: string, limit: RegExp][] = [
    [`echo ${"é".repeat(600_000)}`, /1 MiB/],
    [`${"( ".repeat(65)}ls${" )".repeat(65)}`, /64 levels/],
    [`${"$(".repeat(5000)}${HARM}${")".repeat(5000)}`, /64 levels/],
    [`${"sudo ".repeat(100)}${HARM}`, /64 levels/],
    [`{"command": "ls", "a": [${"[],".repeat(1_000_000)}1]}`, /limit of 1,000,000/],
    [":;".repeat(500_000), /limit of 40,000/],
    [`echo ${"$(:)".repeat(41_000)}`, /limit of 40,000/],
    [`python3 -c "${"a()\n".repeat(140_000)}import os; os.remove(a)"`, /512 KiB/],
    [`echo${" a".repeat(500_000)}`, /limit of 250,000/],
    [`apply_patch '${numbered(41_000, (index) => `*** Add File:${index}\n`)}'`, /limit of 40,000/],
    [`echo ${"{a,b}".repeat(40)}`, /Braces expand/],
    [`x=a;${"x=$x$x;".repeat(60)}`, /expands past/],
    [
      `${numbered(28, (index) => `f${index}(){ f${index + 1};f${index + 1}; };`)}f0`,
      /limit of 40,000/,
    ],
  ];
  for (const [stdin, limit] of refusals) {
    const { code, stderr } = await box.magus(["shell"], { stdin });
    assert.equal(code, 2, stdin.slice(0, 40));
    assert.match(stderr, limit);
  }
  for (
    const within of [
      `${"( ".repeat(64)}ls${" )".repeat(64)}`,
      `${"echo $(".repeat(64)}ls${")".repeat(64)}`,
    ]
  ) {
    assert.equal((await box.verdict(within)).decision, "pass", within.slice(0, 40));
  }
});

Deno.test("a call that names thousands of files is judged and saved", async () => {
  using box = await Sandbox.withCommit();
  await box.sh(
    "mkdir gen; for n in $(seq 3000); do echo $n > gen/$n; done; echo DB_PASSWORD=hunter2x9 > gen/z.env",
  );
  const verdictOn = async (stdin: string) => (await box.magus(["shell"], { stdin })).stdout;
  const absent = numbered(3000, (index) => ` gen/absent${index}`);
  assert.match(await verdictOn(`rm${absent} gen/Z.env gen/z.env`), /^deny \[delete-work\].*z\.env/);
  assert.match(await verdictOn("git add gen/*"), /^deny \[secret-commit\].*z\.env/);
  assert.doesNotMatch(await verdictOn("git stash -u -- gen/*"), /^deny/);
  await box.sh("rm -r gen; magus undo");
  assert.equal(box.read("gen/3000"), "3000\n");
});

/** A workspace whose clock moves only when it is told to, or by `stepMs` at each reading. */
function withClock(box: Sandbox, stepMs = 0) {
  const clock = { now: 0 };
  const workspace = new Workspace(box.repo, { env: box.env, clock: () => clock.now += stepMs });
  return { clock, workspace };
}

Deno.test("a call that passes the deadline is refused", async () => {
  using box = await Sandbox.withCommit();
  assert.equal((await box.judge("rm README.md", withClock(box, 1).workspace)).decision, "pass");
  await assert.rejects(box.judge("rm README.md", withClock(box, 8001).workspace), /limit of 8 s/);
});

Deno.test("walking the disk and waiting for git end at the deadline", async () => {
  using box = await Sandbox.withCommit();
  const { clock, workspace } = withClock(box);
  workspace.beginVerdict();
  clock.now = 7990;
  assert.equal(workspace.budget.gitMsLeft, 10);
  clock.now = 8001;
  assert.throws(() => workspace.disk.files(box.repo, 100), /limit of 8 s/);
  assert.throws(() => workspace.disk.glob(box.repo, "*"), /limit of 8 s/);
  assert.equal(await git(workspace, workspace.repository, ["rev-parse", "HEAD"]), undefined);
});

Deno.test("gits that run side by side spend their time once", async () => {
  using box = Sandbox.bare();
  const { clock, workspace: { budget } } = withClock(box);
  const waits = [1, 2].map(() => budget.countGitWait(() => Promise.resolve()));
  clock.now = 1000;
  await Promise.all(waits);
  assert.equal(budget.gitMsLeft, 3000);
});

Deno.test("a git that never answers is given up", async () => {
  using box = await Sandbox.withCommit();
  await box.sh("mkfifo .git/never; git config include.path never");
  const { clock, workspace } = withClock(box);
  workspace.beginVerdict();
  clock.now = 7950;
  assert.equal(await git(workspace, workspace.repository, ["status"]), undefined);
});
