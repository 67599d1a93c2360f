import assert from "node:assert/strict";
import { words } from "../../lib/base/text.ts";
import { type Declaration } from "../../lib/programs/declaration.ts";
import { allPrograms, programNamed } from "../../lib/programs/mod.ts";
import { Sandbox } from "../support/sandbox.ts";

const PROGRAMS = await allPrograms();

const subcommandsOf = ({ subcommands = [], moreSubcommands }: Declaration) => [
  ...subcommands,
  ...moreSubcommands?.get() ?? [],
];

const withSubcommands = (declaration: Declaration): Declaration[] => [
  declaration,
  ...subcommandsOf(declaration).flatMap(withSubcommands),
];

Deno.test("each program's examples get the rule that they name", async () => {
  using box = await Sandbox.sample();
  const workspace = box.workspace(".", true);
  const wrong: string[] = [];
  for (const { examples = {} } of PROGRAMS.flatMap(withSubcommands)) {
    for (const [command, expected] of Object.entries(examples)) {
      const found = (await box.judge(command, workspace)).rulings[0]?.rule ?? "pass";
      if (found !== expected) wrong.push(`${command}: ${found}, and not ${expected}`);
    }
  }
  assert.deepEqual(wrong, []);
});

Deno.test("a program is declared once, in lower case, and so is each of its subcommands", () => {
  const namesIn = (list: readonly Declaration[]) =>
    list.flatMap(({ names, aliases }) => words(`${names} ${aliases ?? ""}`));
  const lists = [
    PROGRAMS,
    ...PROGRAMS.flatMap(withSubcommands).map(subcommandsOf),
  ];
  for (const names of lists.map(namesIn)) {
    assert.deepEqual(names.filter((name, index) => names.indexOf(name) !== index), []);
  }
  for (const name of namesIn(PROGRAMS)) {
    assert.equal(name, name.toLowerCase());
    assert.ok(namesIn([programNamed(name)!]).includes(name), name);
  }
});

Deno.test("a program that can destroy data or print a credential has examples", () => {
  const untested = PROGRAMS.map(withSubcommands).filter((all) =>
    all.some((one) => one.destroys ?? one.queries ?? one.printsCredential) &&
    !all.some((one) => one.examples)
  );
  assert.deepEqual(untested.map(([{ names }]) => names), []);
});
