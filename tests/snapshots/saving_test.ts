// Snapshots as a live call meets them: what is saved, what is said, and what may pass for it.
import assert from "node:assert/strict";
import { scopeOf } from "../../lib/snapshots/scope.ts";
import { assertRuling, fleet } from "../leases/support.ts";
import { expect, runSuggestion } from "../loss/support.ts";
import { hook, HOST_NAMES, shellEvent } from "../support/hooks.ts";
import { Resident } from "../support/resident.ts";
import { Sandbox } from "../support/sandbox.ts";
import { tick } from "./agent.ts";
import { Session, unreadable } from "./session.ts";

/** Runs `step` as if that much time had passed. */
async function later<T>(ms: number, step: () => Promise<T>) {
  const { now } = Date;
  Date.now = () => now() + ms;
  return await step().finally(() => Date.now = now);
}

const withCaps = (snapshots: object) =>
  Sandbox.withCommit({
    "magus.jsonc": JSON.stringify({ snapshots }),
    ".gitignore": "dist\n*.bin\n",
    "committed.txt": "c".repeat(5000),
  });

Deno.test("a link that mv or install replaces is saved, and what it leads to is not at risk", async () => {
  using box = await Sandbox.sample();
  const agent = new Session(box);
  for (const command of ["mv one link", "install one link", "mv one folder/link"]) {
    const link = command.split(" ").at(-1)!;
    await box.sh("mkdir -p folder; echo 1 > one");
    await agent.run(`ln -sf "$PWD/.env" ${link}`);
    await box.sh("git add -A; git commit --allow-empty -qm Link");
    await agent.run(command);
    await box.sh("magus undo --force");
    assert.equal(Deno.readLinkSync(`${box.repo}/${link}`), `${box.repo}/.env`, command);
  }
});

Deno.test("files beyond the workspace that an unreadable program is given come back", async () => {
  using box = await Sandbox.sample();
  const agent = new Session(box);
  unreadable(box, "shrink", 'echo "$2" | base64 -d | sh -s "$3" "$4"');
  await box.sh("mkdir ~/photos; echo one > ~/photos/a.jpg; echo two > ~/photos/b.jpg");
  await agent.run(`shrink ~/.ssh/id_ed25519 ${btoa('echo small > "$1"; rm "$2"')} ~/photos/*`);
  assert.match((await agent.hook("ls")).context ?? "", /deleted ~\/photos\/b\.jpg/);
  assert.equal(agent.snapshots()[0].entry(`${box.home}/.ssh/id_ed25519`), undefined);
  assert.equal(await box.sh("magus undo >/dev/null; cat ~/photos/*"), "one\ntwo\n");
});

Deno.test("a call saves nothing, its paths or the workspace, by what is known of it", async () => {
  using box = await Sandbox.sample();
  const workspace = box.workspace(".", true);
  const cases = {
    "": [
      "ls -la 2>/dev/null | head",
      "git log --oneline > /tmp/log.txt",
      "sudo env A=1 cat README.md",
      "bash -c 'grep -r TODO src'",
      "mkdir -p a/b src",
      "rm -f absent",
      "make --help",
      'sed -n 1,20p "$file"',
      "magus undo",
    ],
    "README.md": ["sed -i s/a/b/ README.md", "echo $X | tee -a README.md", "rm README.md"],
    "new.txt notes.txt": ["mv notes.txt new.txt"],
    "~/Documents": ["rm -r ~/Documents"],
    refs: ["git branch -D feature"],
    whole: [
      "frobnicate",
      "npm test",
      "python3 -c 'print(1)'",
      "./ls",
      "sed $FLAGS s/a/b/ README.md",
      "git push",
      "timeout 5 node build.js",
      'echo x > "$OUT"',
      'echo x > "src/$NAME.ts"',
      "prettier --write .",
      "docker run -v .:/w alpine rm -r /w/src",
    ],
  };
  for (const [expected, commands] of Object.entries(cases)) {
    for (const command of commands) {
      const { paths = [], whole, refs } = scopeOf((await box.judge(command, workspace)).call) ?? {};
      const parts = [...paths.map(({ path }) => workspace.shown(path)), whole && "whole"];
      assert.equal([...parts, refs && "refs"].filter(Boolean).sort().join(" "), expected, command);
    }
  }
});

