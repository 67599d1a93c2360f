import assert from "node:assert/strict";
import { whenReady } from "../../lib/base/deferred.ts";
import { MAX_FILE_BYTES } from "../../lib/base/limits.ts";
import { declaredTasks, stepsOf } from "../../lib/tasks/mod.ts";
import type { Runner } from "../../lib/tasks/request.ts";
import { damagedJson, forAll, isText, repeated, TOKENS } from "../support/damage.ts";
import type { Random } from "../support/random.ts";
import { commands, project, steps } from "./support.ts";

const RUNNERS: Record<string, Runner> = {
  Makefile: "make",
  justfile: "just",
  "Taskfile.yml": "task",
  "mise.toml": "mise",
  "package.json": "npm",
  "composer.json": "composer",
};

/** Each declares `test`, and includes itself where it can. */
const SAMPLES = {
  Makefile: `GO ?= go
FLAGS := $(FLAGS:a=b) $(foreach x,a b,$(call note,$x))
include Makefile
define note
a: b
endef
ifeq ($(GO),go)
.PHONY: test
endif
all lint: test ; @$(GO) vet $(if $(V),-v)
test:
\t$(GO) test \\
\t  ./...
`,
  justfile: `go := if os() == "x" { "a" / 'b' } else { "go" }
import 'justfile'
[working-directory: 'api']
test target='./...' *rest: (lint "a")
  @{{go}} test {{target}}
`,
  "Taskfile.yml": `vars: &vars
  GO: go
includes:
  api: { taskfile: ., dir: api, vars: *vars }
tasks:
  lint: [go vet, { for: { var: GO }, task: test }]
  docs:
    generates: [docs/*.md]
    cmd: |
      make {{if (eq .GO "go")}}docs{{else}}x{{end}}
  test:
    cmds:
      - '{{.GO | default "x"}} test ./...'
`,
  "mise.toml": `[tasks]
lint = '''
go vet {{arg(name="x")}}'''
[tasks."test"]
depends = ["absent"] # first
dir = "{{config_root}}"
run = "go test ./..."
`,
  "package.json": '{\n"scripts": {"posttest": "tsc", "test": "go test ./..."}\n}',
  "composer.json": '{\n"scripts": {"all": ["@test", "@all"], "test": "go test ./..."}\n}',
};

for (const [file, sample] of Object.entries(SAMPLES)) {
  Deno.test(`any ${file} gives tasks made of text`, async () => {
    const runner = RUNNERS[file];
    using box = project({ [file]: `\ufeff${sample.replaceAll("\n", "\r\n")}` });
    assert.match((await commands(box, runner, "test"))[0], /^go test[\s\\]+\.\/\.\.\.$/);
    const damaged = (random: Random) =>
      sample.startsWith("{") ? damagedJson(sample, random) : random.mutated(sample, TOKENS);
    forAll(150, damaged, (text) => {
      box.write(file, text);
      const workspace = box.workspace(".", true);
      for (const { name, commands, outputs } of declaredTasks(workspace, runner, box.repo)) {
        const all = stepsOf(workspace, { runner, folder: box.repo, names: [name] });
        const texts = all.flatMap((step) => [step.task, step.command, ...Object.values(step.env)]);
        assert.ok([name, ...commands, ...outputs, ...texts].every(isText));
      }
    });
  });
}

Deno.test("a task file that multiplies its own text stands for a bounded amount", async () => {
  const many = (piece: (index: number) => string) => repeated(5000, piece);
  const doubling = (piece: (index: number) => string) => repeated(50, piece);
  const long = many(() => "word ");
  const aliases = `a0: &a0 [x]\n${doubling((n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`)}`;
  for (
    const [file, text] of [
      ["Makefile", `t ${many((n) => `t${n} `)}: ${long}\n${many(() => "\tx\n")}`],
      ["Makefile", `A = ${"x".repeat(8000)}\nt:\n${many(() => "\t$(A)\n")}`],
      ["Makefile", `A := x\n${doubling(() => "A := $(A)$(A)\n")}t: ; $(A)`],
      ["Makefile", "F = $(call F)$(call F)\nt: ; $(call F)"],
      ["Makefile", "F = $(eval $(value F))\nt: ; $(F)"],
      ["Makefile", `A = ${long}\nt: ; $(subst w,$(A),$(A))`],
      ["Makefile", `t: t0\n${many((n) => `t${n}: t${n + 1}\n`)}`],
      ["Makefile", `t: ; ${many(() => "$(")}`],
      ["justfile", `a := '${long}'\nt:\n  ${many(() => "{{a}}")}`],
      ["justfile", `a0 := 'x'\n${doubling((n) => `a${n + 1} := a${n} + a${n}\n`)}t:\n  {{a50}}`],
      ["justfile", `a := ${many(() => "(")}\nt:\n  {{a}}`],
      ["justfile", "t a='x': (t a + 'a') (t a + 'b')\n  {{a}}"],
      ["Taskfile.yml", `vars:\n  A: ${long}\ntasks:\n  t: x${many(() => "{{.A}}")}`],
      [
        "Taskfile.yml",
        `${aliases}vars: {A: *a50}\ntasks:\n  t: {cmds: *a50, deps: *a50, env: *a50}`,
      ],
      [
        "Taskfile.yml",
        `a: &a [${many(() => "x,")}]\ntasks:\n${many((n) => `  t${n || ""}: *a\n`)}`,
      ],
      ["Taskfile.yml", "tasks: &a\n  t: { cmds: [*a, {task: t}], vars: *a }"],
      [
        "Taskfile.yml",
        `tasks:\n${doubling((n) => `  t${n || ""}: [task: t${n + 1}, task: t${n + 1}]\n`)}`,
      ],
      [
        "mise.toml",
        `[vars]\na0 = "x"\n${
          doubling((n) => `a${n + 1} = "{{vars.a${n}}}{{vars.a${n}}}"\n`)
        }[tasks]\nt = "x"`,
      ],
    ]
  ) {
    using box = project({ [file]: text });
    const workspace = box.workspace(".", true);
    const tasks = await whenReady(() => declaredTasks(workspace, RUNNERS[file], box.repo));
    const { length } = JSON.stringify([tasks, await steps(box, RUNNERS[file], "t")]);
    assert.ok(length < 5 * MAX_FILE_BYTES, `${text.slice(0, 40)}: ${length}`);
  }
});
