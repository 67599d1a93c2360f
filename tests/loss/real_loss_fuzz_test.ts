// Runs generated git and file commands for real, on relative paths in throwaway repositories, and
// checks that nothing which the guard let through lost uncommitted work.
import assert from "node:assert/strict";
import { stops } from "../../lib/verdict.ts";
import { Random, rounds, SEED } from "../support/random.ts";
import { Sandbox } from "../support/sandbox.ts";

const TRACKED = ["a.txt", "b.md", "src/c.ts", "src/d.ts", "src/deep/e.ts", "docs/f g.md"];
const UNTRACKED = ["new.txt", "src/new.ts", "extra/h.txt", "side.txt"];
const FILES = [...TRACKED, ...UNTRACKED, ".env", "dist/out.js", "absent.txt"].map((path) =>
  `'${path}'`
);
const FOLDERS = ["src", "src/", "src/deep", "docs", "extra", "dist", "."];
const GLOBS = ["*", "*.txt", "src/*", "src/*.ts", "*/*.md", "dist/*", "{a.txt,b.md}"];

const TEMPLATE = `
  printf 'dist/\\n.env\\n' > .gitignore; git add -A; git commit -qm ignore
  git checkout -qb side; echo side > side.txt; echo side >> a.txt; git add -A; git commit -qm side
  git checkout -q main; echo later >> b.md; git commit -qam later
  mkdir dist extra; echo built > dist/out.js; cp -R . ../template`;

function step(random: Random) {
  const pick = (...choices: string[]) => random.pick(choices);
  const file = () => random.pick(FILES);
  const folder = () => random.pick(FOLDERS);
  const path = () => pick(file(), file(), folder(), random.pick(GLOBS));
  const name = () => pick("'*.ts'", "'*.txt'", "'*.js'", "new.ts", "deep");
  return pick(
    `git reset ${
      pick(
        "--hard",
        "--hard HEAD~1",
        "--hard side",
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
    `git clean ${pick("-f", "-fd", "-fdx", "-fX", "-fdX", "-n", "-fd -e new.txt")} ${
      pick("", "", path())
    }`,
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
  const work = new Map<string, string>();
  const script = [...TRACKED, ...UNTRACKED, ".env"].filter(() => random.below(3) === 0).map(
    (path) => {
      const mark = `WORK${work.size}X`;
      work.set(mark, path);
      return `echo ${mark} >> '${path}'${
        path !== ".env" && random.below(4) === 0 ? `; git add '${path}'` : ""
      }`;
    },
  );
  const stashed = random.below(6) === 0 ? ["echo WORKSTASHX >> src/d.ts; git stash -q"] : [];
  if (stashed.length > 0) work.set("WORKSTASHX", "the stash");
  const fresh = "rm -rf shop; cp -R template shop; cd shop";
  return { work, script: [fresh, ...stashed, ...script].join("\n") };
}

/** Everywhere that a person could get work back from: the tree, the index, commits and stashes. */
const RECOVERABLE = `grep -rh WORK . --exclude-dir=.git; git grep -h --cached WORK
  git log --all --reflog -m -p --format=`;

Deno.test(`what the guard lets through loses no uncommitted work (seed ${SEED})`, async () => {
  using box = await Sandbox.withCommit(
    Object.fromEntries(TRACKED.map((path) => [path, `${path}\n`])),
  );
  await box.sh(TEMPLATE);
  const random = new Random();
  const faults: string[] = [];
  let [ran, stopped] = [0, 0];

  for (const _ of rounds(150)) {
    const { work, script } = dirty(random);
    await box.sh(script, { cwd: ".." });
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
    for (const [mark, path] of work) {
      const isRemovedByName = UNTRACKED.includes(path) &&
        steps.some((text) => /\b(rm|clean)\b/.test(text) && text.includes(`'${path}'`));
      if (!found.includes(mark) && !isRemovedByName) {
        faults.push(`${command}\n  lost ${path}, after: ${script.split("\n").slice(1).join("; ")}`);
      }
    }
  }
  assert.deepEqual(faults, []);
  assert.ok(ran > stopped / 2 && stopped > ran / 10, `${ran} ran and ${stopped} were stopped`);
});
