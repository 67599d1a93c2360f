import assert from "node:assert/strict";
import { attempt } from "../../lib/base/errors.ts";
import { regexMatcher } from "../../lib/base/regex.ts";
import { Random, rounds, SEED } from "../support/random.ts";

const PARTS =
  "a a b B . * + ? *? ( ) (?: (a|b) (a*) | ^ $ \\b \\w \\. [ab] [^a] {2} {1,} {0,2} { ]";

Deno.test("a regular expression matches what JavaScript's engine matches", () => {
  const random = new Random();
  const some = (parts: string[]) =>
    Array.from({ length: random.below(7) }, () => random.pick(parts)).join("");
  for (const _ of rounds(5000)) {
    const [source, text, flags] = [
      some(PARTS.split(" ")),
      some([..."aabA. {"]),
      random.pick(["", "i"]),
    ];
    const matches = regexMatcher(source, flags === "i");
    const expected = attempt(() => new RegExp(source, flags).test(text));
    assert.equal(matches?.(text), expected, `seed ${SEED}: /${source}/${flags} on "${text}"`);
  }
});

Deno.test("an expression that would backtrack without end is answered", () => {
  for (
    const source of [".*.*.*.*x", "(a+)+x", `${"(a|a)".repeat(100)}x`, "a{1,99}".repeat(9) + "x"]
  ) {
    assert.equal(regexMatcher(source)("a".repeat(250)), false, source);
    assert.equal(regexMatcher(source)(`${"a".repeat(250)}x`), true, source);
  }
  assert.equal(regexMatcher("(a)\\1"), undefined);
  assert.equal(regexMatcher("a(?=b)"), undefined);
});
