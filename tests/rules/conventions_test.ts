import assert from "node:assert/strict";
import { quote } from "../../lib/shell/quote.ts";
import {
  argumentsSeen,
  assertSuggestions,
  AWKWARD_NAMES,
  ruling,
  suggestion,
} from "../support/conventions.ts";
import { Sandbox } from "../support/sandbox.ts";

const AWKWARD_PATHS = AWKWARD_NAMES.map((name) => `./${name}`);

Deno.test("symbol-search prefers the policy, then tags, then git grep past ignored trees", async () => {
  using box = await Sandbox.withCommit({ ".gitignore": "deps/\n", "internal/a.go": "HandleFoo" });
  await assertSuggestions(box, "symbol-search", { "grep -rn HandleFoo .": null });
  box.write("internal/web/deps/b.js", "HandleFoo");
  await assertSuggestions(box, "symbol-search", {
    "grep -rn HandleFoo internal/": "git grep -n --untracked HandleFoo -- internal",
    "grep -rli -A2 'class Cart' | head":
      "git grep -n --untracked -i -l --after-context=2 'class Cart'",
    "grep -rn --exclude-dir=deps HandleFoo .": null,
    "grep -rn HandleFoo internal/web/deps": null,
    "grep -rl HandleFoo . | xargs wc": null,
    "grep -rn HandleFoo /etc": null,
    "grep -rn error .": null,
    "rg HandleFoo": null,
  });
  box.write("tags", "!_TAG_FILE_FORMAT\t2\nHandleFoo\tinternal/a.go\t1\n");
  assert.match(
    await box.sh(await suggestion(box, "symbol-search", "rg HandleFoo")),
    /internal\/a\.go/,
  );
  box.write("magus.jsonc", '{"search": "gopls workspace_symbol {symbol}"}');
  await assertSuggestions(box, "symbol-search", {
    "grep -rn HandleFoo internal/": "gopls workspace_symbol HandleFoo",
  });
});

Deno.test("symbol-search's git grep finds the symbol in awkward folders", async () => {
  using box = await Sandbox.withCommit({ ".gitignore": "deps\n", "i.txt/a.go": "HandleFoo" });
  for (const path of AWKWARD_PATHS) {
    box.write(`${path}/a.go`, "HandleFoo\n");
    box.write(`${path}/deps/b.go`, "HandleFoo\n");
    const run = await suggestion(box, "symbol-search", quote(["grep", "-rl", "HandleFoo", path]));
    assert.equal(await box.sh(run.replace("-l", "-lz")), `${path.slice(2)}/a.go\0`);
  }
});

Deno.test("interactive gives the form that returns", async () => {
  using box = await Sandbox.withCommit({ "web/a.ts": "" });
  await assertSuggestions(box, "interactive", {
    "git -C web merge --continue": "GIT_EDITOR=true git -C web merge --continue",
    "git commit -e -m Fix": "git commit -m Fix",
    "git tag -a v2": "git tag -a v2 -m v2",
    "git clean -id": "git clean -n",
    "cd web && npx vitest --watch cart": "(cd web && npx vitest run cart)",
    "sudo -E apt install jq": "sudo -E apt install jq -y",
    "docker compose -f dev.yml logs -f api": "docker compose -f dev.yml logs api",
    "kubectl get pods -w": "kubectl get pods",
    "watch -n 5 kubectl get pods": "kubectl get pods",
    "npm init": "npm init -y",
    "git -c core.editor=true rebase --continue": null,
    "export GIT_EDITOR=:; git rebase -i main": null,
    "git commit -F -": null,
    "git commit --fixup HEAD": null,
    "git rebase --abort": null,
    "printf 'y\\n' | git add -p": null,
    "vim -c wq a.txt": null,
    "tail -f log | grep -m1 ready": null,
    "apt-get install -qy jq": null,
    "ssh host top": null,
  });
  await box.sh("git config core.editor true");
  await assertSuggestions(box, "interactive", { "git rebase --continue": null });
});

Deno.test("interactive keeps awkward names intact", async () => {
  using box = await Sandbox.withCommit();
  const run = await suggestion(box, "interactive", quote(["less", "-R", ...AWKWARD_PATHS]));
  assert.deepEqual((await argumentsSeen(box, "cat", run)).args, AWKWARD_PATHS);
});

