import assert from "node:assert/strict";
import { whenReady } from "../../lib/base/deferred.ts";
import { allPrograms, programNamed } from "../../lib/programs/mod.ts";
import { Options } from "../../lib/shell/options.ts";
import { readLine } from "../../lib/shell/read_line.ts";
import { literal, shown, textsOf } from "../../lib/shell/word.ts";
import { Sandbox } from "../support/sandbox.ts";

/** Each line, and the `probe` commands that it runs: their arguments, and `@folder` if moved. */
await allPrograms();

const LINES: [line: string, ...probes: string[]][] = [
  ["probe a; probe b && probe c || probe d | probe e & probe f", "a", "b", "c", "d", "e", "f"],
  ["echo probe a; echo 'probe b' # probe c"],
  ["cat <<'EOF'\n$(probe a)\nEOF"],
  ["cat <<EOF\nprobe a $(probe b)\nEOF", "b"],
  ["bash <<EOF\nprobe a\nEOF", "a"],
  ["printf 'probe %s\\n' a b | sh", "a", "b"],
  ["f() { probe \"$@\"; }; g() { probe never; }; f 'a b' c", "a b,c"],
  ["f() { f; probe a; }; f", "a"],
  ["trap 'probe $x' EXIT; x=late", "late"],
  [
    "diff <(probe a) >(probe b) `probe c` ${x:-$(probe d)} $(( $(probe e) ))",
    "a",
    "c",
    "d",
    "e",
    "b",
  ],
  ["echo 'probe a' > >(sh); echo 'probe b' | tee >(sh)", "a", "b"],
  ["x=1; f() { local x=2; probe $x; declare y=3; z=4; }; f; probe $x $y $z", "2", "1,$y,4"],
  ["env -S 'probe a' -b c", "a,-b,c"],
  ["[[ -n $(probe a) && $(probe b) ]]; case $(probe c) in x) probe d ;; esac", "a", "b", "c", "d"],
  ["p\\ro'b'\"e\" $'\\x41' a\\ b ''", "A,a b,"],
  ["probe {a,b{1..2}}x {01..03..2} '{c,d}' {e}", "ax,b1x,b2x,01,03,{c,d},{e}"],
  ["probe ~/a '~' x=~/b ~root", "HOME/a,~,x=HOME/b,/root"],
  ["x='a b'; probe $x \"$x\" ${x% *} ${y-c} ${x/b/z}", "a,b,a b,a,$y,a,z", "a,b,a b,a,c,a,z"],
  ['x=; probe $x "$x" $unset', ",$unset"],
  ["a=(1 '2 3'); a+=(4); probe \"${a[@]}\" ${a[0]}", "1,2 3,4,1"],
  ["x=1; (x=2); x=3 | true; probe $x", "1"],
  ["x=1; if y; then x=2; fi; probe $x", "2", "1"],
  ["x=1 probe $x", "$x"],
  ["x=1; export y=2; sh -c 'probe $x $y $1' _ z", "$x,2,z"],
  ["for x in a b; do probe $x; done", "a", "b"],
  ["x=; probe ${x:?}"],
  ["cd src && probe a; probe b", "a @src", "b @src"],
  ["(cd src); probe a", "a"],
  ["cd absent; probe a", "a @absent", "a"],
  ["cd absent || exit; probe a", "a @absent"],
  ["mkdir -p new && cd new; probe a", "a @new"],
  ['cd src; cd "$(git rev-parse --show-toplevel)"; probe a', "a"],
  ['cd "$x" && probe a', "a @?"],
  ["sudo -u me -E env -i A=1 nice -n5 timeout -k 1 5 nohup probe -a", "-a"],
  ["command -v probe; sudo -l probe; timeout --help probe"],
  ["env -C src probe a; env -S 'probe b' c", "a @src", "b,c"],
  ["echo a b | xargs -n1 probe; find . -exec probe {} +", "a,b", "$(…)"],
  [
    "npx -y probe@1 a; uv run --with x probe b; bundle exec probe c; python3 -m probe d",
    "a",
    "b",
    "c",
    "d",
  ],
  ["ssh -p 22 host probe a '&&' probe b; docker exec -it -u me db probe c", "a @?", "b @?", "c @?"],
  ["kubectl -n x exec pod -c app -- probe a; eval 'probe b'", "a @?", "b"],
  ["git -c alias.x='!probe a' x b; git rebase -x 'probe c' main", "a,b", "c"],
  ["printf '#!/bin/sh\\ncase $1 in a) probe a;; b) probe b;; esac' > run; ./run b", "b"],
  ["bash -n script.sh; bash script.sh x; . ./script.sh y", "x", "y"],
  ["python3 -c \"import os; os.system('probe a'); print('probe b')\"", "a"],
];

