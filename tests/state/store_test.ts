import assert from "node:assert/strict";
import { readCached, writeCache } from "../../lib/state/cache.ts";
import { holdAdvice, takeAdvice } from "../../lib/state/held_advice.ts";
import { dropOldMarkers } from "../../lib/state/markers.ts";
import * as store from "../../lib/state/store.ts";
import { Sandbox } from "../support/sandbox.ts";

const TOKEN = `ghp_${"a1B2c3D4".repeat(4)}`;
const CALLS = "magus shell --session s ls; magus shell --session s 'terraform destroy' || echo $?";
const anything = (_: unknown): _ is unknown => true;

/** A folder with no git whose state has been used, beside an old document that must not change. */
async function usedBox() {
  const box = Sandbox.bare();
  box.write("magus.jsonc", "{}");
  await box.sh(`${CALLS}; mkdir ~/docs; echo mine > ~/docs/old; touch -t 200001010000 ~/docs/old`);
  return box;
}

const eachFile = (step: string) => `for f in $(find .magus -type f); do rm $f; ${step}; done`;

for (
  const [stray, [setup, isRecorded]] of Object.entries(
    {
      "is a link": ["rm -r .magus; ln -s ~/docs .magus", false],
      "is a link to nothing": ["rm -r .magus; ln -s ~/docs/new .magus", false],
      "is named by a .git file": ["echo gitdir: ~/docs > .git", false],
      "has links for folders": [
        "for f in cache grants held said trail; do rm -rf .magus/$f; ln -s ~/docs .magus/$f; done",
        true,
      ],
      "has links for files": [eachFile("ln -s ~/docs/old $f"), true],
      "has links to nothing": [eachFile("ln -s ~/docs/new $f"), true],
      "has hard links": [eachFile("ln ~/docs/old $f"), true],
      "has pipes": [eachFile("mkfifo $f"), true],
    } as const,
  )
) {
  Deno.test(`a state folder that ${stray} harms nothing and changes no verdict`, async () => {
    using box = await usedBox();
    await box.sh(setup);
    assert.notEqual(store.stateFault(box.workspace()), undefined);
    dropOldMarkers(box.workspace());
    assert.match(await box.sh(CALLS), /^pass\n.*2\n$/s);
    assert.equal(await box.sh("ls -A ~/docs; cat ~/docs/old"), "old\nmine\n");
    assert.equal((await box.sh("magus log")).includes("terraform destroy"), isRecorded);
  });
}

Deno.test("a draft, a lock and a record are neither written nor read through a link", async () => {
  using box = await usedBox();
  box.write("../../docs/old", '{"schema_version":1}');
  await box.sh("for f in a a.tmp a.lock; do ln -s ~/docs/old .magus/$f; done; mkfifo .magus/b");
  const workspace = box.workspace();
  assert.equal(store.readRecord(workspace, "a"), undefined);
  assert.throws(() => store.readState(workspace, "b"), /a pipe/);
  await store.withStateLock(
    workspace,
    "a.lock",
    () => store.replaceStateDurably(workspace, "a", "[]"),
  );
  assert.equal(store.readState(workspace, "a"), "[]");
  assert.equal(box.read("../../docs/old"), '{"schema_version":1}');
});

Deno.test("MAGUS_STATE_DIR may name a link outside the workspace", async () => {
  using box = await usedBox();
  await box.sh(
    "export MAGUS_STATE_DIR=~/link; ln -s docs ~/link; magus shell ls; test -d ~/docs/trail",
  );
});

Deno.test("a cache or a grant that comes in a copy of the state folder does not count", async () => {
  using box = await usedBox();
  writeCache(box.workspace(), "a", "key", 1);
  assert.equal(readCached(box.workspace(), "a", "key", anything), 1);
  const { ref } = JSON.parse(
    (await box.magus(["shell", "-o", "json", "terraform destroy"])).stdout,
  );
  await box.sh(`magus allow ${ref}; mv .magus ../original; cp -Rp ../original .magus`);
  assert.equal(readCached(box.workspace(), "a", "key", anything), undefined);
  assert.equal((await box.magus(["shell", "terraform destroy"])).code, 2);
  await box.sh("rm -r .magus; mv ../original .magus; magus shell 'terraform destroy'");
});

Deno.test({
  name: "what root stores in another user's repository belongs to that user",
  ignore: Deno.uid() !== 0,
  async fn() {
    using box = await Sandbox.withCommit();
    await box.sh(`chown -R 1234:2345 .; git config --global safe.directory '*'; ${CALLS}`);
    await box.sh("test -s .git/magus/trail/current.jsonl");
    assert.equal(await box.sh("find .git/magus ! -user 1234 -o ! -group 2345"), "");
  },
});

Deno.test("looking for a fault leaves nothing behind", async () => {
  using box = Sandbox.bare();
  assert.equal(store.stateFault(box.workspace()), undefined);
  assert.equal(await box.sh("ls -A; echo x > .magus"), "");
  assert.match(store.stateFault(box.workspace())!, /\.magus is a file/);
});

Deno.test("no way of writing state stores a credential, and ids stay whole", async () => {
  using box = Sandbox.bare();
  const workspace = box.workspace();
  const session = "Zx9Qw3Er7Ty1Ui5Op2As8Df4";
  const value = {
    session,
    write_paths: ["data/token=a/**"],
    created: ["/tmp/a.zip?token=hunter2"],
    nested: [{ criteria: "PGPASSWORD=hunter2 psql", agent: TOKEN }],
  };
  const request = { caller: {}, action: { kind: "command", command: "ls" } };
  store.appendState(workspace, "a", value);
  store.writeRecord(workspace, "b", value);
  store.writeRecord(workspace, "c", value, { createNew: true });
  store.replaceStateDurably(workspace, "d", JSON.stringify(value));
  writeCache(workspace, "e", "key", value);
  writeCache(workspace, "f", TOKEN, 1);
  holdAdvice(workspace, request, "Run instead: GH_PAT=hunter2 make && cat > a <<E\nhunter2\nE");
  assert.equal((await box.run("grep", ["-rE", "hunter|ghp_", ".magus"])).code, 1);
  assert.deepEqual(store.readJson(workspace, "d"), {
    ...value,
    created: ["/tmp/a.zip?token=***"],
    nested: [{ criteria: "PGPASSWORD=*** psql", agent: "***" }],
  });
  assert.equal(readCached(workspace, "e", "key", anything), undefined);
  assert.equal(readCached(workspace, "f", TOKEN, anything), 1);
  assert.match(takeAdvice(workspace, request)!, /^Run instead: GH_PAT=\*\*\* make/);
});
