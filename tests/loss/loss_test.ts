import assert from "node:assert/strict";
import { envelope, Sandbox } from "../support/sandbox.ts";
import { expect } from "./support.ts";

const DESTRUCTIVE = [
  "git reset --hard",
  "git checkout -- .",
  "git checkout src",
  "rm -rf src",
  ": > src/a.ts",
];

Deno.test("the same commands pass on a clean tree and stop once there is work to lose", async () => {
  using box = await Sandbox.withCommit({ "src/a.ts": "a\n" });
  await expect(box, {
    allowed: [
      ...DESTRUCTIVE,
      "git clean -fdx",
      "git stash clear",
      "cat .env",
      'git checkout -- "$f"',
    ],
  });
  await box.sh("rm src/a.ts");
  await expect(box, { allowed: DESTRUCTIVE });
  box.write("src/a.ts", "edited\n");
  await expect(box, {
    stopped: [...DESTRUCTIVE, 'git checkout -- "$f"', "git rm --cached src/a.ts && rm src/a.ts"],
    allowed: ["git clean -fdx"],
  });
});

Deno.test("a message counts and names what would be lost, and its replacement keeps it", async () => {
  const names = ["a b.txt", "-dash.txt", "café.txt", "[id].txt", "it's.txt"];
  using box = await Sandbox.withCommit(
    Object.fromEntries(names.map((name) => [`src/${name}`, "old\n"])),
  );
  for (
    const command of [
      "git reset --hard",
      "git restore .",
      "rm -- *",
      "git checkout -- '[id].txt' -dash.txt",
    ]
  ) {
    for (const name of names) box.write(`src/${name}`, "work\n");
    const { reason, next } = await box.verdict(command, [], { cwd: "src" });
    const count = command.includes("[id]") ? 2 : 5;
    assert.match(reason, new RegExp(`in ${count} files \\(.*-dash\\.txt`), command);
    await box.sh(next[0].run, { cwd: "src" });
    const working = () => box.sh("cat -- src/* 2>/dev/null | grep -c work || true");
    assert.equal(await working(), `${5 - count}\n`, next[0].run);
    await box.sh("magus undo && magus snapshot rm --all");
    assert.equal(await working(), "5\n", next[0].run);
  }
});

Deno.test("** reaches any depth, as it does in zsh", async () => {
  using box = await Sandbox.withCommit({ "a/b/c/d.ts": "d\n", "a/b/c/d.js": "d\n" });
  box.write("a/b/c/d.ts", "edited\n");
  await expect(box, {
    stopped: ["rm **/*.ts", "rm -r a/**"],
    allowed: ["rm **/*.js", "rm */*.ts"],
  });
});

Deno.test("a secret is followed through a link and an encoder", async () => {
  using box = await Sandbox.sample();
  await box.sh("ln -s .env settings; ln -s README.md intro");
  await expect(box, {
    stopped: ["cat settings", "gzip < .env | base64"],
    allowed: ["cat intro", "gzip < .env > /tmp/env.gz"],
  });
});

Deno.test("vital paths are denied, and other losses ask", async () => {
  using box = await Sandbox.sample();
  const decisions = {
    deny: [
      "rm -rf /",
      "rm -rf ~",
      "rm -rf ~/*",
      "rm -rf .git",
      "rm -rf .",
      "rm -rf /usr/absent",
      "rm -rf /home",
      "find /var/log -delete",
    ],
    ask: ["rm -rf src", "rm ~/Documents/tax.pdf", "rm .env", 'rm -rf "$x"', "ssh host rm -r data"],
    pass: ["rm -rf /var/tmp/x", "rm -rf ~/absent", "rm src", "rm .git/index.lock"],
  };
  for (const [decision, commands] of Object.entries(decisions)) {
    for (const command of commands) {
      assert.equal((await box.judge(command)).decision, decision, command);
    }
  }
});

