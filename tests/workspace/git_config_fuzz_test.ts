import assert from "node:assert/strict";
import { gitConfig } from "../../lib/workspace/git_config.ts";
import { Sandbox } from "../support/sandbox.ts";
import { forAll, TOKENS } from "../support/damage.ts";

Deno.test("no damage to git's settings hides the sections after it", () => {
  using box = Sandbox.bare();
  const sample =
    '[alias] a = "!x \\" y" # z\n\tb\n[url "a\\"b"]\nc = d \\\n e\n[include]\npath = ~/x\n';
  const aliasAfter = (text: string) => {
    box.write("../../.gitconfig", `${text}\n\n[Alias]\r\n\tNuke = "reset --hard" ; all\r\n`);
    assert.equal(gitConfig(box.workspace(), undefined).get("alias.nuke"), "reset --hard");
  };
  forAll(500, (random) => random.mutated(sample, TOKENS), aliasAfter);
  aliasAfter(`[include]\n${"path = .gitconfig\n".repeat(1000)}`);
});
