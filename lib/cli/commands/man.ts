import type { Command } from "../command.ts";
import { allCommands } from "../commands.ts";
import { manual } from "../manual.ts";
import { print } from "../terminal.ts";

export const commands: Command[] = [{
  name: "man",
  summary: "Print the manual page, in roff",
  details: "The installers put this page where `man magus` finds it.",
  flags: [],
  examples: ["magus man > magus.1 && man ./magus.1"],
  async run() {
    print(manual(await allCommands()));
    return 0;
  },
}];
