import { HELP_FLAG } from "../arguments.ts";
import type { Command, Flag } from "../command.ts";

/** What may be typed after the words of `path`. */
export interface Menu {
  /** The words after `magus`, each followed by a space. */
  readonly path: string;
  /** Subcommands, or an operand's choices. */
  readonly words: readonly { readonly word: string; readonly summary: string }[];
  readonly flags: readonly Flag[];
  /** It takes a free operand, for which file names are offered. */
  readonly takesFiles: boolean;
}

export function spellings({ name, short }: Flag): string[] {
  return short ? [`-${short}`, `--${name}`] : [`--${name}`];
}

export function namesFile({ value = "" }: Flag): boolean {
  return /path|file|folder|dir|glob/.test(value);
}

function nextWords(path: string, commands: readonly Command[]): Menu["words"] {
  const rests = commands.filter(({ name }) => name.startsWith(path)).map((
    { name, summary },
  ) => ({ rest: name.slice(path.length).split(" "), summary }));
  return [...new Set(rests.map(({ rest }) => rest[0]!))].map((word) => {
    const beneath = rests.filter(({ rest }) => rest[0] === word);
    const summary = beneath.find(({ rest }) => rest.length === 1)?.summary ??
      beneath.map(({ rest }) => rest.slice(1).join(" ")).join(", ");
    return { word, summary };
  });
}

function menuAt(path: string, commands: readonly Command[]): Menu {
  const command = commands.find(({ name }) => `${name} ` === path);
  const choices = /^<([\w-]+(?:\|[\w-]+)+)>$/.exec(command?.operands ?? "")?.[1]?.split("|");
  return {
    path,
    words: choices?.map((word) => ({ word, summary: "" })) ?? nextWords(path, commands),
    flags: [...command?.flags ?? [], HELP_FLAG],
    takesFiles: command?.operands !== undefined && !choices,
  };
}

/** A menu for each command and each group. The first whose path starts a line is that line's. */
export function menusOf(commands: readonly Command[]): Menu[] {
  const paths = commands.flatMap(({ name }) =>
    name.split(" ").map((_, last, words) => `${words.slice(0, last + 1).join(" ")} `)
  );
  return [...new Set(paths), ""].sort((a, b) => b.length - a.length).map((path) =>
    menuAt(path, commands)
  );
}
