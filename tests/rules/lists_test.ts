import assert from "node:assert/strict";
import * as callRules from "../../lib/rules/call_rules.ts";
import { RULES } from "../../lib/rules/mod.ts";

Deno.test("every rule that can concern a call with no effect is at hand for one", () => {
  const needNoEffect = RULES.filter(({ when }) => when.actions ?? when.programs ?? when.declares);
  assert.ok(needNoEffect.length > 0);
  const missing = needNoEffect.filter((rule) => !callRules.RULES.includes(rule));
  assert.deepEqual(missing.map(({ name }) => name), []);
});
