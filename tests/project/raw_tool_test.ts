import assert from "node:assert/strict";
import { quote } from "../../lib/shell/quote.ts";
import {
  argumentsSeen,
  assertSuggestions,
  AWKWARD_NAMES,
  suggestion,
} from "../support/conventions.ts";
import { Sandbox } from "../support/sandbox.ts";

const json = JSON.stringify;

async function check(files: Record<string, string>, table: Record<string, string | null>) {
  using box = await Sandbox.withCommit(files);
  await assertSuggestions(box, "raw-tool", table);
}

const TASK_FILES = {
  Makefile: [
    "GO ?= go\nPKGS := ./...\n\n# Tests\ncheck: ## all\n\t@$(GO) test \\\n\t  -race ${PKGS}\n",
    "make check",
  ],
  justfile: [
    "go := 'go'\n\n[group('ci')]\ntest pkgs='./...' *args:\n  @{{go}} test {{ pkgs }} {{args}}\n",
    "just test",
  ],
  "Taskfile.yml": [
    "version: '3'\nvars:\n  GO: go\ntasks:\n  test:\n    desc: |\n      cmds: no\n    cmds:\n    - cmd: '{{.GO}} test ./...' # all\n",
    "task test",
  ],
  "mise.toml": [
    '[tools]\ngo = "1"\n\n[tasks."test:go"] # it\'s all\nrun = [\n  "go vet ./...",\n  """\ngo test ./...\n""",\n]\n',
    "mise run test:go",
  ],
  "package.json": ['{\n"scripts": {"test": "go test ./..."}\n}\n', "npm test"],
  "deno.jsonc": [
    '// tasks\n{"tasks": {"test": {"command": "go test ./..."},}}\n',
    "deno task test",
  ],
};

for (const [file, [text, expected]] of Object.entries(TASK_FILES)) {
  Deno.test(`${file} is read, however it was saved`, async () => {
    for (const saved of [text, `\ufeff${text.replaceAll("\n", "\r\n")}`, text.trimEnd()]) {
      await check({ [file]: saved }, { "go test ./...": expected, "cargo test": null });
    }
  });

  Deno.test(`a ${file} that is cut short anywhere never fails a call`, async () => {
    using box = Sandbox.bare();
    for (let length = 0; length < text.length; length++) {
      box.write(file, text.slice(0, length));
      assert.match((await box.judge("go test ./...")).decision, /pass|advise/);
    }
  });
}

Deno.test("a task is not named when it could not do the same job", () =>
  check({
    Makefile: `test:\n\tgo test -race ./...\nrelease:\n\tcargo test\n\tcargo publish
test-db:\n\tpytest -m db\nlint:\n\truff check --fix\ntest-watch:\n\tjest --watch\n`,
  }, {
    "go test -race -count=1 -v ./...": "make test",
    "bash -c 'go test ./...'": "make test",
    "go test -run TestOne ./...": null,
    "go test -tags slow ./...": null,
    "go test ./cart/...": null,
    "go test $PACKAGE": null,
    "UPDATE=1 go test ./...": null,
    "ssh build go test ./...": null,
    "cargo test": null,
    pytest: null,
    "ruff check": null,
    "ruff check --fix .": "make lint",
    "npx jest": null,
  }));

Deno.test("includes, grouping targets and scripts are followed, and nothing is run", async () => {
  using box = await Sandbox.withCommit({
    Makefile: `-include mk/go.mk absent.mk Makefile\nNOW := $(shell touch ran)\nA = $(A) $(A) $(A)
build: bin/shop\nbin/shop:\n\tgo build -o $@ ./cmd/shop $(A)\ntest:\n\tsh tools/test.sh $(NOW)\n`,
    "mk/go.mk": "lint:\n\t$(if $(V),,@)go vet ./...\n",
    "tools/test.sh": "go test ./...\n",
  });
  await assertSuggestions(box, "raw-tool", {
    "go build ./...": "make build",
    "go vet ./...": "make lint",
    "go test ./...": "make test",
    "sh tools/test.sh": null,
  });
  assert.equal(await box.sh("git status --short"), "");
});

Deno.test("a task that is private or needs an argument is not named", () =>
  check({
    justfile:
      "test name:\n  cargo test {{name}}\n[private]\nlint:\n  cargo clippy\n_fmt:\n  cargo fmt\n",
    "Taskfile.yml": "tasks:\n  build:\n    internal: true\n    cmd: cargo build\n",
  }, { "cargo test": null, "cargo clippy": null, "cargo fmt": null, "cargo build": null }));

Deno.test("the nearest project wins, with the manager of its lock file", () =>
  check({
    "pnpm-lock.yaml": "",
    "package.json": json({ scripts: { test: "vitest run" } }),
    "web/package.json": json({ scripts: { check: "tsc --noEmit", unit: "vitest" } }),
    "web/src/a.ts": "",
    "bare/package.json": "{}",
    "Taskfile.yml": "includes:\n  api:\n    taskfile: ./api\n    dir: ./api\n",
    "api/Taskfile.yml": "tasks:\n  lint: go vet ./...\n",
    Makefile: "test:\n\tcd api && go test ./...\n",
  }, {
    "npx vitest run": "pnpm test",
    "cd web/src && npx vitest run": "(cd web && pnpm run unit)",
    "cd web && pnpm tsc --noEmit": "(cd web && pnpm run check)",
    "cd web && pnpm tsc": null,
    "cd bare && npx vitest": null,
    "pnpm --filter web exec vitest": null,
    "cd api && go vet ./...": "(cd api && task lint)",
    "cd api && go test ./...": "make test",
    "go test ./...": null,
  }));

