import assert from "node:assert/strict";
import { masked } from "../../lib/secrets/mask.ts";
import { scannedCredentials } from "../../lib/secrets/scanner.ts";
import { whenReady } from "../../lib/base/deferred.ts";
import { credentialsIn } from "../../lib/secrets/credentials.ts";
import { Sandbox } from "../support/sandbox.ts";

// Put together here, so that no secret scanner takes this file for a leak.
const RANDOM = "Zq8Xw3Lm5Tn7Rb2Vc9Kd4Hs6Jf1Gp0YaEuIo";
const TOKEN = ["ghp", RANDOM].join("_");
const OLD_TOKEN = ["ghp", [...RANDOM].reverse().join("")].join("_");
const PEM =
  `-----BEGIN RSA ${"PRIVATE"} KEY-----\nMIIE${RANDOM}${RANDOM}\n-----END RSA PRIVATE KEY-----`;

const project = () =>
  Sandbox.withCommit({ ".gitignore": ".env\n", "a.ts": "1\n", "old.ts": `use("${OLD_TOKEN}");\n` });

async function stopOf(box: Sandbox, command: string) {
  const { rulings } = await box.judge(command);
  const stop = rulings.find(({ rule }) => rule === "secret-commit");
  assert.doesNotMatch(`${stop?.message} ${stop?.next}`, /Zq8Xw3/);
  return stop;
}

Deno.test("a live credential is told from a placeholder", async () => {
  const live = [
    `use("${TOKEN}")`,
    `const apiKey = "${RANDOM}";`,
    `AKIA${"Q7RT5WXM3NPB2LKD"}`,
    `url = "postgres://shop:${"Tr0ub4dor"}@db.example.com/shop"`,
    PEM,
  ];
  const harmless = [
    `ghp_${"x".repeat(36)}`,
    `AKIA${"IOSFODNN7EXAMPLE"}`,
    'api_key = "your-api-key-goes-here-1"',
    'url = "postgres://shop:Tr0ub4dor@localhost/shop"',
    'url = "postgres://user:password@db.example.com/shop"',
    `integrity = "sha512-${RANDOM}"`,
    `id = "${RANDOM}"`,
    `publicKey = "${RANDOM}"`,
    `if (text.startsWith("-----BEGIN ${"PRIVATE"} KEY-----")) parse(text);`,
  ];
  const isLive = (text: string) => credentialsIn(text, "live").length > 0;
  assert.deepEqual(await whenReady(() => [...live, ...harmless].filter(isLive)), live);
  assert.deepEqual(live.filter((text) => masked(text) === text), []);
  assert.equal((await whenReady(() => scannedCredentials(TOKEN))).length, 1);
});

Deno.test("what a line would stage is followed through its steps", async () => {
  using box = await project();
  box.write(".env", "API_KEY=k3y\n");
  box.write("env.txt", "API_KEY=k3y\n");
  box.write("a.ts", `1\nuse("${TOKEN}");\n`);
  box.write("moved.ts", `use("${OLD_TOKEN}");\n`);
  box.write("tests/key.pem", PEM);
  box.write(".env.development", "TITLE=Shop\nAPI_KEY=your-key-here\n");
  box.write("new/.env.local", "API_KEY=k3y\n");
  const stopped = [
    "git commit -am wip",
    "git commit -m wip a.ts",
    "git add env.txt",
    "git add -f .env",
    "git -C new add .",
    "cat .env > b.txt; git add b.txt",
    `echo 'use("${TOKEN}")' > b.ts && git add b.ts`,
    "git add a.ts && git commit -m wip && git reset HEAD~",
  ];
  const passed = [
    "git commit -m wip",
    "git add moved.ts tests .env.development && git commit -m wip",
    "git add .env",
    "git ls-files -d | xargs git add",
    "git add a.ts && git restore --staged a.ts && git commit -m wip",
    "git add . ':!a.ts' ':!env.txt' ':!new'",
    "rm env.txt; git add env.txt",
    "echo .env.local >> .gitignore && git add new",
    "echo 2 > a.ts && git commit -am wip",
  ];
  const found = [];
  for (const command of [...stopped, ...passed]) {
    if (await stopOf(box, command)) found.push(command);
  }
  assert.deepEqual(found, stopped);
});

Deno.test("the suggestion stages all but the secret", async () => {
  using box = await project();
  box.write("a.ts", "2\n");
  box.write("b.ts", `\nuse("${TOKEN}");\n`);
  box.write(".env.production", "API_KEY=k3y\n");
  await box.sh("git add b.ts");
  const stop = await stopOf(box, "git add -A && git commit -m wip");
  assert.match(stop!.message, /a credential in b\.ts:2, the secrets in \.env\.production/);
  assert.equal(await stopOf(box, `${stop!.next![0]} && git commit -m wip`), undefined);
  assert.equal(await box.sh(`${stop!.next![0]}; git diff --cached --name-only`), "a.ts\n");
});

Deno.test("a commit is judged by the index, and not by the disk", async () => {
  using box = await project();
  await box.sh(`echo ${TOKEN} > a.ts; git add a.ts; echo 2 > a.ts`);
  assert.ok(await stopOf(box, "git commit -m wip"));
  assert.equal(await stopOf(box, "git commit -am wip"), undefined);
});

Deno.test("a repository's first commit is judged before the repository exists", async () => {
  using box = Sandbox.bare();
  box.write(".env", "API_KEY=k3y\n");
  assert.ok(await stopOf(box, "git init && git add -A && git commit -m Start"));
  box.write(".gitignore", ".env\n");
  assert.equal(await stopOf(box, "git init && git add -A && git commit -m Start"), undefined);
});
