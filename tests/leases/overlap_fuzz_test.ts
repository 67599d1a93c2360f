import assert from "node:assert/strict";
import { coverageMatcher } from "../../lib/base/glob.ts";
import { contains, overlaps } from "../../lib/leases/overlap.ts";
import { Random, rounds, SEED } from "../support/random.ts";

const covers = (glob: string, path: string) => coverageMatcher([glob])(path);

/** Pairs, one to a line. */
const pairs = (text: string) => text.trim().split("\n").map((line) => line.trim().split(/ +/));

function assertPairs(holds: (a: string, b: string) => boolean, yes: string, no: string) {
  for (const [a, b] of pairs(yes)) assert.ok(holds(a, b), `${a} ${b}`);
  for (const [a, b] of pairs(no)) assert.ok(!holds(a, b), `not ${a} ${b}`);
}

Deno.test("an entry covers what it names and what is beneath it", () =>
  assertPairs(
    covers,
    `src src/a/b.ts
    . .env
    src/** src
    src/* src/.hidden/a
    **/*.md README.md
    src/*.{ts,md} src/a.md
    src/*.[ch] src/a.h
    v[0-9] v2/a
    pages/[id].tsx pages/[id].tsx
    app/[id]/(group) app/[id]/(group)/page.tsx
    app/[[...slug]]/*.ts app/[[...slug]]/a.ts
    it's/{$a,"b"} it's/$a
    app/[id]/*.tsx app/[id]/page.tsx
    app/{[id],[slug]}/*.tsx app/[slug]/page.tsx
    db/[0-9][0-9] db/42/up.sql
    db/[[:digit:]] db/4
    [Mm]akefile Makefile
    ./src//api/ src/api/a.ts
    {src/**,lib/} src
    {src/**,./lib/} lib/a
    {{name}}/*.{ts} {{name}}/a.ts
    ** .
    /etc/*.conf /etc/a.conf
    / /etc
    a\\*b a*b
    caf?/😀? café/😀😀`,
    `src src2/a.ts
    src/a src
    *.md docs/a.md
    src/*.ts src/a.tsx
    app/[id] app/i
    app/[[...slug]] app/s]
    src/* src
    * .
    /src src
    a\\*b axb
    v[!0-9] v2`,
  ));

Deno.test("globs overlap when one path could be under both", () =>
  assertPairs(
    (a, b) => (assert.equal(overlaps(a, b), overlaps(b, a)), overlaps(a, b)),
    `src src/api/a.ts
    . docs
    src/*.ts src/a*
    src/a*.ts src/*b.ts
    **/*.md docs
    **/test src/**/*.ts
    src/*/x src/a/*
    src/{a,b} src/{b,c}
    src/[ab].ts src/[bc].ts
    lib/chart.js lib/chart.js/src
    lib/*.js lib/chart.js/src
    app/[id] app/*/page.tsx
    .github **/*.yml`,
    `src src2
    src/*.ts src/*.md
    src/**/*.ts src/**/*.md
    **/*.md src/app.ts
    src/*.ts src/api
    src/a* src/b*
    src/{a,b} src/{c,d}
    src/[a-m]* src/[n-z]*
    app/[id] app/[uid]
    app/(a) app/(b)`,
  ));

Deno.test("containment is granted only when it is certain", () =>
  assertPairs(
    (outer, inner) => contains(outer.split("+"), inner),
    `src src/**/*.ts
    src/** src
    src/**/*.ts src/api/*.test.ts
    src/* src/a?c/d
    a+b {a,b}/c
    app/[id] app/[id]/page.tsx
    . **`,
    `src/api src
    src/*.ts src/*
    src/*.ts src/**/*.ts
    src/a? src/a*
    a {a,b}
    src .`,
  ));

Deno.test("overlap and containment agree with matching", () => {
  const random = new Random();
  const some = (names: string[]) =>
    Array.from({ length: 1 + random.below(3) }, () => random.pick(names)).join("/");
  const glob = () => some(["a", "b", "ab", "*", "**", "a*", "*b", "?", "{a,ba}", "a[ab]", "*.x"]);
  const folders = ["", "a/", "b/", "ab/", "a/b/", "ba/a/", "ab/ab/"];
  const paths = folders.flatMap((folder) =>
    ["a", "b", "ab", "ba", "a.x"].map((name) => folder + name)
  );
  for (const _ of rounds(300)) {
    const [a, b] = [glob(), glob()];
    const note = `seed ${SEED}: ${a} ${b}`;
    const [underA, underB] = [a, b].map((glob) => paths.filter((path) => covers(glob, path)));
    assert.deepEqual(underA, paths.filter((path) => contains([a], path)), note);
    if (underA.some((path) => underB.includes(path))) assert.ok(overlaps(a, b), note);
    if (contains([a], b)) assert.ok(underB.every((path) => underA.includes(path)), note);
  }
});

Deno.test("many wildcards against a long name do not backtrack", () => {
  assert.ok(!covers(`${"*a".repeat(200)}b*`, "a".repeat(4000)));
  assert.ok(!overlaps(`${"**/a/".repeat(100)}b.x`, `${"**/a/".repeat(100)}c.x`));
});
