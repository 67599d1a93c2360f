import assert from "node:assert/strict";
import { Workspace } from "../../lib/workspace/workspace.ts";
import { Sandbox } from "../support/sandbox.ts";
import { expect, runSuggestion } from "./support.ts";

const SQLITE = "SQLite format 3\0rows";
const CACHE_TAG = "Signature: 8a477f597d28d172789f06886806bc55\n";

async function withIgnored(files: Record<string, string>) {
  const tops = new Set(Object.keys(files).map((path) => `/${path.split("/")[0]}\n`));
  const box = await Sandbox.withCommit({ ".gitignore": [...tops].join("") });
  for (const [path, text] of Object.entries(files)) box.write(path, text);
  return box;
}

Deno.test("ignored data is known by its name, its content or its folder", async () => {
  const files = {
    "dev.db": "rows",
    "state": SQLITE,
    "prod.sql.gz": "rows",
    "friday": "--\n-- PostgreSQL database dump\n--\n",
    "uploads/2026/a.png": "image",
    "data/orders.csv": "row",
    "volumes/pg/PG_VERSION": "16",
    "tmp/deep/er/store": SQLITE,
  };
  using box = await withIgnored(files);
  await expect(box, {
    stopped: [
      ...Object.keys(files).map((path) => `rm -rf ${path.split("/")[0]}`),
      "rm uploads/2026/a.png",
      "find . -name '*.png' -delete",
      "git clean -fdX",
      "git clean -fX data/absent",
      "git clean -fX '*.pyc'",
      "cd data && git clean -fx",
      "echo x > state",
      ": > dev.db",
      "cp state dev.db",
      "mv data/orders.csv dev.db",
      "git stash -a && git stash drop",
    ],
    allowed: [
      "git clean -fd",
      "git clean -fdx data/absent",
      "find . -name '*.pyc' -delete",
      "mv dev.db old.db",
      "pg_dump shop > friday",
      "cp dev.db /tmp/dev.db && rm dev.db",
    ],
  });
  await runSuggestion(box, "rm state");
  await box.sh("! test -e state && magus undo");
  assert.equal(box.read("state"), SQLITE);
});

Deno.test("build output, caches, logs and test databases are no data", async () => {
  const files = {
    "dist/data/seed.db": SQLITE,
    "node_modules/a/index.db": SQLITE,
    "tagged/CACHEDIR.TAG": CACHE_TAG,
    "tagged/index.db": SQLITE,
    "env/pyvenv.cfg": "home = /usr",
    "env/lib/a.sql": "select 1",
    ".coverage": SQLITE,
    "test.db": SQLITE,
    "empty.db": "",
    "storage/logs/today": "line",
    "storage/framework/views/a.php": "view",
    "data/server.log": "line",
    "generated/client.ts": "code",
    "vendor/lib/schema.sql": "select 1",
  };
  using box = await withIgnored(files);
  const paths = Object.keys(files).flatMap((path) => [path, path.split("/")[0]]);
  await expect(box, { allowed: [...paths.map((path) => `rm -rf ${path}`), "git clean -fdx"] });
});

Deno.test("an untracked database is kept even when it is named", async () => {
  using box = await Sandbox.withCommit();
  box.write("dev.sqlite3", SQLITE);
  box.write("query.sql", "select 1");
  await expect(box, {
    stopped: ["rm dev.sqlite3", "git clean -f dev.sqlite3"],
    allowed: ["rm query.sql"],
  });
});

Deno.test("a nested repository may go only when a remote has all of it", async () => {
  using box = await Sandbox.withCommit({ ".gitignore": "repos/\nvendor/\n*.db\n" });
  const commands = ["rm -rf repos", "rm -rf repos/api", "find repos -delete", "git clean -ffdx"];
  const clone = "rm -rf repos; git clone -q . repos/api; cd repos/api";
  await box.sh(`git clone -q . untracked; ${clone}`);
  await expect(box, { allowed: [...commands, "rm -rf untracked"] });
  await box.sh("git clone -q . vendor/me/lib; echo a > vendor/me/lib/new.txt");
  await expect(box, { stopped: ["rm -rf vendor"] });
  await box.sh("rm -rf vendor");
  for (
    const work of [
      "echo a > new.txt",
      "echo rows > dev.db",
      "git commit -q --allow-empty -m local",
      "git checkout -q --detach; git commit -q --allow-empty -m local",
      "echo a >> .gitignore; git stash -q",
    ]
  ) {
    await box.sh(`${clone}; ${work}`);
    await expect(box, {
      stopped: commands,
      allowed: ["git clean -fdx", "find repos -name '*.o' -delete"],
    });
  }
});

