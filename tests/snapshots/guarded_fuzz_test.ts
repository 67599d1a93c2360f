// Generated calls go through the guard and are really run, in a throwaway home. Whatever was there
// before a call that passed must still be there, or come back with `magus undo`.
import assert from "node:assert/strict";
import { undo } from "../../lib/snapshots/undo.ts";
import { stops } from "../../lib/verdict.ts";
import { Random, rounds } from "../support/random.ts";
import { Sandbox } from "../support/sandbox.ts";
import { tree } from "./agent.ts";
import { Session, unreadable } from "./session.ts";

/** `make fuzz` multiplies its rounds by 30, which is to give thousands of these. */
const SEQUENCES = Deno.env.has("FUZZ_SCALE") ? 70 : 6;
const CALLS = 6;
const INSIDE = ["a", "b", "src/c", "src/d e", ".env", "data/f", "feat/g"];
const OUTSIDE = ["../../notes/h", "../../notes/i"];

/** With `inside`, only what a program that magus cannot read is covered for. */
function command(random: Random, text: string, inside: boolean) {
  const [one, other] = random.shuffled(inside ? INSIDE : [...INSIDE, ...OUTSIDE])
    .map((name) => `'${name}'`);
  const folder = random.pick(["src", "data", "feat", ...inside ? [] : ["~/notes"]]);
  return random.pick([
    `rm -f ${one}`,
    `rm -rf ${folder}`,
    `mkdir -p ${folder} && echo ${text} > ${folder}/g`,
    `echo ${text} > ${one}`,
    `echo ${text} >> ${one}`,
    `: > ${one}`,
    `sed -i.old 's/./${text}/' ${one}; rm -f ${one}.old`,
    `cp ${one} ${other}`,
    `mv ${one} ${other}`,
    `ln -sf ${text} ${one}`,
    `chmod 700 ${one}`,
    `for f in ${folder}/*; do mv "$f" b; done`,
    `find ${folder} -type f -delete`,
    `ls | head -1 | xargs truncate -s 2`,
    `git checkout -q -- ${one}`,
    `git add ${one}`,
    `git rm -qf ${one}`,
    "git stash push -qu -m parked",
    "git reset -q --hard",
    "git clean -qfdx",
  ]);
}

function nextCall(random: Random, text: string) {
  const kind = random.below(6);
  if (kind < 2) return `opaque "${btoa(command(random, text, true))}"`;
  const first = command(random, text, false);
  if (kind === 2) return `${first}; ${command(random, `${text}b`, false)}`;
  return kind === 3 ? `magus snapshot save && ${first}` : first;
}

/** The files and links of the workspace and of one folder outside it. */
function files(box: Sandbox) {
  const { notes } = Object.fromEntries([...Deno.readDirSync(box.home)].map((it) => [it.name, it]));
  const all = { ...tree(box.repo), ...notes && tree(`${box.home}/notes`, "~/notes/") };
  return Object.entries(all).filter(([name]) => !name.endsWith("/"));
}

Deno.test("every byte from before a passed call is still there, or comes back", async () => {
  using start = await Sandbox.withCommit({
    ".gitignore": ".env\ndata\n",
    a: "a\n",
    "src/c": "c\n",
  });
  let destructiveCalls = 0;
  for (const round of rounds(SEQUENCES)) {
    using box = new Sandbox();
    await start.sh(`cp -Rp "$HOME" '${box.home}'`);
    unreadable(box, "opaque", 'echo "$1" | base64 -d | sh');
    const [agent, random] = [new Session(box), new Random(round)];
    for (const name of random.shuffled([...INSIDE, ...OUTSIDE]).slice(2)) {
      box.write(name, `mine ${name}\n`);
    }
    const passed = [];
    for (let step = 0; step < CALLS; step++) {
      const line = nextCall(random, `v${step}`);
      const verdict = await agent.hook(line);
      // A stopped agent does as it is told.
      const run = stops(verdict.decision) ? verdict.next?.[0]?.run : line;
      if (run === undefined) continue;
      if (run !== line) assert.ok(!stops((await agent.hook(run)).decision), `${round}: ${run}`);
      const [before, id] = [files(box), agent.snapshots()[0]?.id];
      await box.run("sh", ["-c", run]);
      passed.push({ run, before, id, after: new Map(files(box)) });
      await random.pick([() => agent.hook("ls"), () => agent.stop(), () => {}])();
    }

    const story = passed.map(({ run }) => run).join("\n");
    for (const { run, before, id, after } of passed.reverse()) {
      const lost = before.filter(([name, content]) => after.get(name) !== content);
      if (lost.length === 0) continue;
      destructiveCalls++;
      assert.ok(id, `round ${round}: nothing was saved before ${run}`);
      await undo(box.workspace(), { id, force: true });
      const now = new Map(files(box));
      for (const [name, content] of lost) {
        assert.equal(
          now.get(name),
          content,
          `round ${round}, ${name} before ${run}, in:\n${story}`,
        );
      }
    }
  }
  assert.ok(destructiveCalls > 0);
});
