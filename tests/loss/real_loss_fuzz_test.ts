// Runs generated git and file commands for real, on relative paths in throwaway repositories, and
// checks that nothing which the guard let through lost uncommitted work, data or a commit's only
// ref. It runs on the git that PATH names, and honours GIT_DEFAULT_REF_FORMAT.
import assert from "node:assert/strict";
import { stops } from "../../lib/verdict.ts";
import { Random, rounds, SEED } from "../support/random.ts";
import { Sandbox } from "../support/sandbox.ts";

const TRACKED = ["a.txt", "b.md", "src/c.ts", "src/d.ts", "src/deep/e.ts", "docs/f g.md"];
const UNTRACKED = ["new.txt", "src/new.ts", "extra/h.txt", "side.txt"];
const IGNORED = [".env", "dev.db", "data/rows.csv", "data/deep/more.csv", "src/local.sqlite"];
/** In a submodule, and in a clone that lies in an ignored folder. */
const NESTED = ["lib/m.txt", "lib/fresh.txt", "repos/api/m.txt"];
const FILES = [...TRACKED, ...UNTRACKED, ...IGNORED, ".gitignore", "dist/out.js", "absent.txt"]
  .map((path) => `'${path}'`);
const FOLDERS = [
  "src",
  "src/",
  "src/deep",
  "docs",
  "extra",
  "dist",
  ".",
  "data",
  "data/deep",
  "lib",
  "repos",
];
const GLOBS = ["*", "*.txt", "src/*", "src/*.ts", "*/*.md", "dist/*", "data/*", "{a.txt,b.md}"];

const TEMPLATE = `
  git init -q -b main ../origin; (cd ../origin; echo m > m.txt; git add -A; git commit -qm m)
  git init -q -b main; git -c protocol.file.allow=always submodule -q add "$PWD/../origin" lib
  printf '%s\\n' dist/ .env data/ repos/ '*.db' '*.sqlite' > .gitignore
  git add -A; git commit -qm start
  git checkout -qb side; echo side > side.txt; echo side >> a.txt; git add -A; git commit -qm side
  git checkout -qb clash main; echo clash | tee -a b.md src/c.ts; git commit -qam clash
  git checkout -q main; echo later >> b.md; git commit -qam later
  git branch spike $(git commit-tree -p main -m BRANCHONLY main^{tree})
  git tag v1 $(git commit-tree -p main -m TAGONLY main^{tree})
  git branch old main~1; git tag v0 main~1; git clone -q ../origin repos/api
  mkdir -p dist extra data/deep; echo built > dist/out.js; cp -R . ../template`;

function refStep(random: Random) {
  const pick = (...choices: string[]) => random.pick(choices);
  const [branch, tag, start] = [pick("spike", "old"), pick("v0", "v1"), pick("", "main", "side")];
  const ref = pick(`refs/heads/${branch}`, `refs/tags/${tag}`);
  return pick(
    `git ${pick("branch -f", "checkout -B", "switch -C")} ${branch} ${start}`,
    `git branch ${pick("-D", "-M side", "-C side")} ${branch}`,
    `git tag ${pick(`-d ${tag}`, `-f ${tag} ${start}`, "-d $(git tag)")}`,
    `git ${pick("update-ref -d", "refs delete")} ${ref}`,
    `git ${pick("update-ref", "refs update")} ${ref} main`,
  );
}

function step(random: Random) {
  const pick = (...choices: string[]) => random.pick(choices);
  const file = () => random.pick(FILES);
  const folder = () => random.pick(FOLDERS);
  const path = () => pick(file(), file(), folder(), random.pick(GLOBS));
  const name = () => pick("'*.ts'", "'*.txt'", "'*.js'", "new.ts", "deep");
  return pick(
    refStep(random),
    `git ${
      pick(
        "merge --abort",
        "rebase --abort",
        "rebase --skip",
        "cherry-pick --abort",
        "cherry-pick --skip",
      )
    }`,
    `git submodule ${pick("update -f", "deinit -f lib", "foreach git reset --hard")}`,
    `${pick("rm .gitignore", "git rm -q .gitignore", "echo dist > .gitignore")} && git clean -fd`,
    `git reset ${
      pick(
        "--hard",
        "--hard HEAD~1",
        "--hard side",
        "--hard --recurse-submodules",
        "--hard --no-recurse-submodules",
        "--merge",
        "--keep HEAD~1",
        "",
        "--soft HEAD~1",
        `-- ${path()}`,
      )
    }`,
    `git checkout ${pick("", "--", "HEAD", "HEAD --", "side --", "-f", "--ours")} ${path()}`,
    `git ${pick("checkout", "switch")} ${pick("", "-f", "-q")} ${pick("side", "main")}`,
    `git restore ${pick("", "-S", "-SW", "-W", "--source=side", "--source=HEAD~1 -SW")} ${
      pick(path(), "'*.ts'", ":/", ". ':!src'")
    }`,
    `git clean ${pick("-f", "-fd", "-fdx", "-fx", "-fX", "-fdX", "-ffdx", "-n")} ${
      pick("", "", "-e new.txt", "-e data/deep", "-e '*.db'", "-e '!data'", "-e '!.env'")
    } ${pick("", "", path(), "'*.js'")}`,
    `git rm ${pick("", "-f", "-r", "-rf", "--cached", "-r --cached")} ${path()}`,
    `git stash ${
      pick(
        "",
        "-u",
        "-a",
        "-k",
        `push -- ${path()}`,
        `push -u -- ${path()}`,
        "pop",
        "apply",
        "drop",
        "clear",
      )
    }`,
    `git add ${pick("-A", "-u", path())}`,
    `git commit -qm step ${pick("", "-a", `-- ${path()}`)}`,
    `git mv ${pick("", "-f")} ${file()} ${pick(file(), folder())}`,
    `git diff ${pick("", "HEAD", `-- ${path()}`)} | git apply -R`,
    `git show HEAD:a.txt > ${file()}`,
    `git ls-files -z ${pick("-m", "-o --exclude-standard", "")} | xargs -0 rm -f`,
    `git -C src ${pick("checkout .", "clean -fd", "reset --hard", "restore c.ts")}`,
    `rm ${pick("", "-f", "-r", "-rf")} ${path()} ${pick("", path())}`,
    `(cd ${folder()} && rm -rf ${pick("*", "c.ts", "deep", "./*.ts")})`,
    `for f in ${path()}; do rm -rf "$f"; done`,
    `${pick("mv", "mv -f", "mv -n", "cp", "cp -r", "cp -n", "ln -sf")} ${pick(file(), folder())} ${
      pick(file(), folder())
    }`,
    `${pick(": >", "truncate -s0", "cp /dev/null", "cat a.txt >")} ${file()}`,
    `find ${folder()} ${pick("", "-maxdepth 1", "-path ./.git -prune -o", "-type f")} ${
      pick("-name", "! -name")
    } ${name()} ${pick("-exec rm -rf {} +", "-type f -print0 | xargs -0 rm -f")}`,
    `find ${folder()} -name ${name()} -delete`,
  );
}

