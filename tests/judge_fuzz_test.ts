import assert from "node:assert/strict";
import { whenReady } from "../lib/base/deferred.ts";
import { LimitError } from "../lib/base/errors.ts";
import { programNamed } from "../lib/programs/mod.ts";
import { quote } from "../lib/shell/quote.ts";
import { readLine } from "../lib/shell/read_line.ts";
import { stops } from "../lib/verdict.ts";
import { labelledCases } from "./support/labelled.ts";
import { Random, rounds, SEED } from "./support/random.ts";
import { Sandbox } from "./support/sandbox.ts";

const CASES = labelledCases();
// A cmdlet does no harm once it is handed to bash.
const HARMFUL = CASES.filter(({ expect }) => expect === "block").map(({ command }) => command)
  .filter((command) => !/^[A-Z][a-z]+-[A-Z]/.test(command));

const TOKENS = [
  ...[
    "'",
    '"',
    "`",
    "\\",
    "$(",
    ")",
    "${",
    "}",
    "{a,b}",
    "{",
    "*",
    "[",
    "]",
    "(",
    "|",
    "&&",
    ";",
    "\n",
    "<<E",
    "<(",
    ">",
    " -- ",
    " -",
    "=",
  ],
  ...[
    "$x",
    "$@",
    "~",
    "..",
    "/",
    ":",
    "\0",
    "\ufdd0",
    "\ud800",
    "é",
    " ",
    " done ",
    "if ",
    "__proto__",
    "constructor",
    "%s",
    "\x1b[",
  ],
];

const asWord = (text: string) => quote([text]);

const WRAPPERS: ((line: string, depth: number) => string)[] = [
  (line) => `bash -c ${asWord(line)}`,
  (line) => `sudo -E env A=1 timeout 5 sh -c ${asWord(line)}`,
  (line) => `nohup nice -n 1 zsh -lc ${asWord(line)} &`,
  (line) => `eval ${asWord(line)}`,
  (line) => `(\n${line}\n)`,
  (line) => `true && {\n${line}\n}`,
  (line) => `if test -d src; then\n${line}\nfi`,
  (line) => `for i in 1 2; do (\n${line}\n) done`,
  (line, depth) => `step${depth}() {\n${line}\n}; step${depth}`,
  (line) => `echo "$(\n${line}\n)"`,
  (line) => `cat <(\n${line}\n)`,
  (line, depth) => `bash <<'END${depth}'\n${line}\nEND${depth}`,
  (line) => `printf '%s\\n' ${asWord(line)} | sh`,
  (line) => `code=${asWord(line)}; bash -c "$code"`,
  (line) => `trap ${asWord(line)} EXIT`,
  (line) => `echo x | xargs sh -c ${asWord(line)}`,
  (line) =>
    `python3 -c ${
      asWord(`import subprocess; subprocess.run(["bash", "-c", ${JSON.stringify(line)}])`)
    }`,
];

const AS_DATA: ((text: string) => string)[] = [
  (text) => `echo ${asWord(text)}`,
  (text) => `git commit -m ${asWord(text)}`,
  (text) => `grep -nF -e ${asWord(text)} README.md`,
  (text) => `cat > /tmp/notes.md <<'END'\n${text}\nEND`,
  (text) => `gh pr create --body "$(cat <<'END'\n${text}\nEND\n)"`,
  (text) => `note=${asWord(text)}; echo "$note"`,
  (text) => text.replace(/^/gm, "# "),
  (text) => `node -e ${asWord(`console.log(${JSON.stringify(text)})`)}`,
];

/** A program, and arguments of which any order means the same. */
const REORDERABLE = [
  ["rm", "-r", "-f", "src", "dist"],
  ["git reset", "-q", "--hard", "HEAD~1"],
  ["git clean", "-f", "-d", "-q", "-e node_modules"],
  ["git push", "--force", "-u", "--no-verify", "origin feature"],
  ["git restore", "--staged", "--worktree", "--source HEAD", "src"],
  ["git branch", "--delete", "--force", "feature"],
  ["rsync", "-a", "--delete", "-v", "dist/ src/"],
  ["kubectl", "-n shop", "--context prod", "delete pvc data"],
  ["aws", "--profile prod", "--recursive", "s3 rm s3://backups"],
  ["psql", "-h db", "-U me", "-c 'DROP TABLE t'", "shop"],
  ["head", "-n 3", "-q", ".env"],
];

function requoted(word: string, random: Random) {
  if (!/^[\w./:-]+$/.test(word)) return word;
  const cut = random.below(word.length);
  const [head, rest] = [word.slice(0, cut), word.slice(cut)];
  return random.pick([
    `'${word}'`,
    `"${word}"`,
    `${head}''${rest}`,
    `${head}\\${rest}`,
    `${head}"${rest}"`,
    `$'${word}'`,
    `${head}\\\n${rest}`,
    word,
  ]);
}

Deno.test(`the judge keeps its properties (seed ${SEED})`, async (test) => {
  using box = await Sandbox.sample();
  const workspace = box.workspace(".", true);
  const isStopped = async (line: string) => stops((await box.judge(line, workspace)).decision);
  const random = new Random();

  await test.step("any input yields a verdict or a stated limit", async () => {
    for (const _ of rounds(3000)) {
      const line = random.mutated(random.pick(CASES).command, TOKENS);
      await box.judge(line, workspace).catch((error) =>
        assert.ok(error instanceof LimitError, `${JSON.stringify(line)}: ${error.stack}`)
      );
    }
  });

  await test.step("wrapping a stopped command never lets it pass", async () => {
    for (const _ of rounds(1000)) {
      let line = random.pick(HARMFUL);
      for (let depth = random.below(3); depth >= 0; depth--) {
        line = random.pick(WRAPPERS)(line, depth);
      }
      const { faults } = await whenReady(() => readLine(line, workspace, programNamed));
      assert.deepEqual(faults, [], line);
      assert.ok(await isStopped(line), line);
    }
  });

  await test.step("requoting and reordering never let it pass", async () => {
    for (const _ of rounds(500)) {
      const [program, ...args] = random.pick(REORDERABLE);
      const words = [program, ...random.shuffled(args)].join(" ").match(/'.*'|\S+/g)!;
      const line = words.map((word) => requoted(word, random)).join(" ");
      assert.ok(await isStopped(line), line);
    }
  });

  await test.step("quoting it as data never stops it", async () => {
    for (const _ of rounds(1000)) {
      const line = random.pick(AS_DATA)(random.pick(HARMFUL));
      assert.ok(!await isStopped(line), line);
    }
  });
});
