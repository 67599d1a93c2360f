import { excerpt, positionOf } from "../../base/text.ts";
import type { Rule } from "../rule.ts";

export const unparsable: Rule = {
  name: "unparsable",
  decision: "deny",
  summary: "A line with a shell syntax error.",
  why:
    "The shell may run the commands before the error and skip the rest, and a guard that cannot read a line has not cleared it.",
  when: { actions: ["command"] },
  check({ line }) {
    const [fault] = line.faults;
    if (!fault) return;
    const { line: row, column } = positionOf(fault.source, fault.pos);
    const where = fault.source === line.source
      ? ""
      : ` of the nested script \`${excerpt(fault.source, 40)}\``;
    const problem = `at line ${row}, column ${column}${where}: ${excerpt(fault.message)}`;
    return {
      message: fault.mayBeZsh
        ? `magus cannot read this zsh ${problem}. If zsh accepts it, write that part as bash would spell it.`
        : `Shell syntax error ${problem}. Fix it and run the command again.`,
    };
  },
  examples: {
    catches: [
      "echo 'unfinished",
      "if true; then ls",
      "echo $(ls |)",
      "bash -c 'for f in a b; do ls'",
    ],
    passes: [
      'echo "it\'s fine"',
      "{ ls; }",
      "case $1 in a) ls ;; esac",
      "grep -c 'if (' src/app.ts",
    ],
  },
};
