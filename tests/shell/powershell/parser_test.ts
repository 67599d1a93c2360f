import assert from "node:assert/strict";
import { hasPowerShell, ourReading, theirReadings } from "./reference.ts";

const GRAMMAR = String.raw`
  git checkout -- . ; git log -1 --format=%h HEAD~1..HEAD 2>&1 > $null
  7z x a.zip; 1..3 | % { $_ * 1.5kb }; -not (ls); ,1; [int[]]$a = 1, 2
  echo a"b c"'d' $x\y $x.y\z "a""b"c (pwd)/x a>b -n:$false @rest
  $a = $b ? (ls) : (pwd); $c ??= date; $d?.e; $f = $g ?? (id)
  :outer for ($i = 0; $i -lt 3; $i++) { do { break outer } until (test) }
  switch -Regex ($x) { '^a' { one } { $_ -gt 1 } { two } default { three } }
  try { a } catch [IO.IOException], [Exception] { b } finally { c }; trap { d }
  function f([Parameter(Mandatory)][string[]]$a = (ls)) { begin { x } process { y } }
  class A { hidden [int]$n = 1; A() { one } static [void] M([int]$x) { two } }; enum E { X }
  [Collections.Generic.Dictionary[string, int]]::new().Add('a', (ls)); $a.Where{ ok }
  ls⏎| sort |⏎ select -First 1 && pwd || date &
  @{ a = ls; 'b c' = @(1⏎2); 3 = { pwd } }.Keys`;

const isCommand = (row: string) => row !== "" && !/^[a-z-]+:$/.test(row);

/** A file of real commands, one JSON object to a line, of which those for PowerShell are added. */
const REAL_COMMANDS = Deno.env.get("MAGUS_REAL_COMMANDS");

function scripts() {
  const table = Deno.readTextFileSync(new URL("verdicts.txt", import.meta.url)) + GRAMMAR;
  const real = REAL_COMMANDS ? Deno.readTextFileSync(REAL_COMMANDS).trim().split("\n") : [];
  return [
    ...table.split("\n").map((row) => row.trim().replaceAll("⏎", "\n")).filter(isCommand),
    ...real.map((row) => JSON.parse(row)).filter(({ shell }) => shell === "powershell")
      .map(({ command }) => command),
  ];
}

Deno.test("the parser reads every form of statement", () => {
  const rows = GRAMMAR.trim().split("\n").map((row) => row.replaceAll("⏎", "\n"));
  assert.deepEqual(rows.filter((row) => !ourReading(row).accepts), []);
});

Deno.test("the parser accepts what PowerShell does, with the same commands and arguments", {
  ignore: !hasPowerShell(),
}, async () => {
  // After `--%` PowerShell keeps the rest as one argument, which only the program splits.
  const sources = scripts().filter((source) => !source.includes("--%"));
  const theirs = await theirReadings(sources);
  sources.forEach((source, index) => {
    if (theirs[index].accepts) assert.deepEqual(ourReading(source), theirs[index], source);
    else assert.equal(ourReading(source).accepts, false, source);
  });
});
