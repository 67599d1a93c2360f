import type { Flag } from "../command.ts";
import { type Menu, namesFile } from "./menu.ts";

/** fish has quoting rules of its own. */
function quoted(text: string): string {
  return `'${text.replace(/['\\]/g, "\\$&")}'`;
}

function flagOptions(flag: Flag): string {
  const { name, short, value, choices, help } = flag;
  return [
    `-l ${name}`,
    short && `-s ${short}`,
    value && (namesFile(flag) ? "-rF" : "-x"),
    choices && `-a ${quoted(choices.join(" "))}`,
    `-d ${quoted(help)}`,
  ].filter(Boolean).join(" ");
}

function completions({ path, words, flags, takesFiles }: Menu): string[] {
  return [
    ...words.map(({ word, summary }) => `-a ${word} -d ${quoted(summary)}`),
    ...flags.map(flagOptions),
    ...takesFiles ? ["-F"] : [],
  ].map((options) => `complete -c magus -n '__magus_at ${path.trim()}' ${options}`);
}

export function fishScript(menus: readonly Menu[]): string {
  const cases = menus.map(({ path }) =>
    `    case '${path}*'\n      test "$argv" = '${path.trim()}'`
  );
  return `function __magus_at
  set -l words (commandline -opc)
  set -e words[1]
  switch "$words "
${cases.join("\n")}
  end
end
complete -c magus -f
${menus.flatMap(completions).join("\n")}`;
}
