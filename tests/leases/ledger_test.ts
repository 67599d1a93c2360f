import assert from "node:assert/strict";
import { ownerOf } from "../../lib/leases/grade.ts";
import { isLive, owns } from "../../lib/leases/job.ts";
import { Ledger, ledgerText } from "../../lib/leases/ledger.ts";
import { Random, rounds, SEED } from "../support/random.ts";
import { Sandbox } from "../support/sandbox.ts";
import { assertRefused, fleet, job, LEDGER, outcome } from "./support.ts";

const forkAll = (box: Sandbox, count: number, path: (index: number) => string) =>
  Promise.all(Array.from(
    { length: count },
    (_, index) => box.magus(["job", "fork", `j${index}`, "--write-paths", path(index)]),
  ));

Deno.test("exactly one of 32 processes wins a path, and the others are told who did", async () => {
  using box = await Sandbox.withCommit();
  const results = await forkAll(box, 32, () => "src");
  const rows = await job(box, "ls");
  assert.equal(rows.length, 1);
  for (const [index, { code, stderr }] of results.entries()) {
    const won = rows[0].id === `j${index}`;
    assert.equal(code, won ? 0 : 2);
    if (!won) assert.ok(stderr.includes(`"${rows[0].id}"`), stderr);
  }
});

Deno.test("no row is lost among 64 concurrent forks", async () => {
  using box = await Sandbox.withCommit();
  const results = await forkAll(box, 64, (index) => `src/${index}`);
  assert.deepEqual(results.filter(({ code }) => code !== 0), []);
  assert.equal(new Set((await job(box, "ls")).map(({ id }) => id)).size, 64);
});

Deno.test("a damaged ledger is left as it is, and both grading and the verbs say so", async () => {
  using box = await fleet();
  const sound = box.read(LEDGER);
  for (
    const text of [
      "",
      "null",
      sound.slice(0, 90),
      sound.replace('["src/web"]', '"src/web"'),
      sound.replace('"schema_version":1', '"schema_version":2'),
    ]
  ) {
    box.write(LEDGER, text);
    const verdict = await box.verdict("src/web/page.ts", ["--path", "--lease", "api"]);
    assert.equal(outcome(verdict), "advise lease-write");
    assert.match(verdict.context, /could not check/);
    for (const verb of ["ls", "fork new", "exit api"]) await assertRefused(box, verb, /To recover/);
    assert.equal(box.read(LEDGER), text);
  }
  const { stderr } = await box.magus(["job", "ls"]);
  await box.sh(stderr.trim().split("\n").at(-1)!);
  await job(box, "fork api --write-paths src");
});

Deno.test("a ledger saved with a byte order mark and CRLF reads the same", async () => {
  using box = await fleet();
  const before = await job(box, "ls");
  box.write(LEDGER, `\ufeff${box.read(LEDGER).replaceAll("\n", "\r\n")}`);
  assert.deepEqual(await job(box, "ls"), before);
});

Deno.test("grading and listing go on while another process holds the lock", async () => {
  using box = await fleet();
  using lock = Deno.openSync(`${box.repo}/.git/magus/ledger.lock`, { write: true });
  lock.lockSync(true);
  const verdict = await box.verdict("src/web/page.ts", ["--path", "--lease", "api"]);
  assert.equal(outcome(verdict), "deny lease-write");
  assert.equal((await job(box, "ls")).length, 2);
});

Deno.test("a job that ended long ago is dropped at the next change, with its baseline", async () => {
  using box = await fleet();
  const { ended } = await job(box, "exit api");
  box.write(LEDGER, box.read(LEDGER).replace(`"ended":"${ended}"`, '"ended":"2020-01-01"'));
  await job(box, "exit web");
  assert.deepEqual((await job(box, "ls")).map(({ id }) => id), ["web"]);
  assert.equal([...Deno.readDirSync(`${box.repo}/.git/magus/leases/baselines`)].length, 1);
});

Deno.test("a state folder that cannot be written is named", async () => {
  using box = await Sandbox.withCommit();
  box.env.MAGUS_STATE_DIR = `${box.repo}/README.md/state`;
  await assertRefused(box, "fork api", /README.md\/state was not changed/);
  assert.equal(outcome(await box.verdict("a.ts", ["--path", "--lease", "api"])), "pass");
});

const NAMES = ["a", "ab", "a.b", "(é)", '"q"', "[id]", "a b", "$+"];

function largeLedger(random: Random) {
  const name = () => random.pick([...NAMES, ...NAMES, ...NAMES, "*.b", "a?", "{a,ab}/a"]);
  const glob = () => Array.from({ length: 2 + random.below(3) }, name).join("/");
  return Array.from({ length: 300 }, (_, index) => ({
    id: `j.${index}`,
    criteria: '"id":"j.1","write_paths":["a"]\n',
    write_paths: random.below(500) > 0 ? [glob(), glob()] : [random.pick([".", "**/a", "a"])],
    deny_paths: [glob()],
    read_only: false,
    state: random.pick(["declared", "running", "pass"] as const),
    created: "2020-01-01",
  }));
}

Deno.test("searching a large ledger finds what reading all of it would", () => {
  const random = new Random();
  for (const _ of rounds(10)) {
    const jobs = largeLedger(random);
    const text = ledgerText(jobs);
    for (const wanted of jobs.slice(0, 60)) {
      const ledger = new Ledger(text);
      const path = Array.from({ length: 1 + random.below(10) }, () => random.pick(NAMES)).join("/");
      const owner = jobs.findLast((job) => isLive(job, ledger.now) && owns(job, path));
      assert.deepEqual(ownerOf(ledger, path), owner, `seed ${SEED}: ${path}`);
      assert.deepEqual(ledger.job(wanted.id), wanted);
      assert.deepEqual([ledger.job("j.."), ledger.fault], [undefined, undefined]);
    }
  }
});

Deno.test("damage to a large ledger shows at once if it changes the length, or when it is read", () => {
  const text = ledgerText(largeLedger(new Random()));
  assert.match(new Ledger(text.slice(0, -500)).fault, /damaged/);
  const flipped = new Ledger(text.replace('{"id":"j.7",', '{"id":"j.7";'));
  assert.equal(flipped.job("j.6").id, "j.6");
  assert.equal(flipped.job("j.7"), undefined);
  assert.match(flipped.fault, /damaged/);
});
