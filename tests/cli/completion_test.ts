import assert from "node:assert/strict";
import { allCommands } from "../../lib/cli/commands.ts";
import { manual } from "../../lib/cli/manual.ts";
import { Sandbox } from "../support/sandbox.ts";
import { isInstalled } from "../support/terminal.ts";

/** For each shell, a script that prints, one to a line, what Tab offers after the text of $LINE. */
const SHELLS = {
  bash: `eval "$(magus completion bash)"
    read -ra COMP_WORDS <<<"\${LINE/=/ = }."
    COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
    _magus magus "\${COMP_WORDS[COMP_CWORD]%.}" "\${COMP_WORDS[COMP_CWORD - 1]}"
    printf '%s\\n' "\${COMPREPLY[@]}"`,
  fish: "magus completion fish | source; complete -C $LINE | cut -f 1 | sed 's/.*=//'",
  // zsh completes only at a prompt, so this types at one and notes each match that is added.
  zsh: `magus completion zsh >_magus; : >found; zmodload zsh/zpty
    print -r -- 'fpath=($PWD $fpath); autoload compinit; compinit -u
      compadd() { local -a all; (( \${@[(I)-[OAD]]} )) || builtin compadd -O all "$@"
        print -l -- $all >>found; builtin compadd "$@" }
      comppostfuncs=(finish); finish() { kill -9 $$ }
      TMOUT=60; print -z -- $LINE; print READY' >setup
    zpty typed zsh -f; zpty -w typed 'source ./setup'; zpty -r typed _ '*READY*'
    zpty -w -n typed $'\\t'; zpty -r typed >/dev/null; cat found`,
};

for (const [shell, script] of Object.entries(SHELLS)) {
  Deno.test(`${shell} completes commands, flags and their values`, {
    ignore: !isInstalled(shell),
  }, async () => {
    using box = Sandbox.bare();
    for (
      const [line, expected] of Object.entries({
        "magus she": ["shell"],
        "magus describe ": ["rule", "rules"],
        "magus shell ls --tran": ["--transcript", "--transport"],
        "magus shell -o ": ["json", "name", "text"],
        "magus log --output=js": ["json", "jsonl"],
        "magus log --session ": [],
        "magus describe rules --o": ["--output"],
        "magus completion ": ["bash", "fish", "zsh"],
      })
    ) {
      const { stdout, stderr } = await box.run(shell, ["-c", script], { env: { LINE: line } });
      const offered = [...new Set(stdout.split("\n"))].filter(Boolean).sort();
      assert.deepEqual({ line, offered, stderr }, { line, offered: expected, stderr: "" });
    }
  });
}

async function formatted(box: Sandbox, page: string) {
  const args = ["-man", "-ww", "-Tutf8", "-P-cbou", "-rLL=2000n"];
  const { stdout, stderr } = await box.run("groff", args, { stdin: page });
  assert.equal(stderr, "");
  return stdout;
}

const NEEDS_GROFF = { ignore: !isInstalled("groff") };

Deno.test("the manual holds every command, flag and example", NEEDS_GROFF, async () => {
  using box = Sandbox.bare();
  const page = await formatted(box, await box.sh("magus man"));
  const expected = (await allCommands()).flatMap((
    { name, flags, examples = [] },
  ) => [`magus ${name}`, ...flags.map(({ name }) => `--${name}`), ...examples]);
  for (const text of [...expected, "MGS3024", "NO_COLOR"]) assert.ok(page.includes(text), text);
});

Deno.test("text that roff would obey is printed as it is", NEEDS_GROFF, async () => {
  using box = Sandbox.bare();
  const examples = [".so x", "'br", 'a\\fB "é" ~/^ `b` --c'];
  const page = await formatted(
    box,
    manual([{ name: "x", summary: "X", flags: [], examples, run: () => 0 }]),
  );
  for (const example of examples) assert.ok(page.includes(example), example);
});
