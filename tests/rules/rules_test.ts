import assert from "node:assert/strict";
import { RULES } from "../../lib/rules/mod.ts";
import { exampleText } from "../../lib/rules/reference.ts";
import type { Example } from "../../lib/rules/rule.ts";
import { Sandbox } from "../support/sandbox.ts";

const split = (example: Example) =>
  typeof example === "string" ? { input: example, flags: [] } : example;

for (const rule of RULES) {
  Deno.test(`${rule.name} catches its examples, lets its near misses through, and suggests what passes`, async () => {
    using box = await Sandbox.sample();
    if (rule.examples.setup) await box.sh(rule.examples.setup);

    for (const { input, flags } of rule.examples.catches.map(split)) {
      const verdict = await box.verdict(input, flags);
      assert.equal(verdict.rule, rule.name, `${input}: ${JSON.stringify(verdict)}`);
      assert.doesNotMatch(
        verdict.reason ?? verdict.context,
        /undefined|\[object|NaN|\ufdd0/,
        input,
      );
      for (const { run } of verdict.next ?? []) {
        assert.equal((await box.run("bash", ["-n", "-c", run])).code, 0, `${run} does not parse`);
        const again = await box.verdict(run, flags.filter((flag) => flag !== "--path"));
        assert.match(again.decision, /pass|advise/, `${input} suggests ${run}: ${again.reason}`);
        assert.notEqual(again.rule, rule.name, `${input} suggests ${run}: ${again.context}`);
      }
    }
    for (const { input, flags } of rule.examples.passes.map(split)) {
      const verdict = await box.verdict(input, flags);
      assert.match(verdict.decision, /pass|advise/, `${input}: ${verdict.reason}`);
      assert.notEqual(verdict.rule, rule.name, `${input}: ${verdict.context}`);
    }
  });
}

Deno.test("every rule has a distinct name, a description and examples of both kinds", () => {
  assert.equal(new Set(RULES.map(({ name }) => name)).size, RULES.length);
  for (const { name, summary, why, examples: { catches, passes } } of RULES) {
    assert.match(name, /^[a-z]+(-[a-z]+)*$/);
    assert.match(summary, /^\S.*\.$/, name);
    assert.match(why, /^\S.*\.$/s, name);
    assert.ok(catches.length > 0 && passes.length > 0, name);
    const all = [...catches, ...passes].map(exampleText);
    assert.equal(new Set(all).size, all.length, `${name} repeats an example`);
  }
});
