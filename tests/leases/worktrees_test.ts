import assert from "node:assert/strict";
import { assertRuling, fleet, job, outcome } from "./support.ts";

/** `api` is bound to the worktree `one` and `web` to `two`. `spare` is nobody's. */
async function inWorktrees() {
  const box = await fleet();
  await box.sh(`printf '%s\\n' 'build/' 'logs/*' '!logs/keep' '*.local' >>.gitignore
    mkdir logs; touch logs/keep yarn.lock forced.local; git add -Af .; git commit -qm more
    for name in one two spare; do git worktree add -q ../trees/$name; done
    (cd ../trees/one; magus job exec api); cd ../trees/two; magus job exec web`);
  return box;
}

const ONE = "../trees/one";

Deno.test("a worker that is bound to a worktree changes no other checkout", async () => {
  using box = await inWorktrees();
  await box.sh(`git worktree add -q dist/inner; git init -q ../trees/two/src/api/vendor
    echo more >>src/api/cart.ts; git diff >../cart.patch`);
  for (const root of [box.repo, "../two", "../spare", `${box.repo}/dist/inner`]) {
    const verdict = await box.verdict(`${root}/src/api/cart.ts`, ["--path"], { cwd: ONE });
    assert.equal(outcome(verdict), "deny lease-write", root);
    assert.match(verdict.reason, /write src\/api\/cart.ts in the checkout .* worktree \S*\/one\./);
  }
  await assertRuling(box, "lease-write", "api", "deny", [
    "cd ../../shop && sed -i s/a/b/ src/api/cart.ts",
    "cp -r src/api/. ../spare/src/api",
    "echo x >../spare/yarn.lock",
    "mkdir ../spare/build",
    "touch ../two/src/api/vendor/a",
    "git -C ../../shop restore src/api",
    "cd ../spare && git apply ../../cart.patch",
    "git -C ../spare rm src/api/cart.ts",
  ], ONE);
  await assertRuling(box, "lease-vcs", "api", "deny", [
    "git -C ../../shop stash",
    "git -C ../../shop merge one",
    "cd ../spare && git add src/api",
    "git -C ../spare switch -c other",
    "git -C ../spare clean -fd",
    "git worktree remove ../spare",
  ], ONE);
  const harmless = [
    "cp ../spare/src/api/cart.ts src/api/old.ts",
    "git -C ../../shop log; git -C ../two diff >../notes.diff",
    "git merge main; git branch -D old",
  ];
  await assertRuling(box, "lease-write", "api", "pass", harmless, ONE);
  await assertRuling(box, "lease-vcs", "api", "pass", harmless, ONE);
  // Where the hook runs makes no difference.
  await assertRuling(box, "lease-write", "api", "deny", ["touch src/api/a.ts"]);
  await assertRuling(box, "lease-write", "api", "pass", [`touch ${ONE}/src/api/a.ts`]);
});

Deno.test("a child stays in its parent's worktree until it starts in another", async () => {
  using box = await inWorktrees();
  await job(box, "fork kid --parent api --write-paths src/api/kid");
  const write = ["touch ../trees/spare/src/api/kid"];
  await assertRuling(box, "lease-write", "kid", "deny", write);
  await job(box, "exec kid", { cwd: "../trees/spare" });
  await assertRuling(box, "lease-write", "kid", "pass", write);
});

Deno.test("a worker with no worktree keeps out of those that are bound to others", async () => {
  using box = await inWorktrees();
  await box.sh("magus job fork docs --write-paths README.md; magus job fork free");
  await assertRuling(box, "lease-write", "docs", "deny", [`echo >>${ONE}/README.md`]);
  await assertRuling(box, "lease-write", "docs", "pass", ["echo >>../trees/spare/README.md"]);
  await assertRuling(box, "lease-write", "free", "deny", ["rm -rf ../trees"]);
});

Deno.test("in its own worktree a worker may write ignored files and free lock files", async () => {
  using box = await inWorktrees();
  await box.sh(`cd ${ONE}; mkdir -p dist/a; for n in $(seq 450); do : >dist/a/$n; done`);
  await assertRuling(box, "lease-write", "api", "pass", [
    "rm -rf dist build",
    "mkdir build && echo x >build/out.js",
    "echo x >logs/today; touch ':odd.local'",
    "echo x >>yarn.lock; touch tools/Cargo.lock",
    "git clean -fdX",
  ], ONE);
  await assertRuling(box, "lease-write", "api", "deny", [
    "touch build",
    "rm -r logs",
    "echo x >forced.local",
    "rm -rf dist README.md",
    "echo x >src/web/yarn.lock",
    "echo x >src/web/a.local",
    "echo x >src/api/gen/a.local",
  ], ONE);
});

Deno.test("that freedom ends where a checkout is shared, or the lease is read-only", async () => {
  using box = await inWorktrees();
  await box.sh(`magus job fork docs --write-paths docs; magus job exec docs
    magus job fork review --read-only; cd ../trees/spare; magus job exec review`);
  for (const command of ["touch a.local", "echo x >>yarn.lock"]) {
    await assertRuling(box, "lease-write", "docs", "deny", [command]);
    assert.equal((await box.judge(command, "../trees/spare")).decision, "deny");
  }
});

Deno.test("verify counts a free lock file as inside, and no other file", async () => {
  using box = await inWorktrees();
  await box.sh("echo x | tee yarn.lock a.local README.md src/web/yarn.lock", { cwd: ONE });
  await job(box, "exit api");
  const { inside, stray } = JSON.parse(
    (await box.magus(["job", "verify", "api", "-o", "json"])).stdout,
  );
  assert.deepEqual([inside, stray], [["yarn.lock"], ["README.md", "src/web/yarn.lock"]]);
});
