import assert from "node:assert/strict";
import { MAX_FILE_BYTES } from "../../lib/base/limits.ts";
import { justTasks } from "../../lib/project/task_files/just.ts";
import { makeTasks } from "../../lib/project/task_files/make.ts";
import { packageScripts } from "../../lib/project/task_files/manifests.ts";
import { miseTasks } from "../../lib/project/task_files/mise.ts";
import { allowance } from "../../lib/project/task_files/task_file.ts";
import { taskfileTasks } from "../../lib/project/task_files/taskfile.ts";
import { tasksIn } from "../../lib/project/tasks.ts";
import { Random } from "../support/random.ts";
import { Sandbox } from "../support/sandbox.ts";
import { damagedJson, forAll, isText, repeated, TOKENS } from "../support/damage.ts";

/** Each declares `test`, and includes itself where it can. */
const TASK_FILES = [
  [
    makeTasks,
    `GO ?= go
FLAGS := $(FLAGS) -race
include other.mk
define note
a: b
endef
.PHONY: test
all lint: test ; @$(GO) vet $(if $(V),-v)
test:
\t$(GO) test \\
\t  ./...
`,
  ],
  [
    justTasks,
    `go := "go"
import 'other.just'
[working-directory: 'api']
test target='./...' *rest: (lint "a")
  @{{go}} test {{target}}
`,
  ],
  [
    taskfileTasks,
    `vars:
  GO: go
includes:
  api:
    taskfile: ./api
    dir: api
tasks:
  lint: [go vet, "gofmt -l ."]
  docs:
    generates: [docs/*.md]
    cmd: |
      make docs
  test:
    cmds:
      - '{{.GO}} test ./...'
`,
  ],
  [
    miseTasks,
    `[tasks]
lint = '''
go vet'''
[tasks."test"]
depends = ["lint"] # first
dir = "{{config_root}}"
run = "go test ./..."
`,
  ],
  [packageScripts, '{\n"scripts": {"pretest": "tsc", "test": "go test ./..."}\n}'],
] as const;

for (const [reader, sample] of TASK_FILES) {
  Deno.test(`${reader.name} gives tasks made of text for any file`, () => {
    const tasksOf = (text: string) => reader("file", () => text, allowance());
    const test = tasksOf(sample).find(({ name }) => name === "test");
    assert.match(test!.commands[0], /^go test +\.\/\.\.\.$/);
    assert.deepEqual(tasksOf(sample.replaceAll("\n", "\r\n")), tasksOf(sample));
    const damaged = (random: Random) =>
      sample.startsWith("{") ? damagedJson(sample, random) : random.mutated(sample, TOKENS);
    forAll(1000, damaged, (text) => {
      for (const { name, commands, needs = [], outputs = [], dir = "" } of tasksOf(text)) {
        assert.ok([name, dir, ...commands, ...needs, ...outputs].every(isText));
      }
    });
  });
}

Deno.test("a task file that multiplies its own text stands for a bounded amount", () => {
  const many = (piece: (index: number) => string) => repeated(5000, piece);
  const long = many(() => "word ");
  for (
    const [file, text] of [
      ["Makefile", `${many((n) => `t${n} `)}: ${long}\n${many(() => "\tx\n")}`],
      ["Makefile", `a:\n${many(() => "\tx\n")}${many((n) => `t${n}: a\n`)}`],
      ["Makefile", `A = ${"x".repeat(8000)}\nt:\n${many(() => "\t$(A)\n")}`],
      ["Makefile", `${many((n) => `include ${n}/../Makefile\n`)}t:\n\t${long}`],
      ["justfile", `a := '${long}'\nt:\n  ${many(() => "{{a}}")}`],
      ["justfile", `set working-directory := '${long}'\n${many((n) => `t${n}:\n`)}`],
      [
        "Taskfile.yml",
        `vars:\n  A: x${many(() => "{{.A}}")}\ntasks:\n  t: x${many(() => "{{.A}}")}`,
      ],
      ["Taskfile.yml", `includes:\n${many((n) => `  i${n}: .\n`)}tasks:\n  t: ${long}`],
    ]
  ) {
    using box = Sandbox.bare();
    box.write(file, text);
    const { length } = JSON.stringify(tasksIn(box.workspace(), box.repo));
    assert.ok(length < 5 * MAX_FILE_BYTES, `${text.slice(0, 40)}: ${length}`);
  }
});

Deno.test("a task too long to read as shell is passed over, and a short one is found", async () => {
  using box = await Sandbox.withCommit();
  const flood = `A = ${"x;".repeat(4000)}\ntest:\n${"\t$(A)\n".repeat(5000)}\tgo test ./...\n`;
  box.write("Makefile", `check:\n\tgo test ./...\n${flood}`);
  assert.deepEqual((await box.judge("go test ./...")).rulings[0].next, ["make check"]);
});
