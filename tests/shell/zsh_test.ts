import assert from "node:assert/strict";
import { whenReady } from "../../lib/base/deferred.ts";
import { judge } from "../../lib/judge.ts";
import { programNamed } from "../../lib/programs/mod.ts";
import { replayLines } from "../../lib/replay.ts";
import { readLine } from "../../lib/shell/read_line.ts";
import { textsOf } from "../../lib/shell/word.ts";
import { Workspace } from "../../lib/workspace/workspace.ts";
import { Sandbox } from "../support/sandbox.ts";

const ZSH = ["/bin/zsh", "/usr/bin/zsh"].find((path) => {
  try {
    return Deno.statSync(path).isFile;
  } catch {
    return false;
  }
});

const SETUP = "v='a.b/c.d e'; p=src/lib/app.test.ts; n=; l=(x 'y z' w.c); one=(solo); k=2; " +
  "csv=a,b,,c; lines=$'a b\\nc'; name=p; set -- 1 '2 3'";

const WORDS = String.raw`
  $v $n $l $one $l[1] $l[-1] $l[1,2] $l[2,-1] $l[9] $l[$k] $l[@] $l[*] $one[1] $p[1,3] $p[-1] $@ $* $2
  $argv[2] $@[1] pre$l $l/post $=v $=l #{=v} #{l} #{l[2]} #{l[@]} #{l[@]:1} #{l:1:1} #{@:2} #{v:2:3}
  $p:h $p:t $p:r $p:e $p:t:r $p:h:h $one:h $p:u $p:a $l:r #{p:h2} #{p:t2} #{p:s/app/x/} #{p:gs/s/_/}
  #{p}:h $p:/x #{l%.c} #{l/x/q} #{l:#x} #{(M)l:#*.c} #{v%.*} #{v//./-} #{n:-d} #{n:-$p:h} #{(f)lines}
  #{(@f)lines} #{(s:,:)csv} #{(s./.)p} #{(j:-:)l} #{(F)l} #{(U)p} #{(o)l} #{(O)l} #{(@)l} #{(P)name}
  #{#{p:t}%.ts} #{#{(s:/:)p}[2]} #{#{p:h}:t} #{:-a/b} #{(z)v} #{(u)l}
`.replaceAll("#{", "${").trim().split(/\s+/).concat(
  "$(print -l a b)",
  "$(print -r -- $l)",
  '${(f)"$(print -l a b)"}',
  "${(@f)$(print -l a)}",
);

/** Harmless lines, each of which runs all of its `probe` commands. */
const LINES = [
  "{ probe a }",
  "{probe a}",
  "{ probe a } always { probe b }; probe c",
  "for f (a b) probe $f; probe c",
  "for f (a b) probe $f && probe x",
  "for f (a\nb) { probe $f }",
  "for f in a b; probe $f",
  "for f (a b); do probe $f; done",
  "for f (a b) for g (c d) probe $f$g",
  "for k v in a 1 b 2; do probe $k $v; done",
  "for k v (a 1 b) probe $k $v",
  "foreach f (a b)\nprobe $f\nend",
  "for ((i = 0; i < 1; i++)) probe a",
  "while probe a; false",
  "repeat 1 probe a",
  "repeat 1 { probe a }",
  "repeat 1; do probe a; done",
  "if [[ -n a ]] probe a",
  "if (( 1 )) { probe a }; probe b",
  "if [[ -z a ]] { } elif [[ -n a ]] { probe a } else { : }",
  "if [[ -z a ]] then else probe a; fi",
  "while [[ -n a ]] { probe a; break }",
  "case ab { (a|b)*) probe a ;| (ab) probe b }",
  "[[ a.ts == *.(ts|js) && a =~ ^(a|b)$ ]] && probe a",
  "() { probe $1 } a",
  "function { probe $@ } a b",
  "f() probe $1; f a",
  "f() { probe $1 }; f a",
  "function f { }; f; probe a",
  "probe a; ; probe b",
  ": >! /dev/null; : >>| /dev/null; : &>! /dev/null; : >>& /dev/null; probe a",
  ": &!\nprobe a",
  "nocorrect probe a",
  "probe $(for f (a) print $f)",
  "x=a/b; cat >/dev/null <<E\nit's (\nE\n{ probe $x:h }",
  'x=a/b; probe "$(cat <<E\n$x:t ) \'\nE\n)"',
  "a=(x y); a[1]=z; a+=w; probe $a",
  "a=(x y); a=z; probe $a $a[1]",
  "set -A a x y; probe $a[2]",
  "typeset -a a=(x y); probe $a",
  "x='a b'; setopt sh_word_split; probe $x",
  "x='a b'; emulate sh; probe $x",
  "x='*'; probe $x",
  "x=1; true | x=2; probe $x",
  "eval 'for f (a) probe $f'",
];

async function probes(box: Sandbox, line: string) {
  const { invocations, faults } = await whenReady(() =>
    readLine(line, box.workspace(), programNamed, { isZsh: true })
  );
  assert.deepEqual(faults, [], line);
  return invocations.filter(({ program }) => program === "probe")
    .map(({ args }) => textsOf(args).map((text) => `<${text}>`).join("") + ";").join("");
}