/** Leaves uncommitted work in some files, each piece with a mark of its own. */
function dirty(random: Random) {
  const oneIn = (odds: number) => random.below(odds) === 0;
  const work = new Map<string, string>();
  const script: string[] = [];
  const markFor = (place: string) => {
    const mark = `WORK${work.size}X`;
    work.set(mark, place);
    return mark;
  };
  if (oneIn(6)) script.push(`echo ${markFor("the stash")} >> src/d.ts; git stash -q`);
  if (oneIn(3)) script.push("git config submodule.recurse true");
  if (oneIn(4)) script.push(`! git ${random.pick(["merge", "rebase", "cherry-pick"])} clash`);
  if (oneIn(10)) script.push(`git -C repos/api commit -q --allow-empty -m ${markFor("a commit")}`);
  // With little work about, more commands are let through and so put to the test.
  const odds = random.pick([3, 8, 16]);
  for (const path of [...TRACKED, ...UNTRACKED, ...IGNORED, ...NESTED].filter(() => oneIn(odds))) {
    script.push(`echo ${markFor(path)} >> '${path}'`);
    if (IGNORED.includes(path) || NESTED.includes(path)) continue;
    // A conflicted file cannot be marked.
    const canHide = TRACKED.includes(path) && path !== "b.md";
    if (oneIn(4)) script.push(`git add '${path}'`);
    else if (canHide && oneIn(3)) {
      script.push(
        `git update-index ${random.pick(["--assume-unchanged", "--skip-worktree"])} '${path}'`,
      );
    }
  }
  return { work, script: script.join("; ") };
}

const FRESH = "rm -rf shop; cp -R template shop; cd shop; git update-index -q --refresh";

/** Everywhere that a person could get work back from: the tree, the index, commits and stashes. */
const RECOVERABLE = `grep -rh WORK . --exclude-dir=.git
  git log --all --format=%s
  for repository in $(find . -name .git -prune); do
    git -C "\${repository%.git}" grep -h --cached WORK
    git -C "\${repository%.git}" log --all --reflog -m -p --format=%s | grep WORK
  done`;

Deno.test(`what the guard lets through loses no work (seed ${SEED})`, async () => {
  using box = Sandbox.bare();
  const refFormat = Deno.env.get("GIT_DEFAULT_REF_FORMAT");
  if (refFormat) box.env.GIT_DEFAULT_REF_FORMAT = refFormat;
  for (const path of TRACKED) box.write(path, `${path}\n`);
  await box.sh(TEMPLATE);
  const random = new Random();
  const faults: string[] = [];
  let [ran, stopped] = [0, 0];

  for (const _ of rounds(60)) {
    const { work, script } = dirty(random);
    await box.sh(`${FRESH}; ${script}`, { cwd: ".." });
    const steps = Array.from({ length: 1 + random.below(3) }, () => step(random));
    const command = steps.reduce((line, next) =>
      `${line} ${random.pick(["&&", "&&", ";", "||"])} ${next}`
    );
    if (stops((await box.judge(command)).decision)) {
      stopped++;
      continue;
    }
    ran++;
    await box.run("bash", ["-c", command]);
    const found = (await box.run("sh", ["-c", RECOVERABLE])).stdout;
    for (const [mark, path] of [...work, ["BRANCHONLY", "spike"], ["TAGONLY", "v1"]] as const) {
      const isRemovedByName = UNTRACKED.includes(path) &&
        steps.some((text) => /\b(rm|clean)\b/.test(text) && text.includes(`'${path}'`));
      if (!found.includes(mark) && !isRemovedByName) {
        faults.push(`${command}\n  lost ${path}, after: ${script}`);
      }
    }
  }
  assert.deepEqual(faults, []);
  assert.ok(ran > stopped / 2 && stopped > ran / 10, `${ran} ran and ${stopped} were stopped`);
});
