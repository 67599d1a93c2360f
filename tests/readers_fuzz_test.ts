import assert from "node:assert/strict";
import { InputError } from "../lib/base/errors.ts";
import { MAX_FILE_BYTES } from "../lib/base/limits.ts";
import { diffPaths, patchWrites } from "../lib/effects/patch.ts";
import { parseEnvelope, readEnvelope } from "../lib/hosts/envelope.ts";
import { parsePolicy } from "../lib/policy/parse.ts";
import { policySchema } from "../lib/policy/schema.ts";
import { TEMPLATE } from "../lib/policy/template.ts";
import { MAX_PROBLEMS } from "../lib/policy/validate.ts";
import { justTasks } from "../lib/project/task_files/just.ts";
import { makeTasks } from "../lib/project/task_files/make.ts";
import { packageScripts } from "../lib/project/task_files/manifests.ts";
import { miseTasks } from "../lib/project/task_files/mise.ts";
import { allowance } from "../lib/project/task_files/task_file.ts";
import { taskfileTasks } from "../lib/project/task_files/taskfile.ts";
import { tasksIn } from "../lib/project/tasks.ts";
import { gitConfig } from "../lib/workspace/git_config.ts";
import { Random, rounds, SEED } from "./support/random.ts";
import { PROJECT, Sandbox } from "./support/sandbox.ts";

const TOKENS = [
  ..."\"'`\\{}[]():=,;#$@%*|-. \t\n\r\0é\ufeff\u2028\ud800",
  ...["\\\n", "$(", "{{", "}}", '"""', "//", "/*", "../", "null", "__proto__", "constructor"],
];

const VALUES = [null, true, 0, 1e99, "", " ", "__proto__", "{}", "/..", [], [null], ["a"], {}];

const isText = (value: unknown) => typeof value === "string";

const repeated = (count: number, piece: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => piece(index)).join("");

/** Runs `check` on many inputs, and names the one that fails it. */
function forAll(quick: number, make: (random: Random) => string, check: (input: string) => void) {
  const random = new Random();
  for (const _ of rounds(quick)) {
    const input = make(random);
    try {
      check(input);
    } catch (cause) {
      if (cause instanceof InputError) continue;
      throw new Error(`seed ${SEED}: ${JSON.stringify(input)}`, { cause });
    }
  }
}

/** Valid JSON still, but with some values dropped or of another type. */
function retyped(json: string, random: Random) {
  const replace = (key: string, value: unknown) =>
    key && random.below(8) === 0 ? structuredClone(random.pick([...VALUES, undefined])) : value;
  return JSON.stringify(JSON.parse(json), replace);
}

function damagedJson(json: string, random: Random) {
  return random.below(2) ? retyped(json, random) : random.mutated(json, TOKENS);
}

Deno.test("any envelope is read or refused", () => {
  const folder = `${PROJECT}/tests/fixtures/envelopes`;
  const samples = [...Deno.readDirSync(folder)].flatMap(({ name: host }) =>
    [...Deno.readDirSync(`${folder}/${host}`)].map(({ name }) => `${folder}/${host}/${name}`)
  ).sort().map((path) => Deno.readTextFileSync(path));
  forAll(5000, (random) => damagedJson(random.pick(samples), random), (text) => {
    const { action, cwd, caller } = readEnvelope(parseEnvelope(text), "/repo");
    assert.ok(isText(cwd) && cwd !== "");
    assert.ok([caller.session, caller.agent, caller.callId].every((id) => isText(id ?? "")));
    if (action.kind === "command") assert.ok(isText(action.command));
    if (action.kind === "write") {
      assert.ok(action.writes.length > 0 && action.writes.every(({ path }) => path.length > 0));
    }
  });
});

Deno.test("no text around it hides a file of a patch", () => {
  const patch = "*** Add File: a\n+x\n*** Update File: b\n*** Move to: c\n--- a/d\n+++ b/d\n@@";
  const around = (random: Random) => random.mutated(patch, TOKENS);
  const make = (random: Random) =>
    [around(random), "*** Delete File: é x", "--- a/é x", around(random)]
      .join(random.pick(["\n", "\r\n"]));
  forAll(2000, make, (text) => {
    for (const paths of [patchWrites(text).map(({ path }) => path), diffPaths(text, 1)]) {
      assert.ok(paths.includes("é x") && !paths.includes(""));
    }
  });
});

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

const RULE = { name: "a", decision: "deny", reason: "No." };
const POLICY = JSON.stringify(
  {
    rules: { "stage-all": "deny", "sed-in-place": "off" },
    commands: [{ ...RULE, program: "fly", args: ["deploy"], catches: ["fly deploy"] }],
    writes: [{ ...RULE, paths: ["db/**"], except: ["db/new"] }],
    spawns: [{ ...RULE, agentType: "reviewer" }],
    generated: { "MAGUS.md": "make docs" },
    search: "readtags {symbol}",
    disposable: ["~/scratch/**"],
  },
  null,
  1,
);

const MAGUSFILE = String.raw`import "magus"; // magus\guard.builtins({"whole-tree": "off"})
magus\guard.builtins({"stdin-closed": "deny"});
fun build() > void { magus\guard.command(check); }
magus\guard.shell(.{name = "a", decision: "ask", program: "fly", args: ["\{x\}"], reason: "No.",});
`;

function assertUsable(texts: { jsonc?: string; buzz?: string }) {
  const { policy, faults, broken } = parsePolicy(texts);
  assert.ok(policySchema.safeParse(policy).success);
  assert.ok(broken.every((file) => faults.some((fault) => fault.startsWith(file))));
  for (const fault of faults) assert.match(fault, /^(magus\.jsonc|magusfile\.buzz):\d+: \S/);
}

Deno.test("any policy text gives a valid policy, and faults that name their line", () => {
  assert.deepEqual(parsePolicy({ jsonc: POLICY, buzz: MAGUSFILE }).broken, []);
  forAll(2000, (random) => damagedJson(POLICY, random), (jsonc) => assertUsable({ jsonc }));
  forAll(500, (random) => random.mutated(TEMPLATE, TOKENS), (jsonc) => assertUsable({ jsonc }));
  forAll(2000, (random) => random.mutated(MAGUSFILE, TOKENS), (buzz) => assertUsable({ buzz }));
});

Deno.test("a flood of mistakes is cut short, and the valid entries still count", () => {
  const jsonc = `{"rules": {${repeated(5000, (n) => `"r${n}": "off",\n`)} "stage-all": "deny"}}`;
  const { policy, faults } = parsePolicy({ jsonc });
  assert.deepEqual([policy.rules, faults.length], [{ "stage-all": "deny" }, MAX_PROBLEMS]);
  assertUsable({ jsonc: `{"commands": [${"{},".repeat(100_000)}]}` });
  assertUsable({ jsonc: `{"search": ${"[".repeat(3000)}${"]".repeat(3000)}}` });
});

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