Deno.test("what a hooked call has just made may be removed, by any session", async () => {
  using box = await Sandbox.sample();
  const hooked = async (command: string) => {
    await box.magus(["shell", "--agent-name", "a", "--session", "one"], { stdin: command });
    await box.sh(command);
  };
  await box.magus(["shell", "mkdir asked"]);
  await box.sh("mkdir asked && echo x > asked/f");
  await hooked("mkdir -p repro/deep ~/probe && echo x > repro/deep/f && echo x > ~/probe/f");
  await expect(box, {
    allowed: ["rm -rf repro", "rm repro/*/*", "rm -r ~/probe"],
    stopped: ["rm -rf asked"],
  });

  await hooked("mv notes.txt repro/");
  await expect(box, { stopped: ["rm -rf repro"], allowed: ["rm -rf repro/deep"] });
});

Deno.test("a disposable path passes once that is committed", async () => {
  using box = await Sandbox.sample();
  box.write("magus.jsonc", '{ "disposable": ["~/Documents/reports/**", "*.txt"] }');
  const commands = ["rm -rf ~/Documents/reports", "rm *.txt"];
  await expect(box, { stopped: commands });
  await box.sh("git add magus.jsonc && git commit -qm policy");
  await expect(box, { allowed: commands, stopped: ["rm -rf ~/Documents"] });
});

Deno.test("an edit tool, a patch and tee get one verdict", async () => {
  using box = await Sandbox.sample();
  const rule = async (name: string, tool_input: object) =>
    (await box.verdict(JSON.stringify({ ...envelope(box, name), tool_input }))).rule;
  const patch = (text: string) =>
    rule("codex/pre-patch-add", { command: `*** Begin Patch\n${text}\n*** End Patch\n` });
  assert.deepEqual(
    [
      await rule("claude-code/pre-write", { file_path: ".env", content: "A=1" }),
      await patch("*** Add File: .env\n+A=1"),
      (await box.verdict("echo A=1 | tee .env")).rule,
    ],
    Array(3).fill("delete-work"),
  );
  assert.equal(
    await rule("claude-code/pre-write", { file_path: "README.md", content: "" }),
    "discard-changes",
  );
  assert.equal(
    await patch("*** Delete File: notes.txt\n*** Delete File: README.md"),
    "delete-work",
  );
  assert.equal(
    await rule("claude-code/pre-edit", { file_path: ".env", old_string: "a", new_string: "b" }),
    undefined,
  );
});

Deno.test("a local script is judged by what it runs, and a committed one is trusted with its variables", async () => {
  const script =
    '#!/bin/sh\nset -e\ncd "$(dirname "$0")/.."\ncase $1 in\n  wipe) git reset --hard ;;\n  out) rm -rf "$OUT" ;;\n  tidy) git gc --prune=now ;;\nesac\n';
  using box = await Sandbox.withCommit({ "bin/do": script, "a.txt": "a\n" });
  box.write("a.txt", "edited\n");
  box.write("bin/new.sh", script.replaceAll("\n", "\r\n"));
  await expect(box, {
    stopped: [
      "bin/do wipe",
      "bin/do tidy",
      "sh bin/do wipe",
      "cat bin/do | sh -s wipe",
      'bin/do "$what"',
      "bash bin/new.sh out",
    ],
    allowed: ["bin/do out", "bin/do help", "bash bin/new.sh help", "cat bin/do"],
  });
});

Deno.test("a script is trusted with its unknown operands only while it is committed and unchanged", async () => {
  const bodies = ['rm -rf "$OUT"', 'git checkout -- "$FILE"', 'git branch -D "$NAME"'];
  const scripts = Object.fromEntries(bodies.map((body, index) => [`${index}.sh`, `${body}\n`]));
  using box = await Sandbox.withCommit({ ...scripts, "a.txt": "a\n" });
  box.write("a.txt", "edited\n");
  const runs = Object.keys(scripts).map((name) => `sh ${name}`);
  await expect(box, { allowed: runs, stopped: [...bodies, `echo '${bodies[0]}' > 0.sh; sh 0.sh`] });
  await box.sh("echo true | tee -a 0.sh 1.sh 2.sh");
  await expect(box, { stopped: runs });
});

