import { quote } from "../../shell/quote.ts";
import type { Flag } from "../command.ts";
import { type Menu, namesFile, spellings } from "./menu.ts";

function specs(flag: Flag): string[] {
  const { value, choices, repeats, help } = flag;
  const action = choices ? `(${choices.join(" ")})` : namesFile(flag) ? "_files" : " ";
  const described = `[${help.replace(/[\\[\]]/g, "\\$&")}]`;
  return spellings(flag).map((spelling) => {
    const takes = spelling.startsWith("--") ? "=" : "+";
    const rest = value
      ? `${takes}${described}:${value.replaceAll(":", "\\:")}:${action}`
      : described;
    return `${repeats ? "*" : ""}${spelling}${rest}`;
  });
}

function branch({ path, words, flags, takesFiles }: Menu): string {
  const depth = path.split(" ").length - 1;
  const next = words.map(({ word, summary }) => quote([summary ? `${word}:${summary}` : word]));
  const all = [
    ...flags.flatMap(specs),
    ...next.length > 0 ? ["1: :{_describe command subcommands}"] : [],
    ...takesFiles ? ["*: :_files"] : [],
  ];
  return `    '${path}'*)
      subcommands=(${next.join(" ")})
      shift ${depth} words; (( CURRENT -= ${depth} ))
      _arguments -S : ${all.map((spec) => `\\\n        ${quote([spec])}`).join(" ")} ;;`;
}

export function zshScript(menus: readonly Menu[]): string {
  return `#compdef magus
_magus() {
  local -a subcommands
  case "\${words[2,CURRENT-1]} " in
${menus.map(branch).join("\n")}
  esac
}
# From fpath, this file is itself called to complete. Otherwise it is being sourced.
if [[ $funcstack[1] == _magus ]]; then _magus "$@"; else compdef _magus magus; fi`;
}
