import assert from "node:assert/strict";
import { readArguments } from "../../lib/cli/arguments.ts";
import { outputFlag } from "../../lib/cli/command.ts";

// These hold for the real `@std/cli`, so in a mirror build they also hold the adapter to it.

const FLAGS = [
  outputFlag("text", "json"),
  { name: "grep", value: "text", help: "" },
  { name: "paths", value: "globs", repeats: true, help: "" },
  { name: "require", help: "" },
  { name: "no-require", help: "" },
];

function read(argv: string[]) {
  const args = readArguments(argv, { name: "try", summary: "", flags: FLAGS, run: () => 0 });
  const given = [...FLAGS.map(({ name }) => name), "help"].filter(args.has);
  return {
    ...Object.fromEntries(given.map((name) => [name, args.values(name)])),
    _: args.operands,
  };
}

Deno.test("flags and operands are read as they were typed", () => {
  const table: [string[], object][] = [
    [["a", "-o", "json", "007", "-", ""], { output: ["json"], _: ["a", "007", "-", ""] }],
    [["-ojson"], { output: ["json"] }],
    [["-o=text", "--output=json"], { output: ["json"] }],
    [["--grep", "-rf"], { grep: ["-rf"] }],
    [["--grep", "--", "--require"], { grep: ["--"], require: ["true"] }],
    [["--grep", "--grep", "--require"], { grep: ["--grep"], require: ["true"] }],
    [["--grep=a=b\nc"], { grep: ["a=b\nc"] }],
    [["--grep", "1e3"], { grep: ["1e3"] }],
    [["--grep", "", "a"], { _: ["a"] }],
    [["--grep=", "a"], { _: ["a"] }],
    [["--paths", "a", "--paths=b"], { paths: ["a", "b"] }],
    [["--require", "false"], { require: ["true"], _: ["false"] }],
    [["--require=false"], {}],
    [["--no-require", "a"], { "no-require": ["true"], _: ["a"] }],
    [["--require", "--no-require"], { require: ["true"], "no-require": ["true"] }],
    [["-h", "true"], { help: ["true"], _: ["true"] }],
    [["--", "--require=x", "-ojson", "1", "--grep"], {
      _: ["--require=x", "-ojson", "1", "--grep"],
    }],
  ];
  for (const [argv, expected] of table) {
    assert.deepEqual(read(argv), { _: [], ...expected }, argv.join(" "));
  }
});

Deno.test("a wrong flag is refused with its cause", () => {
  for (
    const [line, cause] of Object.entries({
      "--gerp=x": /Unknown flag --gerp; the nearest is --grep/,
      "--no-grep": /Unknown flag --no-grep/,
      "--constructor": /Unknown flag --constructor/,
      "--__proto__.x=1": /Unknown flag --__proto__.x/,
      "--_ x": /Unknown flag --_/,
      "--==x": /Unknown flag/,
      "-rf": /Unknown flag -rf/,
      "-hx": /Unknown flag -hx/,
      "a --grep": /--grep needs a value/,
      "-o": /--output needs a value/,
      "--paths=": /--paths needs a value/,
      "--no-require=yes": /--no-require takes no value/,
      "-o yaml -o json": /"yaml", and must be one of text, json/,
    })
  ) assert.throws(() => read(line.split(" ")), cause, line);
});
