import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { fnmatchMatcher, pathMatcher, prefixLengths, suffixLengths } from "../../lib/base/glob.ts";
import { Random, rounds, SEED } from "../support/random.ts";
import { Sandbox } from "../support/sandbox.ts";

const OPTIONS = "shopt -s globstar dotglob nullglob";

/** A machine may have no bash, or one from before `globstar`. */
const ignore = spawnSync("bash", ["-c", OPTIONS]).status !== 0;

async function bash(box: Sandbox, script: string) {
  box.write("../script.sh", `${OPTIONS}\n${script}`);
  return (await box.sh("LC_ALL=C bash ../script.sh")).split("\n");
}

const joined = (random: Random, parts: string[], most: number, separator = "") =>
  Array.from({ length: 1 + random.below(most) }, () => random.pick(parts)).join(separator);

const SETS = ["[ab]", "[!a]", "[^b]", "[a-c]", "[c-a]", "[]a]", "[!]]", "[a-]", "[\\]]", "[/.]"];
const PATTERN_PARTS = [
  ..."****??aabb/.]!",
  ...SETS,
  ...["[[:alpha:]]", "[![:punct:]]", "[", "\\*", "\\a", "\\\\", "{a,b}", "./"],
];

Deno.test("`case` patterns and trimmed parameters agree with bash", { ignore }, async () => {
  using box = Sandbox.bare();
  const random = new Random();
  const cases = rounds(3000).map(() => ({
    glob: joined(random, PATTERN_PARTS, 6),
    text: joined(random, [..."aaabbbc//.-[]*\\", "{a,b}", ""], 7),
  }));
  const lines = await bash(
    box,
    `try() {
      case $2 in $1) whole=true ;; *) whole=false ;; esac
      printf '%s\\n' "$whole \${2#$1} \${2##$1} \${2%$1} \${2%%$1}"
    }\n${cases.map(({ glob, text }) => `try '${glob}' '${text}'`).join("\n")}`,
  );
  cases.forEach(({ glob, text }, index) => {
    const [prefixes, suffixes] = [prefixLengths(glob, text), suffixLengths(glob, text)];
    const ours = [
      fnmatchMatcher(glob)(text),
      ...[0, -1].map((at) => text.slice(prefixes.at(at) ?? 0)),
      ...[0, -1].map((at) => text.slice(0, text.length - (suffixes.at(at) ?? 0))),
    ];
    assert.equal(ours.join(" "), lines[index], `seed ${SEED}: ${glob} on ${text}`);
  });
});

Deno.test("a path glob matches the files that bash expands it to", { ignore }, async () => {
  using box = Sandbox.bare();
  const random = new Random();
  const files = ["", "a/", "b/", "a/b/", "a/a/", "ab/.b/a/"].flatMap((folder) =>
    ["aa", "ba", ".a", "a.x", "c"].map((name) => folder + name)
  );
  for (const file of files) box.write(file, "");
  const name = () =>
    random.below(4) === 0
      ? random.pick(["**", "{**/a*,b}", "{a/b,*}"])
      : joined(random, ["a", "b", "*a", "?", "a*", "*.x", "[ab]", "[!a]", "{a,b{,a}}", "{,a}b"], 2)
        .replace("**", "*");
  const globs = rounds(600).map(() => Array.from({ length: 1 + random.below(3) }, name).join("/"));
  const lines = await bash(box, globs.map((glob) => `echo ${glob}`).join("\n"));
  globs.forEach((glob, index) => {
    const expanded = lines[index].split(" ");
    assert.deepEqual(
      files.filter(pathMatcher(glob)),
      files.filter((file) => expanded.includes(file)),
      `seed ${SEED}: ${glob}`,
    );
  });
});
