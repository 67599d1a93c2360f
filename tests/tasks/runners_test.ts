import assert from "node:assert/strict";
import { assertCommands, commands, json, project, steps } from "./support.ts";

Deno.test("just: parameters, dependencies, expressions, imports and modules", async () => {
  using box = project({
    justfile: `set positional-arguments
import 'more.just'
mod db
out := env("OUT", "dist")
export CACHE := justfile_directory() / out + "-cache"
now := \`touch ran\`
kind := if out == "dist" {
  "plain"
} else { "other" }
alias n := nuke

all: (_say kind) (_say kind) && (_say "after")
    @echo {{ '{{.ID}}' }} {{{{x}} \\
      {{ now }}

nuke dir="src" *$rest:
    -rm -rf {{dir}} {{ rest }}

[windows]
tidy:
    del x
[unix, working-directory: 'web']
tidy:
    #!/usr/bin/env python3
    print("{{out}}")
`,
    "more.just": "_say word:\n\techo {{word}}\n",
    "db/mod.just": "reset name:\n  dropdb {{quote(name)}}\n",
  });
  await assertCommands(box, "just", {
    "": ["echo plain", "echo {{.ID}} {{x}} ?", "echo after"],
    "all out=x": ["echo other", "echo {{.ID}} {{x}} ?", "echo after"],
    nuke: ["rm -rf src"],
    "n a b c": ["rm -rf a b c"],
    "_say a _say b": ["echo a", "echo b"],
    "db reset shop": ["dropdb 'shop'"],
    "db::reset shop": ["dropdb 'shop'"],
    tidy: [`python3 <<'MAGUS_SCRIPT_END'\n#!/usr/bin/env python3\nprint("dist")\nMAGUS_SCRIPT_END`],
    absent: [],
  });
  const [nuke] = await steps(box, "just", "nuke a b", {
    folder: `${box.repo}/x`,
    env: { OUT: "o" },
  });
  assert.deepEqual(
    [nuke.folder, nuke.env, nuke.args],
    [box.repo, { CACHE: `${box.repo}/o-cache`, rest: "b" }, ["a", "b"]],
  );
  assert.equal((await steps(box, "just", "tidy"))[0].folder, `${box.repo}/web`);
  assert.equal((await steps(box, "just", "db reset x"))[0].folder, `${box.repo}/db`);
  assert.equal((await commands(box, "just", "all", { alone: true })).length, 1);
});

Deno.test("Task: anchors, calls, loops, templates and includes", async () => {
  using box = project({
    "Taskfile.yml": `version: '3'
x-shared: &shared { dir: web, env: { MODE: '{{.OUT}}' } }
vars:
  OUT: dist
  NOW: { sh: touch ran }
includes:
  db: { taskfile: ./db, dir: ./db, vars: { NAME: shop } }
tasks:
  default:
    deps: [{ task: wipe, vars: { WHAT: cache } }]
    cmds:
      - defer: echo last
      - task: db:reset
      - { for: [a, b], cmd: 'echo {{.ITEM}}' }
      - { cmd: del x, platforms: [windows] }
  wipe:
    <<: *shared
    internal: true
    aliases: [w]
    cmd: rm -rf {{.WHAT | default .OUT}} {{.CLI_ARGS}}
  gaps: rm -rf {{.NOW}}/ {{.UNSET}}/ {{if eq .OUT "dist"}}a{{else}}b{{end}} {{range .X}}y{{end}}
  drop-*: dropdb {{index .MATCH 0}} {{"{{.ID}}"}}
`,
    "db/Taskfile.yml": "tasks:\n  reset: ['dropdb {{.NAME}}', { task: ':drop-old' }]\n",
  });
  await assertCommands(box, "task", {
    "": ["rm -rf cache", "dropdb shop", "dropdb old {{.ID}}", "echo a", "echo b", "echo last"],
    "w OUT=src -- it's": ["rm -rf src 'it'\\''s'"],
    gaps: ["rm -rf ?/ ${UNSET}/ a ?"],
    "gaps OUT=x UNSET=y": ["rm -rf ?/ y/ b ?"],
  });
  const [wipe, reset] = await steps(box, "task", "");
  assert.deepEqual([wipe.folder, wipe.env], [`${box.repo}/web`, { MODE: "dist" }]);
  assert.deepEqual(
    [reset.task, reset.file, reset.folder],
    ["db:reset", `${box.repo}/db/Taskfile.yml`, `${box.repo}/db`],
  );
});