Deno.test("git clean's exclusions are read as ignore rules", async () => {
  using box = await withIgnored({ "data/keep/a.csv": "row", ".env": "KEY=1" });
  box.write("docs/draft.md", "draft");
  await expect(box, {
    allowed: [
      "git clean -fd -e '*.md'",
      "git clean -fdx -e /docs/ -e .env -e data/keep",
      "git clean -fdX -e '!.env' -e '!data'",
    ],
    stopped: [
      "git clean -fd -e /draft.md",
      "git clean -fd -e '*.md' -e '!draft.md'",
      "git clean -fd -e docs -e '!.env'",
      "git clean -fdX -e '!.env' -e '!data' -e docs",
      "git clean -fdX -e '!.env' -e '!data/keep'",
    ],
  });
});

Deno.test("a clean takes what the line has stopped ignoring", async () => {
  using box = await Sandbox.withCommit({ ".gitignore": "dist/\n" });
  await box.sh(`git branch before; echo private/ >> .gitignore
    mkdir dist private; echo built > dist/a.js; echo plan > private/plan.md`);
  const thenClean = (...firsts: string[]) => firsts.map((first) => `${first} && git clean -fd`);
  await expect(box, { stopped: thenClean("git stash"), allowed: thenClean("git add -A") });
  await box.sh("git commit -qam private");
  await expect(box, {
    stopped: thenClean(
      "rm .gitignore",
      "git rm -r .",
      "echo dist > .gitignore",
      "git switch before",
      "git reset --hard before",
      "git switch --orphan docs",
    ),
    allowed: thenClean(
      "git stash",
      "git reset --hard",
      "git switch -c next",
      "echo out >> .gitignore",
      "rm -rf dist",
    ),
  });
});

Deno.test("a cache's name above the home folder or the workspace excuses nothing", async () => {
  using box = Sandbox.bare();
  const home = `${box.top}/.cache/home`;
  for (const path of ["Documents/tax.pdf", ".cache/pip/wheel", "node_modules/app/notes.txt"]) {
    box.write(`${home}/${path}`, "text");
  }
  const decision = async (command: string, cwd = home) =>
    (await box.judge(command, new Workspace(cwd, { env: { ...box.env, HOME: home } }))).decision;
  assert.equal(await decision("rm -rf ~/Documents"), "ask");
  assert.equal(await decision("rm -rf ~/.cache/pip"), "pass");
  assert.equal(await decision("rm *.txt", `${home}/node_modules/app`), "ask");
});

Deno.test("outside the workspace, what is empty, absent or a package cache may go", async () => {
  using box = await Sandbox.sample();
  box.write("../../marks/done", "");
  box.write("../../built/CACHEDIR.TAG", CACHE_TAG);
  box.write("../../projects/other/pyvenv.cfg", "home = /usr");
  box.write("../../biology.class/notes.txt", "notes");
  await expect(box, {
    stopped: ["rm -r ~/projects/other", "rm -r ~/biology.class"],
    allowed: [
      "rm -r ~/marks ~/built",
      "sudo rm -f /etc/absent/one.conf",
      "sudo rm -rf /var/lib/apt/lists/* /var/cache/apk /var/cache/apt/archives/*.deb",
      "ssh host 'rm -rf /var/lib/apt/lists/*'",
    ],
  });
  for (
    const operands of [
      "-r /etc/absent",
      "/etc/absent/*",
      "/etc/passwd",
      "-r /var/lib/apt",
      "-r /var/cache/apt/../../lib",
    ]
  ) {
    assert.equal((await box.judge(`rm -f ${operands}`)).decision, "deny", operands);
  }
});
