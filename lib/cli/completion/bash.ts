import { type Menu, namesFile, spellings } from "./menu.ts";

function branch({ path, words, flags, takesFiles }: Menu): string {
  const values = flags.filter(({ value }) => value).map((flag) =>
    `        ${spellings(flag).join("|")}) ${
      namesFile(flag) ? "files=1" : `offers='${flag.choices?.join(" ") ?? ""}'`
    } ;;\n`
  );
  const operands = takesFiles ? "files=1" : `offers='${words.map(({ word }) => word).join(" ")}'`;
  return `    '${path}'*)
      case $previous in
${values.join("")}        *) flags='${flags.flatMap(spellings).join(" ")}' ${operands} ;;
      esac ;;`;
}

/** It uses nothing newer than bash 3.2, which macOS ships. */
export function bashScript(menus: readonly Menu[]): string {
  return `_magus() {
  local word=$2 previous=$3 flags='' offers='' files='' offer
  # bash splits --flag=value into three words.
  [[ $previous == = ]] && previous=\${COMP_WORDS[COMP_CWORD - 2]}
  case "\${COMP_WORDS[*]:1:COMP_CWORD-1} " in
${menus.map(branch).join("\n")}
  esac
  [[ -n $flags && $word == -* ]] && offers=$flags files=''
  COMPREPLY=()
  for offer in $offers; do
    [[ $offer == "$word"* ]] && COMPREPLY+=("$offer")
  done
  [[ -n $files ]] || compopt +o default 2>/dev/null
  return 0
}
complete -o default -F _magus magus`;
}
