// A program that magus does not know may be a wrapper, as `rtk` is in `rtk git reset --hard`.
import { basename } from "@std/path";
import type { Walk } from "../shell/context.ts";
import type { Launch } from "../shell/launch.ts";
import { ANY_OTHER_PROGRAM, type Run } from "../shell/program.ts";
import type { Word } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";

/** A wrapper's own options are few, and this bounds the search for its command. */
const MAX_WORDS_BEFORE = 12;

/** The words with which a wrapper says that a command comes next. */
const ANNOUNCES_COMMAND = /^(--|exec|x|run|proxy)$/;

/**
 * Whether `name` is a program here, and not a subcommand of the unknown one. Many tools have an `rm`,
 * a `find` or an `env` of their own, so a file command must also be spelled as one.
 */
function readsAsCommand(declared: Declaration, args: readonly Word[]): boolean {
  if (args.length === 0) return false;
  const { subcommands, launches, destroys, queries, installs, switchesUser } = declared;
  if (subcommands || launches || destroys || queries || installs || switchesUser) return true;
  if (!args.every(({ known }) => known)) return false;
  const hasShortOption = args.some(({ text }) => /^-\w/.test(text));
  return declared.changes || declared.effects ? hasShortOption : declared.reads !== undefined;
}

function wrappedCommand({ args, invocation: { stdin } }: Run<never>, walk: Walk): Launch[] {
  const dashes = args.findIndex(({ text }) => text === "--");
  let mayBeCommand = true;
  for (const [index, { text }] of args.slice(0, MAX_WORDS_BEFORE).entries()) {
    const previous = args[index - 1]?.text ?? "";
    const isAnnounced = ANNOUNCES_COMMAND.test(previous) && (mayBeCommand || index === dashes + 1);
    const declared: Declaration | undefined = walk.registry(basename(text));
    if (
      declared && (isAnnounced || mayBeCommand && readsAsCommand(declared, args.slice(index + 1)))
    ) {
      // Whether the command would wait for input is more than a guess can say.
      const given = stdin.kind === "inherited" ? { kind: "closed" } as const : stdin;
      return [{ argv: args.slice(index), stdin: given, aside: true }];
    }
    const isOptionOrValue = /^-|^\w+=/.test(text) || /^-[^=]*$/.test(previous);
    mayBeCommand &&= isOptionOrValue || ANNOUNCES_COMMAND.test(text);
  }
  return [];
}

export const UNKNOWN_PROGRAMS: readonly Declaration[] = [
  program({
    names: "info cheat howdoi explainshell cowsay figlet banner say logger notify-send wall",
    takesText: true,
    examples: { "cowsay git reset --hard": "pass" },
  }),
  program({
    names: ANY_OTHER_PROGRAM,
    launches: wrappedCommand,
    examples: {
      "rtk git reset --hard": "whole-tree",
      "rtk proxy git clean -fd": "whole-tree",
      "rtk git status": "pass",
      "xcrun --sdk macosx rm -r src": "delete-work",
      "with-vault production -- terraform destroy": "data-destroy",
      "sandboxer run rm README.md": "delete-work",
      "boxes rm README.md": "pass",
      "boxes rm -f $(boxes ps -q)": "pass",
      "boxes env": "pass",
      "pkgtool install git reset --hard": "pass",
      "pnpm rm -r src": "pass",
      "conda remove -y src": "pass",
    },
  }),
];
