import assert from "node:assert/strict";
import { Random, rounds } from "../support/random.ts";
import { Sandbox } from "../support/sandbox.ts";
import { Agent, tick, tree } from "./agent.ts";

const NAMES = ["a", "b", "src/c", "src/d", ".env", "data/e"];

function damage(random: Random, text: string) {
  const [name, other] = random.shuffled(NAMES);
  return random.pick([
    { script: `rm -f ${name}`, paths: [name!] },
    { script: `echo ${text} > ${name}`, paths: [name!] },
    { script: `echo ${text} >> ${name}`, paths: [name!] },
    { script: `: > ${name}`, paths: [name!] },
    { script: `chmod 700 ${name}`, paths: [name!] },
    { script: `mv ${name} ${other}`, paths: [name!, other!] },
    { script: "rm -rf src/* data/*", paths: ["src", "data"] },
    { script: "git checkout -q -- ." },
    { script: "git reset -q --hard; git clean -qfx" },
    { script: "true" },
  ]);
}

Deno.test("undoing random calls one by one gives back what each one found", async () => {
  for (const round of rounds(40)) {
    using box = await Sandbox.withCommit({
      ".gitignore": ".env\ndata\n",
      a: "a\n",
      "src/c": "c\n",
    });
    const [agent, random] = [new Agent(box), new Random(round)];
    for (const name of random.shuffled(NAMES).slice(2)) box.write(name, `mine ${name}\n`);
    const calls = [];
    for (let step = 0; step < 6; step++) {
      await tick();
      const { script, paths } = damage(random, `${step}`);
      const [before, known] = [tree(box.repo), random.pick([paths, undefined])];
      const id = await agent.run(`mkdir -p src data; (${script}) || true`, { paths: known });
      calls.push({ id, before, script: `${script}${known ? "" : " (unread)"}` });
      await tick();
      await random.pick([() => agent.read(), () => agent.stop(), () => {}])();
    }
    const story = calls.map(({ script }) => script).join("\n");
    for (const { id, before } of calls.reverse()) {
      await agent.undo({ id, force: true });
      const now = tree(box.repo);
      for (const name of NAMES.filter((name) => name in before)) {
        assert.equal(now[name], before[name], `round ${round}, ${name} before ${id}:\n${story}`);
      }
    }
  }
});