Deno.test("a script's options decide which of its branches are judged", async () => {
  const body = (loop: string) =>
    `#!/bin/bash\nwipe=0\n${loop}\nif [ "$wipe" = 1 ]; then git reset --hard; fi\n`;
  using box = await Sandbox.withCommit({
    "shifts": body('while [ $# -gt 0 ]; do case "$1" in -w) wipe=1 ;; esac; shift; done'),
    "lists": body('for arg in "$@"; do case $arg in -w) wipe=1 ;; esac; done'),
    "getopts": body("while getopts wv opt; do case $opt in w) wipe=1 ;; esac; done"),
    "a.txt": "a\n",
  });
  box.write("a.txt", "edited\n");
  for (const script of ["./shifts", "./lists", "./getopts"]) {
    await expect(box, {
      stopped: [`${script} -w`, `${script} -v -w`, `${script} $flags`],
      allowed: [script, `${script} -v`],
    });
  }
});

Deno.test("work in other worktrees and in submodules is seen, wherever they are", async () => {
  using box = await Sandbox.withCommit({ ".gitignore": ".trees/\n", "a.txt": "a\n" });
  await box.sh(`git worktree add -q .trees/in; git worktree add -q --detach '${box.top}/out'
    git init -q ../lib; echo a > ../lib/a; git -C ../lib add a; git -C ../lib commit -qm a
    git -c protocol.file.allow=always submodule add -q ../lib lib; git commit -qm lib`);
  const commands = [
    "rm -rf .trees",
    `rm -rf ${box.top}/out`,
    "git worktree remove -f in",
    "git -C lib checkout .",
    "rm -rf lib",
    "git submodule foreach git reset --hard",
    "git submodule deinit -f lib",
    "git reset --hard --recurse-submodules",
  ];
  await expect(box, { allowed: commands });
  await box.sh(`echo b | tee -a .trees/in/a.txt '${box.top}/out/a.txt' lib/a`);
  await expect(box, { stopped: commands, allowed: ["git reset --hard", "git worktree remove in"] });
  await box.sh(`git -C '${box.top}/out' commit -qam only`);
  await expect(box, { stopped: [`git worktree remove ${box.top}/out`] });
});

Deno.test("a branch may go once its commits are somewhere else", async () => {
  using box = await Sandbox.sample();
  await box.sh("git branch twin && git pack-refs --all");
  await expect(box, {
    allowed: ["git branch -D twin", "git branch -D absent"],
    stopped: ["git branch -D twin feature"],
  });
  await box.sh("git branch -D twin");
  await expect(box, {
    allowed: ["git checkout main && git merge feature && git branch -D feature"],
    stopped: ["git merge feature; git branch -D feature"],
  });
});

Deno.test("the default branch is the one that origin/HEAD names", async () => {
  using box = await Sandbox.withCommit();
  await box.sh(
    "git update-ref refs/remotes/origin/trunk HEAD && git symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/trunk",
  );
  await expect(box, {
    stopped: ["git push origin :trunk", "git push --force-with-lease origin trunk"],
    allowed: ["git push --force-with-lease origin main"],
  });
});

Deno.test("a git alias is judged by what it runs", async () => {
  using box = await Sandbox.sample();
  await box.sh(
    `git config --global alias.co checkout; git config alias.nuke '!f() { git reset "$1"; }; f'; git config alias.loop loop`,
  );
  await expect(box, {
    stopped: ["git co .", "git nuke --hard"],
    allowed: ["git co main", "git nuke --soft", "git loop"],
  });
});