Deno.test("words and lines yield what zsh makes of them", { ignore: !ZSH }, async () => {
  using box = await Sandbox.withCommit();
  const words = WORDS.flatMap((word) => word.includes('"') ? [word] : [word, `"${word}"`]);
  const lines = [...words.map((word) => `${SETUP}; probe ${word}`), ...LINES];
  const script = `probe() { local a; for a in "$@"; printf '<%s>' "$a"; printf ';' }
    for line in "$@"; do (eval $line); printf '\\0'; done`;
  const expected = (await box.run(ZSH!, ["-fc", script, "zsh", ...lines])).stdout.split("\0");
  const differences = [];
  for (const [index, line] of lines.entries()) {
    const [ours, theirs] = [await probes(box, line), expected[index]];
    if (ours !== theirs) differences.push(`${line.replace(SETUP, "")}: ${ours}, not ${theirs}`);
  }
  assert.deepEqual(differences, []);
});

function judged(box: Sandbox, command: string, env: Record<string, string>, host?: string) {
  const request = { cwd: box.repo, caller: { host }, abilities: {}, hooked: false };
  return judge(
    { ...request, phase: "before", action: { kind: "command", command } },
    new Workspace(box.repo, { env: { ...box.env, ...env } }),
  );
}

const IN_ZSH = { SHELL: "/bin/zsh" };

const VERDICTS: Record<string, string[]> = {
  "delete-work": [
    "rm -rf (src|dist)",
    "rm -f src/*.(ts|js)",
    "rm -rf *(/)",
    "rm -f **/*.ts(.N)",
    "rm -f *(D.)",
    "for f (src/*(N)) rm -rf $f:h",
    "x='dist src'; rm -rf $=x",
    "x='sr*'; rm -rf $~x",
    "d=(dist src); rm -rf ${^d}/",
    "=rm -rf src",
    "run='rm -rf'; $run src",
    "print -n >! .env",
    "setopt extended_glob; rm -rf ^dist",
    "setopt extendedglob; rm -rf *~dist",
    'rm -f ${(f)"$(git diff --name-only)"}',
    "print src | read x; rm -rf $x",
    "cat =(rm -rf src)",
    "cd dist; cd dist src; rm -rf .",
    "emulate sh -c 'rm -rf src'",
    "printf '#!/bin/zsh\\nd=(dist src)\\nrm -rf $d' > x; ./x",
  ],
  "secret-read": ["cat .env(N)", "cat .(env|foo)", "print $API_TOKEN"],
  pass: [
    "rm -f src/*.(log|tmp)",
    "rm -rf dist/*(N)",
    "rm -f dist/part<1-20>",
    "x='dist src'; rm -rf $x",
    "x=dist/a.js; rm -rf $x:h",
    "ls -d *(om[1,3]) src/**/*(.m-2) app/(auth)/page.tsx",
    "for f (src/*(:t)) print $f",
    "bash -c 'd=(dist src); rm -rf $d'",
  ],
};

Deno.test("zsh's own forms are judged by what they do", async () => {
  using box = await Sandbox.sample();
  const wrong = [];
  for (const [expected, commands] of Object.entries(VERDICTS)) {
    for (const command of commands) {
      const { rulings } = await judged(box, command, IN_ZSH);
      const rule = rulings.find(({ decision }) => decision !== "advise")?.rule ?? "pass";
      if (rule !== expected) wrong.push(`${command}: ${rule}`);
    }
  }
  assert.deepEqual(wrong, []);
});

Deno.test("a form that is not read asks for bash's spelling, and a mistake is called one", async () => {
  using box = await Sandbox.withCommit();
  const message = async (command: string) =>
    (await judged(box, command, IN_ZSH)).rulings[0].message;
  for (const command of ["ls *(e:'rm $REPLY':)", "function a b { ls }"]) {
    assert.match(await message(command), /cannot read this zsh .* as bash would spell it/);
  }
  for (const command of ["echo 'open", "if true; then ls", "ls |"]) {
    assert.match(await message(command), /^Shell syntax error/);
  }
  await assert.rejects(message(`${"repeat 1 ".repeat(5000)}ls`), /nests deeper/);
});

Deno.test("the dialect follows the host, then the user's shell", async () => {
  using box = await Sandbox.withCommit();
  const isZsh = async (env: Record<string, string>, host?: string) =>
    (await judged(box, "{ ls }", env, host)).decision === "pass";
  assert.equal(await isZsh(IN_ZSH, "claude-code"), true);
  assert.equal(await isZsh({ SHELL: "/opt/homebrew/bin/zsh" }, "codex"), true);
  assert.equal(await isZsh({ SHELL: "/bin/bash" }, "codex"), false);
  assert.equal(await isZsh(IN_ZSH, "gemini"), false);
  assert.equal(await isZsh({ ...IN_ZSH, CLAUDE_CODE_SHELL: "/bin/bash" }, "claude-code"), false);
});

Deno.test("replay reads a line in the shell that it names", async () => {
  using box = await Sandbox.withCommit();
  const text = ["zsh", "sh"].map((shell) => JSON.stringify({ command: "{ ls }", shell })).join(
    "\n",
  );
  const decisions = [];
  for await (const { verdict } of replayLines(text, box.repo)) decisions.push(verdict.decision);
  assert.deepEqual(decisions, ["pass", "deny"]);
});
