import assert from "node:assert/strict";
import { quote } from "../../lib/shell/quote.ts";
import {
  argumentsSeen,
  assertSuggestions,
  AWKWARD_NAMES,
  ruling,
  suggestion,
} from "../support/conventions.ts";
import { Sandbox } from "../support/sandbox.ts";

async function check(files: Record<string, string>, table: Record<string, string | null>) {
  using box = await Sandbox.withCommit({ "package.json": "{}", ...files });
  await assertSuggestions(box, "package-manager", table);
}

Deno.test("an install is translated for each JavaScript manager", async () => {
  await check({ "pnpm-lock.yaml": "" }, {
    "npm install x": "pnpm add x",
    "npm i --save-dev -E --no-audit x@2 @a/b": "pnpm add -D -E x@2 @a/b",
    "npm ci --omit=dev": "pnpm install --frozen-lockfile --prod",
    yarn: "pnpm install",
    "npm update x": "pnpm update x",
    "npm audit fix": "pnpm audit --fix",
    "bun remove x": "pnpm remove x",
    "CI=1 npm i a 2>&1 | tail; npm i b && npm test":
      "CI=1 pnpm add a 2>&1 | tail; pnpm add b && npm test",
    "sh -c 'npm i x'": "pnpm add x",
  });
  await check({ "package-lock.json": "" }, {
    "pnpm install --frozen-lockfile": "npm ci",
    "yarn add --dev x": "npm install -D x",
    "yarn upgrade": "npm update",
    "pnpm audit --fix": "npm audit fix",
    "pnpm rm x": "npm uninstall x",
  });
  await check({ "yarn.lock": "" }, {
    "npm ci": "yarn install --frozen-lockfile",
    "npm up x": "yarn upgrade x",
  });
  await check({ "yarn.lock": "__metadata:\n" }, {
    "npm ci": "yarn install --immutable",
    "npm up x": "yarn up -R x",
  });
  await check({ "yarn.lock": "", "package.json": '{"workspaces": ["packages/*"]}' }, {
    "npm rm x": "yarn remove -W x",
    "npm i x -w ui": "yarn workspace ui add x",
  });
  await check({ "bun.lock": "" }, { "npm i -D x": "bun add --dev x" });
  await check({ "deno.lock": "" }, { "npm i x": "deno add npm:x" });
  await check({ "package.json": '{"packageManager": "pnpm@9.0.0"}' }, { "npm i": "pnpm install" });
});

Deno.test("an install is translated for uv and poetry", async () => {
  await check({ "uv.lock": "" }, {
    "pip install httpx": "uv add httpx",
    "pip3 install -U httpx": "uv add --upgrade-package httpx httpx",
    "python -m pip install -e '.[dev]'": "uv sync --extra dev",
    "pip install -r requirements.txt": "uv pip install -r requirements.txt",
    "poetry add --group docs sphinx": "uv add --group docs sphinx",
    "npm install": null,
  });
  await check({ "poetry.lock": "" }, {
    "uv add --dev pytest": "poetry add --group dev pytest",
    "uv sync": "poetry install",
    "poetry run pip install x": null,
  });
});

Deno.test("a monorepo's members follow its lock file, and other packages do not", () =>
  check({
    "pnpm-lock.yaml": "",
    "pnpm-workspace.yaml": "packages:\n  - 'packages/*' # ours\n  - '!packages/old'\n",
    "packages/ui/package.json": "{}",
    "packages/old/package.json": "{}",
    "examples/demo/package.json": "{}",
    "site/package.json": "{}",
    "site/yarn.lock": "",
  }, {
    "npm i x": "pnpm add -w x",
    "cd packages/ui && npm i x": "cd packages/ui && pnpm add x",
    "npm i x -w packages/ui": "pnpm add --filter ./packages/ui x",
    "npm --prefix site install": "yarn install --cwd site",
    "cd site && yarn": null,
    "cd packages/old && npm i": null,
    "cd examples/demo && npm i": null,
  }));

Deno.test("what leaves the project alone, or changes its manager on purpose, passes", async () => {
  const harmless = [
    "npm install -g x",
    "npm install --location=global x",
    "npm install --help",
    "npm view x",
    "yarn --version",
    "yarn global add x",
    "yarn build",
    "deno install -g npm:x",
    "npm install --prefix /tmp x",
    "cd $ELSEWHERE && npm i",
    "docker run node npm install",
    "rm pnpm-lock.yaml && npm install",
    "cd src && npm init -y && npm i x",
    "pip list",
    "pip install --user x",
    "pip install --upgrade pip uv",
    ". /tmp/env/bin/activate && pip install x",
    "sh setup.sh",
  ];
  await check(
    { "pnpm-lock.yaml": "", "uv.lock": "", "setup.sh": "npm i\n", "src/a.js": "" },
    Object.fromEntries(harmless.map((command) => [command, null])),
  );
  await check({ "pnpm-lock.yaml": "", "yarn.lock": "" }, { yarn: null, "pnpm i": null });
  await check({}, { "npm i": null });
});

Deno.test("with no exact translation the rule only advises", async () => {
  using box = await Sandbox.withCommit({ "yarn.lock": "", "poetry.lock": "" });
  for (const command of ["npm i --tag next x", "npm i $NAME", "pip install -r dev.txt"]) {
    assert.equal((await ruling(box, "package-manager", command)).decision, "advise", command);
  }
  assert.equal((await box.magus(["shell", "npm i x"])).code, 2);
});

Deno.test("an awkward package path reaches the right manager intact", async () => {
  using box = await Sandbox.withCommit({ "pnpm-lock.yaml": "" });
  const paths = AWKWARD_NAMES.map((name) => `./${name}`);
  const run = await suggestion(box, "package-manager", quote(["npm", "i", ...paths]));
  assert.deepEqual((await argumentsSeen(box, "pnpm", run)).args, ["add", ...paths]);
});