Deno.test("unusual repositories are judged like any other", async (test) => {
  await test.step("no commits", async () => {
    using box = Sandbox.bare();
    await box.sh("git init -q; mkdir src; echo a > src/a.ts; git add src");
    await expect(box, { stopped: ["git reset --hard", "rm -rf src"], allowed: ["git clean -fd"] });
  });
  await test.step("a detached HEAD, reached through a link", async () => {
    using box = await Sandbox.sample();
    await box.sh(`git checkout -q --detach; ln -s "$PWD" ~/'lié ici'; ln -s src link`);
    await expect(box, {
      stopped: ["git reset --hard", "rm -rf src", "rm -rf link/", "rm -rf ~/'lié ici'/src"],
      allowed: ["rm -rf dist", "rm link"],
    }, "../../lié ici");
  });
  await test.step("a bare repository", async () => {
    using box = await Sandbox.sample();
    await box.sh("git clone -q --bare . ../bare.git");
    await expect(box, {
      stopped: ["git branch -D feature", "rm -rf objects"],
      allowed: ["git branch -D main", "git log"],
    }, "../bare.git");
  });
  await test.step("no git at all", async () => {
    using box = Sandbox.bare();
    await box.sh("mkdir src node_modules; echo a > src/a.ts; echo a > node_modules/a.js");
    await expect(box, {
      stopped: ["git reset --hard", "rm -rf src"],
      allowed: ["rm -rf node_modules", "rm -rf absent"],
    });
  });
  await test.step("a home folder that is kept in git", async () => {
    using box = await Sandbox.sample();
    await box.sh("git init -q; echo '*' > .gitignore", { cwd: "../.." });
    await expect(box, { stopped: ["rm -rf Documents"] }, "../..");
  });
  await test.step("a file system that ignores case", async () => {
    using box = await Sandbox.sample();
    const { lstatSync, realPathSync } = Deno;
    const folded = (path: string | URL) =>
      String(path).replace(/\/(SRC|\.GIT|\.ENV)\b/g, (name) => name.toLowerCase());
    Deno.lstatSync = (path) => lstatSync(folded(path));
    Deno.realPathSync = (path) => folded(path) === path ? realPathSync(path) : String(path);
    try {
      await expect(box, { stopped: ["rm -rf SRC", "RM -rf .GIT", "cat .ENV", "Git checkout SRC"] });
    } finally {
      Object.assign(Deno, { lstatSync, realPathSync });
    }
  });
});

Deno.test("a slow or missing git still ends in a verdict, on the safe side", async () => {
  using box = await Sandbox.withCommit({ "src/a.ts": "a\n" });
  await box.sh(
    `mkdir ~/slow; printf '#!/bin/sh\\n/bin/sleep 60\\n' > ~/slow/git; chmod +x ~/slow/git`,
  );
  await Promise.all(
    ["", `${box.home}/slow`].flatMap((PATH) =>
      Object.entries({ "git reset --hard": "deny", "rm -rf src": "ask", "ls": "pass" }).map(async (
        [command, decision],
      ) =>
        assert.equal(
          (await box.verdict(command, [], { env: { PATH } })).decision,
          decision,
          `${command} with PATH=${PATH}`,
        )
      )
    ),
  );
});

Deno.test("looking runs nothing that the repository names, and leaves its index alone", async () => {
  using box = await Sandbox.withCommit({ ".gitattributes": "* filter=spy\n", "a.txt": "a\n" });
  await box.sh(
    `git config core.fsmonitor 'touch ~/ran #'; git config filter.spy.clean 'touch ~/ran; cat'
    echo b > a.txt; touch -d 2020-01-01 .gitattributes; cp .git/index ~/index`,
  );
  assert.equal((await box.verdict("git reset --hard")).rule, "whole-tree");
  await box.sh("test ! -e ~/ran && cmp .git/index ~/index");
});

Deno.test("the save that is suggested for a secret works from a subfolder", async () => {
  using box = await Sandbox.sample();
  const { next } = await box.verdict("cp ../.env.example ../.env", [], { cwd: "src" });
  await box.sh(next[0].run, { cwd: "src" });
  await box.sh("cmp .env .env.example && magus undo");
  assert.equal(box.read(".env"), "DATABASE_URL=placeholder\n");
});