Deno.test("a line yields the programs that it runs, and none that it mentions", async () => {
  using box = await Sandbox.withCommit({ "src/a.ts": "", "script.sh": 'probe "$1"\r\n' });
  for (const [line, ...expected] of LINES) {
    const { invocations, faults } = await whenReady(() =>
      readLine(line, box.workspace(), programNamed)
    );
    const probes = invocations.filter(({ program }) => program === "probe").map(({ args, cwd }) => {
      const folder = cwd === box.repo ? "" : ` @${cwd?.slice(box.repo.length + 1) ?? "?"}`;
      return args.map(shown).join().replaceAll(box.home, "HOME") + folder;
    });
    assert.deepEqual(probes.toSorted(), expected.toSorted(), line);
    assert.deepEqual(faults, [], line);
  }
});

Deno.test("words expand to what bash makes of them", async () => {
  using box = await Sandbox.withCommit();
  const setup = "v='a.b/c.d e'; n=; l=(x 'y z'); set -- 1 '2 3';";
  const spellings = [
    ...[
      "${v#*.}",
      "${v##*.}",
      "${v%.*}",
      "${v%%.*}",
      "${v:2:3}",
      "${v//./-}",
      "${v^^}",
      "${n:-d}",
      "${n-d}",
      "${v:+p}",
      "${n:+p}",
    ],
    ...[
      "$@",
      "$*",
      "${@:2}",
      "${l[@]}",
      "${l[*]}",
      "${l[1]}",
      "$l",
      "pre$@post",
      "$(echo a; echo b)",
      "$(printf '%s-' a b)",
    ],
    ...[
      "{a,b}{1,2}",
      "{3..1}",
      "{a..c}",
      "x{,y}",
      "{a,'b c'}",
      "\\{a,b}",
      "{a,$n}",
      "~/x",
      "$'a\\tb'",
      "$(basename /a/b.c .c)",
    ],
  ].flatMap((word) => [word, `"${word}"`]);
  for (const word of spellings) {
    const expected =
      (await box.run("bash", ["-c", `${setup} for x in ${word}; do printf '%s\\0' "$x"; done`]))
        .stdout;
    const { args } = readLine(`${setup} probe ${word}`, box.workspace(), programNamed).invocations
      .at(-1)!;
    assert.deepEqual(textsOf(args), expected.split("\0").slice(0, -1), word);
  }
});

Deno.test("options are read bundled, reordered, abbreviated, negated and up to --", () => {
  const read = (line: string) =>
    new Options(line.split(" ").map(literal), "f|force force-with-lease=? m|message= n|dry-run");
  const options = read("a -fmtext b --dry -- -n");
  assert.deepEqual([options.names, textsOf(options.operands), options.dashes], [
    ["force", "message", "dry-run"],
    ["a", "b", "-n"],
    2,
  ]);
  assert.equal(options.value("message")?.text, "text");
  assert.deepEqual(read("-m --force").names, ["message"]);
  assert.deepEqual(read("--force-w=main").names, ["force-with-lease"]);
  assert.equal(read("-n --no-dry-run").has("dry-run"), false);
});
