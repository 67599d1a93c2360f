import { excerpt } from "../../base/text.ts";
import { misuse } from "../arguments.ts";
import type { Command } from "../command.ts";
import { allCommands } from "../commands.ts";
import { bashScript } from "../completion/bash.ts";
import { fishScript } from "../completion/fish.ts";
import { menusOf } from "../completion/menu.ts";
import { zshScript } from "../completion/zsh.ts";
import { print } from "../terminal.ts";

const SCRIPTS = new Map([["bash", bashScript], ["zsh", zshScript], ["fish", fishScript]]);

const completion: Command = {
  name: "completion",
  summary: "Print a shell's completion script",
  operands: `<${[...SCRIPTS.keys()].join("|")}>`,
  details:
    "The installers put these scripts under the prefix's `share/` folder. If your shell does not look there, add its line below to your profile; in zsh, after `compinit`.",
  flags: [],
  examples: [
    'eval "$(magus completion bash)"',
    'eval "$(magus completion zsh)"',
    "magus completion fish | source",
  ],
  async run({ operands: [shell = ""] }) {
    const script = SCRIPTS.get(shell);
    if (!script) throw misuse(completion, `There is no completion for "${excerpt(shell, 40)}"`);
    print(script(menusOf(await allCommands())));
    return 0;
  },
};

export const commands = [completion];