Deno.test("backtick-substitution's line passes the very text that was typed", async () => {
  using box = await Sandbox.withCommit();
  const messages = [
    "Rename `parse` to `read`",
    "`cart`",
    "Use `pwd`, since it's $(echo short)",
    "Run `echo $HOME` and `date`",
    "Example:\n```sh\nmake check\n```\n",
  ];
  for (const message of messages) {
    const line = `gh pr create --body "${message}" ${quote(AWKWARD_PATHS)}`;
    assert.equal((await ruling(box, "backtick-substitution", line)).decision, "deny", message);
    const { args } = await argumentsSeen(
      box,
      "gh",
      await suggestion(box, "backtick-substitution", line),
    );
    assert.deepEqual(args.slice(3), [message.replace("$(echo short)", "short"), ...AWKWARD_PATHS]);
  }
  await assertSuggestions(box, "backtick-substitution", {
    'grep -n "```" README.md | head': 'grep -n "\\`\\`\\`" README.md | head',
  });
});

Deno.test("backticks that are meant to run are never stopped", async () => {
  using box = await Sandbox.withCommit();
  const lines = [
    'git commit -m "Backup of `date +%F`"',
    'export PATH="`pwd`/bin:$PATH"',
    'echo "Using node `node --version` here"',
    'echo "There are `ls | wc -l` files"',
    'dir="`mytool home`"',
    'echo "Version: `mytool current`"',
    "echo `mytool`",
    "git commit -m \"$(cat <<'EOF'\nRename `parse`\nEOF\n)\"",
  ];
  for (const line of lines) assert.match((await box.judge(line)).decision, /pass|advise/, line);
});

Deno.test("sed-in-place puts the other platform's form right, and leaves this one's alone", async () => {
  using box = await Sandbox.withCommit();
  const [gnu, bsd] = [["-Ei"], ["-Ei", ""]];
  const [right, wrong] = Deno.build.os === "darwin" ? [bsd, gnu] : [gnu, bsd];
  for (const path of AWKWARD_PATHS) {
    const edit = (flags: string[]) => quote(["sed", ...flags, "s/old/new/", path]);
    box.write(path, "old\n");
    await box.sh(await suggestion(box, "sed-in-place", edit(wrong)));
    assert.equal(box.read(path), "new\n");
    assert.equal((await box.judge(edit(right))).decision, "pass");
  }
});

Deno.test("busy-wait limits the loop, and keeps its names and variables", async () => {
  using box = await Sandbox.withCommit();
  box.write(`${box.top}/limit/timeout`, '#!/bin/sh\nshift\nexec "$@"\n');
  await box.sh(`chmod +x ${box.top}/limit/timeout`);
  box.env.PATH = `${box.top}/limit:${box.env.PATH}`;
  const names = quote(AWKWARD_PATHS);
  const lines = [
    `until probe ready ${names}; do sleep 1; done`,
    `state=ready; while ! probe "$state" ${names}; do sleep 1; done`,
  ];
  for (const line of lines) {
    const { args } = await argumentsSeen(box, "probe", await suggestion(box, "busy-wait", line));
    assert.deepEqual(args, ["ready", ...AWKWARD_PATHS]);
  }
  await assertSuggestions(box, "busy-wait", {
    "n=0; while [ $n -lt 5 ]; do sleep 1; n=$((n + 1)); done": null,
    "while read -r url; do curl $url; sleep 1; done < README.md": null,
    "while true; do sleep 1; done &": null,
  });
});

Deno.test("merge-side-checkout shows the conflicts in awkward files, and spares a lock file", async () => {
  using box = await Sandbox.withCommit();
  for (const branch of ["one", "two"]) {
    await box.sh(`git switch -qc ${branch} main`);
    for (const path of [...AWKWARD_PATHS, "yarn.lock"]) box.write(path, `${branch}\n`);
    await box.sh(`git add -A && git commit -qm ${branch}`);
  }
  await box.sh("! git merge one");
  const run = await suggestion(box, "merge-side-checkout", "git checkout --theirs .");
  const shown = await box.sh(run.replace("diff", "diff --name-only -z"));
  assert.deepEqual(new Set(shown.split("\0").slice(0, -1)), new Set(AWKWARD_NAMES));
  await assertSuggestions(box, "merge-side-checkout", { "git checkout --ours yarn.lock": null });
});

Deno.test("standing advice is said once in a session", async () => {
  using box = await Sandbox.withCommit({ Makefile: "test:\n\tgo test ./...\n", "AGENTS.md": "" });
  const session = ["--agent-name", "test", "--session", "one"];
  for (
    const line of [
      "go test ./...",
      "gsed -i '' s/a/b/ Makefile",
      "echo x >> AGENTS.md",
      "git add -A",
    ]
  ) {
    assert.equal((await box.verdict(line, session)).decision, "advise", line);
    assert.equal((await box.verdict(line, session)).decision, "pass", line);
  }
});