const MONOREPO = {
  "package.json": json({ workspaces: ["packages/*"], scripts: { lint: "turbo run lint" } }),
  "packages/ui/package.json": json({
    name: "@shop/ui",
    scripts: { test: "jest", lint: "eslint .", build: "tsc" },
  }),
};

Deno.test("turbo is preferred for the tasks that it knows", () =>
  check({ ...MONOREPO, "turbo.json": json({ tasks: { test: {}, lint: {} } }) }, {
    "cd packages/ui && npx jest": "npx turbo run test --filter=@shop/ui",
    "cd packages/ui && npx tsc": "(cd packages/ui && npm run build)",
    "npx jest": "npx turbo run test",
    "npx eslint .": "npm run lint",
    "npx vitest": null,
  }));

Deno.test("nx is preferred, and at the top runs what is affected", () =>
  check({
    ...MONOREPO,
    "nx.json": json({ plugins: [{ plugin: "@nx/jest/plugin", options: { targetName: "unit" } }] }),
    "apps/cart/project.json": json({ name: "cart" }),
    "apps/cart/jest.config.ts": "",
    "apps/site/project.json": json({ name: "site" }),
    "libs/db/project.json": json({ name: "db", targets: { test: { executor: "@nx/vite:test" } } }),
  }, {
    "cd packages/ui && npx jest": "npx nx run @shop/ui:test",
    "cd apps/cart && npx jest": "npx nx run cart:unit",
    "cd apps/site && npx jest": null,
    "npx jest": "npx nx affected -t test",
    "npx vitest": "npx nx affected -t test",
  }));

Deno.test("the cache follows a change to a task file or to what it includes", async () => {
  using box = await Sandbox.withCommit({ Makefile: "-include more.mk\n" });
  const suggested = async () => (await box.verdict("go test ./...")).next?.[0].run;
  assert.equal(await suggested(), undefined);
  box.write("more.mk", "check:\n\tgo test ./...\n");
  assert.equal(await suggested(), "make check");
  assert.match(await box.sh("ls .git/magus/cache"), /tasks-/);
  box.write("more.mk", "test:\n\tgo test ./...\n");
  assert.equal(await suggested(), "make test");
  box.write("justfile", "test:\n  go test ./...\n");
  assert.equal(await suggested(), "just test");
});

Deno.test("a project's awkward folder name reaches the runner intact", async () => {
  using box = await Sandbox.withCommit();
  for (const name of AWKWARD_NAMES) {
    box.write(`${name}/package.json`, json({ scripts: { "lint all": "eslint ." } }));
    const run = await suggestion(box, "raw-tool", `${quote(["cd", `./${name}`])} && npx eslint .`);
    assert.deepEqual(await argumentsSeen(box, "npm", run), {
      folder: `${box.repo}/${name}`,
      args: ["run", "lint all"],
    });
  }
});

Deno.test("a task that does much more than was asked, or something else, is not named", async () => {
  using box = await Sandbox.withCommit();
  const tenBuilds = Array.from({ length: 10 }, (_, n) => `\tgo build -o bin/${n} ./cmd/${n}\n`);
  const table: [string, string, string | null][] = [
    ["go build ./...", "build:\n\tGOOS=plan9 go build\n", null],
    ["go build ./...", "build:\n\tfor os in $(ALL); do GOOS=$$os go build; done\n", null],
    ["go build ./...", "export GOARCH = mips\nbuild: ; go build\n", null],
    ["go build ./...", "build: bin/aix bin/js\nbin/%: ; GOOS=$* go build\n", null],
    ["go build ./...", `build:\n${tenBuilds.join("")}`, null],
    ["go build ./...", "build: check\n\tgo build\ncheck: ; go test ./...\n", null],
    ["go build ./...", "build: fmt\n\tgo build\nfmt: ; gofmt -w .\n", null],
    ["go build ./...", "build:\n\tgo build\n\tdocker build .\n", null],
    ["cargo build", "build: ; cargo build --target wasm32-wasip1\n", null],
    ["go test ./...", "test: ; go test -bench=. ./...\n", null],
    ["go test ./...", "test: e2e\n\tgo test ./...\ne2e: ; ./browser\n", null],
    ["go test ./...", "test: e2e unit\ne2e: ; ./browser\nunit: ; go test ./...\n", "make unit"],
    ["go build ./...", "build: ; GOOS=js go build\ncompile: ; go build\n", "make compile"],
    [
      "go build ./...",
      `build: gen\n\tGOOS=${Deno.build.os} go build\ngen: ; ./gen\n`,
      "make build",
    ],
    ["go test ./...", "test: build\n\tgo test ./...\nbuild: ; go build\n", "make test"],
  ];
  for (const [command, makefile, expected] of table) {
    box.write("Makefile", makefile);
    assert.equal(await suggestion(box, "raw-tool", command) ?? null, expected, makefile);
  }
});

Deno.test("a task too long to read as shell is passed over, and a short one is found", () => {
  const flood = `A = ${"x;".repeat(4000)}\ntest:\n${"\t$(A)\n".repeat(5000)}\tgo test ./...\n`;
  return check({ Makefile: `check:\n\tgo test ./...\n${flood}` }, {
    "go test ./...": "make check",
  });
});