Deno.test("an ask is saved, and a deny, a question or a policy's no is not", async () => {
  using box = await Sandbox.sample();
  const agent = new Session(box);
  await agent.send({ kind: "command", command: "rm notes.txt" }, "before", false);
  assert.equal((await agent.hook("git reset --hard")).decision, "deny");
  assert.deepEqual(agent.snapshots(), []);
  assert.equal((await agent.hook("rm -r src")).decision, "ask");
  assert.ok(agent.snapshots()[0]?.entry(`${box.repo}/src/app.ts`)?.content);

  using off = await withCaps({ enabled: false });
  const unsaved = new Session(off);
  await unsaved.run("echo x > mine.txt");
  assert.deepEqual(unsaved.snapshots(), []);
  await expect(off, { stopped: ["rm mine.*"], allowed: ["rm mine.txt"] });
});

Deno.test("what a call destroys unnamed is told once to the agent and once to the person", async () => {
  using box = await Sandbox.sample();
  unreadable(box, "scaffold", "rm notes.txt; : > .env");
  const agent = new Session(box);
  await agent.run("scaffold");
  assert.equal((await new Session(box, "two").hook("ls")).decision, "pass");
  const { decision, context } = await agent.hook("ls");
  assert.equal(decision, "advise");
  assert.match(context!, /`scaffold` emptied \.env, and deleted notes\.txt\..*magus undo \w{12}$/);
  assert.equal((await agent.hook("ls")).decision, "pass");
  assert.match((await agent.stop()).context!, /^The agent's call `scaffold` emptied \.env/);
  assert.equal((await agent.stop()).context, undefined);
  await box.sh(context!.match(/magus undo \w+/)![0]);
  assert.equal(box.read("notes.txt") + box.read(".env"), "untracked\nDATABASE_URL=placeholder\n");
});

Deno.test("a file that only a script names is news, though magus has read the script", async () => {
  using box = await Sandbox.sample();
  box.write("tidy.sh", "rm notes.txt\n");
  const agent = new Session(box);
  await agent.run("sh tidy.sh; rm tidy.sh");
  assert.match((await agent.hook("ls")).context!, /` deleted notes\.txt\. If/);
});

Deno.test("work that a call names, or hands to git, is no news", async () => {
  using box = await Sandbox.sample();
  const agent = new Session(box);
  for (
    const command of [
      "git stash push -qu -m all",
      "git stash pop -q",
      "git add notes.txt && git commit -qam notes && git switch -q main",
      "echo x > a.txt",
      "rm a.txt && perl -e 1",
      "ls",
    ]
  ) assert.doesNotMatch((await agent.run(command)).context ?? "", /magus undo/, command);
  assert.equal((await agent.stop()).context, undefined);
});

Deno.test("every host's hook saves and tells, and so does the resident server", async () => {
  using box = await Sandbox.withCommit();
  for (const host of HOST_NAMES) {
    box.write(`${host}.txt`, "mine\n");
    await hook(box, host, shellEvent(box, host, "frobnicate"));
    await box.sh(`rm ${host}.txt`);
    const { stdout } = await hook(box, host, shellEvent(box, host, "git reset --hard $(:;", 2));
    assert.match(stdout, new RegExp(`deleted ${host}.txt.*magus undo`), host);
    await box.sh("magus undo");
    assert.equal(box.read(`${host}.txt`), "mine\n");
  }
  await using server = new Resident(box, ["--agent-name", "claude-code"]);
  const event = shellEvent(box, "claude-code", "frobnicate", 3);
  await server.hook(event);
  await box.sh("rm codex.txt");
  const stop = { ...event, hook_event_name: "Stop", tool_name: undefined, tool_input: undefined };
  assert.match(JSON.stringify(await server.hook(stop)), /systemMessage.*deleted codex.txt/);
});

Deno.test("an agent may take back its own work by path, and nobody else's", async () => {
  using box = await Sandbox.withCommit({ "a.ts": "a\n", "b.ts": "b\n", "c.ts": "c\n" });
  unreadable(box, "generate", "mkdir gen; echo x > gen/x.ts");
  box.write("b.ts", "a person's\n");
  await tick();
  const agent = new Session(box);
  await agent.run("echo 1 >> a.ts; echo 1 >> b.ts; generate");
  await agent.run("echo 2 >> a.ts; mkdir -p feat ~/probe; echo x > feat/own; echo x > ~/probe/f");
  await expect(box, {
    allowed: ["git checkout -- a.ts", "rm -r gen feat", "rm -r ~/probe"],
    stopped: ["git checkout -- a.ts b.ts", "git clean -fd"],
  });
  // No hook event comes between the agent's call and this.
  box.write("feat/theirs", "a person's\n");
  assert.match((await agent.hook("rm -r feat")).reason!, /1 untracked file \(feat\/theirs\)/);

  await agent.run("git checkout -- a.ts");
  await box.sh("magus undo");
  assert.equal(box.read("a.ts"), "a\n1\n2\n");

  await box.sh("echo parked >> c.ts; git stash push -q c.ts");
  await agent.run("git stash pop -q");
  await expect(box, { stopped: ["git checkout -- c.ts"] });
});

Deno.test("a late write is a call's own only if it names the file and its end is known", async () => {
  for (const phase of ["after", "before"] as const) {
    using box = await Sandbox.withCommit({ named: "a\n", other: "b\n" });
    const agent = new Session(box);
    await agent.hook("slow-job > named");
    const minute = new Date(Date.now() + 60_000);
    for (const name of ["named", "other"]) {
      box.write(name, "late\n");
      Deno.utimeSync(`${box.repo}/${name}`, minute, minute);
    }
    await later(61_000, () => agent.send({ kind: "none" }, phase));
    await expect(box, { stopped: ["git checkout -- other"] });
    await expect(box, { [phase === "after" ? "allowed" : "stopped"]: ["git checkout -- named"] });
  }
});

Deno.test("what is too large to save is not deleted or replaced unasked", async () => {
  using box = await withCaps({ callSize: "2KB", fileSize: "2KB" });
  for (const name of ["big.txt", "model.bin", "dist/app.js", "run.log"]) {
    box.write(name, "x".repeat(5000));
  }
  box.write("small.txt", "small\n");
  await expect(box, {
    stopped: ["rm big.txt", "echo x > big.txt", "rm model.bin", "git clean -f big.txt"],
    allowed: [
      "rm small.txt committed.txt dist/app.js run.log",
      "echo x >> big.txt",
      "magus snapshot save big.txt && rm big.txt",
    ],
  });
  const agent = new Session(box);
  assert.match((await agent.run("echo x >> big.txt")).context!, /does not cover.*big\.txt/);
  assert.equal((await agent.run("echo y >> big.txt")).decision, "pass");
  await agent.run("seq 2000 > own.txt");
  assert.match((await agent.hook("rm own.*")).reason!, /too large to save.*own\.txt/);
  await agent.hook("frobnicate");
  assert.match((await box.magus(["doctor"])).stdout, /snapshots .*not saved lately: .*big\.txt/);
});

Deno.test("when the store fails, a delete asks and other calls hear of it once", async () => {
  using box = await Sandbox.sample();
  box.write("../../.local", "in the way\n");
  const agent = new Session(box);
  const { decision, reason } = await agent.hook("rm notes.txt");
  assert.deepEqual([decision, /could not be saved.*notes\.txt/.test(reason!)], ["ask", true]);
  assert.match((await agent.run("echo new > notes.txt")).context!, /Nothing is being saved/);
  for (const command of ["rm .env.example", "rm -r dist", "perl -e 1"]) {
    assert.equal((await agent.run(command)).decision, "pass", command);
  }
  assert.match((await box.magus(["doctor"])).stdout, /snapshots .*nothing can be saved/);
});

Deno.test("a shell profile or an SSH file may be edited, and not replaced", async () => {
  using box = await Sandbox.sample();
  await box.sh(`cd; mkdir dots; echo a > dots/zshrc; ln -s dots/zshrc .zshrc
    echo a > .bashrc; echo a > .ssh/config; echo a > .ssh/authorized_keys`);
  await expect(box, {
    stopped: [
      "echo b > ~/.zshrc",
      "cat > ~/.ssh/config <<E\nHost a\nE",
      "echo key | tee ~/.ssh/authorized_keys",
      "echo b > /tmp/rc && mv /tmp/rc ~/.bashrc",
      "magus snapshot save ~/.bashrc && echo b > ~/.bashrc",
    ],
    allowed: [
      "echo b >> ~/.zshrc",
      "sed -i /a/d ~/.bashrc",
      "grep -v a ~/.bashrc > /tmp/rc && mv /tmp/rc ~/.bashrc",
      "echo b > ~/.zprofile",
    ],
  });
});

Deno.test("the suggestion keeps all that the line would lose, and then runs all of it", async () => {
  for (
    const line of [
      "git reset -q --hard && git clean -qfd; touch done",
      "rm -r src .env notes.txt README.md || true\ntouch done # at last",
      "cd src && git checkout -q -- app.ts && git stash drop -q && touch ../done",
    ]
  ) {
    using box = await Sandbox.sample();
    const state = () => box.sh("cat src/app.ts README.md .env; git show :src/app.ts");
    await box.sh("git add src; echo more >> src/app.ts");
    const before = await state();
    await runSuggestion(box, line);
    assert.equal(box.read("done"), "");
    await box.sh("magus undo; git checkout -q -- .gitignore");
    assert.equal(await state(), before, line);
  }
});

Deno.test("a line passes only for what is certainly kept, as it is now", async () => {
  using box = await Sandbox.sample();
  await expect(box, {
    allowed: ["magus snapshot save && git clean -fdx", "magus snapshot save src && rm -r src"],
    stopped: [
      "magus snapshot save src; rm -r src",
      "magus snapshot save README.md && git reset --hard",
      "magus snapshot save --help && git reset --hard",
      "magus snapshot save ~/Documents && rm -r ~/Documents",
      "magus snapshot save && rm -rf .git",
    ],
  });
  await box.sh("magus snapshot save");
  await expect(box, { allowed: ["git reset --hard", "rm .env"] });
  await box.sh("echo since >> README.md; git add README.md; sed -i '$d' README.md");
  await expect(box, { stopped: ["git reset --hard"], allowed: ["git checkout -- README.md"] });
});

Deno.test("the store is guarded, wherever it is", async () => {
  using box = await Sandbox.sample();
  box.env.MAGUS_SNAPSHOT_DIR = `${box.top}/store`;
  await box.sh("magus snapshot save");
  for (
    const command of [
      `rm -rf ${box.top}/store`,
      `mv ${box.top}/store /tmp/old`,
      `find ${box.top}/store -type f -delete`,
      `echo > ${box.top}/store/snapshots-v1/usage`,
      'rm -rf "$MAGUS_SNAPSHOT_DIR"',
    ]
  ) assert.equal((await box.judge(command)).rulings[0]?.rule, "state-write", command);
  await expect(box, { allowed: [`ls ${box.top}/store`, `rm -rf ${box.top}/other`] });
});

Deno.test("a worker's undo is graded by what it would bring back", async () => {
  using box = await fleet();
  await new Session(box).run("rm src/api/cart.ts src/web/page.ts");
  await assertRuling(box, "lease-write", "api", "deny", ["magus undo", "magus undo --path src"]);
  await assertRuling(box, "lease-write", "api", "pass", [
    "magus undo --path src/api",
    "magus undo --dry-run",
    "magus undo 000000000000",
  ]);
});
