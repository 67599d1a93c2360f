// What each rule suggests for its examples is really run, in a fresh copy of the sample repository.
import assert from "node:assert/strict";
import { RULES } from "../../lib/rules/mod.ts";
import { Sandbox } from "../support/sandbox.ts";

/** A suggestion really runs these. Any other program, such as a deployer, does nothing and succeeds. */
const REAL_PROGRAMS = "sh bash git magus cat cp find grep rm sed sort tail true uniq";

/** What the sample repository lacks for a suggestion to have anything to act on. */
const PRECONDITIONS: [suggestion: RegExp, setup: string][] = [
  [
    /git push/,
    "git init -q --bare ~/origin; git remote add origin ~/origin; git push -qu origin feature",
  ],
  [/kept\/feature/, "git commit -qam wip; git switch -q main"],
  [/rebase -i/, "git commit -qam wip"],
  [/rebase --continue/, "git commit -qam wip; ! git rebase -q -x 'rm notes.txt && false' HEAD~"],
  [/git commit -m/, "git add src"],
  [/app\.log/, "echo started > app.log"],
  [/git grep/, "echo 'parse_order();' >> src/app.ts"],
];

/** These succeed only on input, or on a variable or a download, that no test has. */
const NEEDS_THE_WORLD = /^(exec <|test -n|curl |wget )/;

/** Runs a suggestion. What a `magus snapshot save` in it names must come back with `magus undo`. */
async function run(sample: Sandbox, setup: string, suggestion: string) {
  using box = new Sandbox();
  const needs = PRECONDITIONS.filter(([pattern]) => pattern.test(suggestion));
  const saved = /^magus snapshot save (.*?) &&/.exec(suggestion)?.[1];
  const script = [setup, ...needs.map(([, script]) => script), saved ? `cat ${saved}` : ""];
  await sample.sh(`cp -Rp "$HOME" '${box.home}'`);
  const before = await box.sh(script.join("\n"));
  const { code, stderr } = await box.run("bash", [
    "-c",
    `PATH='${sample.top}/bin'; command_not_found_handle() { :; }\n${suggestion}`,
  ]);
  assert.equal(code, 0, stderr);
  if (saved) assert.equal(await box.sh(`magus undo >&2 || :; cat ${saved}`), before);
}

Deno.test({
  name: "every rule's suggestions succeed when they are run",
  // Its bash is too old to stand in for a missing program.
  ignore: Deno.build.os === "darwin",
  async fn(test) {
    using sample = await Sandbox.sample();
    await sample.sh(`mkdir '${sample.top}/bin'
      for name in ${REAL_PROGRAMS}; do
        ln -s "$(bash -c "type -P $name")" '${sample.top}/bin'
      done`);
    for (const { name, examples: { setup = "", catches } } of RULES) {
      using box = new Sandbox();
      await sample.sh(`cp -Rp "$HOME" '${box.home}'`);
      if (setup) await box.sh(setup);
      const workspace = box.workspace(".", true);
      const suggestions = new Set<string>();
      for (const example of catches.filter((example) => typeof example === "string")) {
        const { rulings } = await box.judge(example, workspace);
        // A path into this copy is meant for the next.
        for (const next of rulings[0]?.next ?? []) suggestions.add(next.replaceAll(box.home, "~"));
      }
      for (const suggestion of [...suggestions].filter((each) => !NEEDS_THE_WORLD.test(each))) {
        await test.step(`${name}: ${suggestion}`, () => run(sample, setup, suggestion));
      }
    }
  },
});