Deno.test("mise: inline tables, dependencies, arguments and scripts", async () => {
  using box = project({
    "mise.toml": `vars = { out = "dist" }
env = { DB = "{{config_root}}/dev.db" }
[tasks]
"lint:a" = "echo a"
"lint:b" = { run = ["echo b", "echo c"], hide = true }
all = { depends = ["lint:*", "db:reset now"], depends_post = "wipe", alias = "default" }
wipe = { run = "rm -rf {{vars.out}}", dir = "web" }
drop = 'dropdb {{arg(name="db")}} {{env.HOST}} {{exec(command="touch ran")}}'
`,
    "mise-tasks/db/reset.sh": '#!/bin/sh\n#MISE depends=["lint:a"]\nrm "$DB"',
  });
  const script = '#!/bin/sh\n#MISE depends=["lint:a"]\nrm "$DB"';
  await assertCommands(box, "mise", {
    "": ["echo a", "echo b", "echo c", script, "rm -rf dist"],
    "lint:b -- x": ["echo b", "echo c x"],
    "drop -- shop": ["dropdb shop ${HOST} ?"],
  });
  const [reset, wipe] = (await steps(box, "mise", "all")).slice(-2);
  assert.deepEqual(
    [reset.args, reset.env.DB, wipe.folder],
    [["now"], `${box.repo}/dev.db`, `${box.repo}/web`],
  );
});

Deno.test("package scripts: pre and post scripts, and passed arguments", async () => {
  const scripts = { prebuild: "rimraf src", build: "tsc", postbuild: "npm run x" };
  using box = project({ "package.json": json({ scripts, config: { out: "dist" } }) });
  for (const runner of ["npm", "pnpm", "yarn", "bun", "deno"] as const) {
    await assertCommands(box, runner, {
      "build -- -p $x": ["rimraf src", "tsc -p '$x'", "npm run x"],
      "": [],
      constructor: [],
    });
  }
  const [step] = await steps(box, "npm", "build", { folder: `${box.repo}/src`, alone: true });
  assert.deepEqual(
    [step.command, step.folder, step.env.npm_package_config_out],
    ["tsc", box.repo, "dist"],
  );
  box.write(".yarnrc.yml", "");
  await assertCommands(box, "yarn", { build: ["tsc"] });
});

Deno.test("a monorepo's members are picked by name, path and dependency", async () => {
  const member = (name: string, dependencies = {}) =>
    json({ name: `@shop/${name}`, dependencies, scripts: { clean: name } });
  using box = project({
    "package.json": json({ scripts: { clean: "top" } }),
    "pnpm-workspace.yaml": "packages: [apps/*, 'libs/**', '!libs/old']\n",
    "apps/web/package.json": member("web", { "@shop/ui": "*" }),
    "libs/ui/package.json": member("ui"),
    "libs/db/package.json": member("db"),
    "libs/old/package.json": member("old"),
  });
  for (
    const [filter, expected] of Object.entries({
      "": "db ui web",
      "@shop/ui": "ui",
      "web db": "db web",
      "./libs/*": "db ui",
      "@shop/* !db": "ui web",
      "web...": "ui web",
      "...^ui": "web",
    })
  ) {
    const members = filter.split(" ").filter(Boolean);
    const found = await commands(box, "pnpm", "clean", { members });
    assert.equal(found.sort().join(" "), expected, filter);
  }
  const [step] = await steps(box, "npm", "clean", { members: ["apps"] });
  assert.equal(step.folder, `${box.repo}/apps/web`);
});

Deno.test("Deno: dependencies, patterns and the monorepo's own tasks", async () => {
  using box = project({
    "deno.jsonc": `{"workspace": ["./app"], "tasks": { // all of them
      "gen:a": "a", "gen:b": {"command": "b", "dependencies": ["gen:a", "all"]},
      "all": {"dependencies": ["gen:b"]}, }}`,
    "app/deno.json": "{}",
  });
  await assertCommands(box, "deno", { all: ["a", "b"], "gen:*": ["a", "b"] });
  const [step] = await steps(box, "deno", "gen:a", { folder: `${box.repo}/app` });
  assert.equal(step.folder, box.repo);
});

Deno.test("Composer: references, callbacks and passed arguments", async () => {
  using box = project({
    "composer.json": json({
      scripts: {
        fresh: ["@putenv DB=dev", "App\\Setup::run", "@wipe --force", "ls @no_additional_args"],
        wipe: "@php artisan db:wipe",
      },
      "scripts-aliases": { fresh: ["f"] },
    }),
  });
  await assertCommands(box, "composer", {
    "f -- -v": ["?", "php artisan db:wipe --force -v", "ls"],
  });
  assert.deepEqual((await steps(box, "composer", "fresh"))[1].env, { DB: "dev" });
});
