import { excerpt, positionOf } from "../../base/text.ts";
import type { Rule } from "../rule.ts";

export const powershell: Rule = {
  name: "powershell",
  decision: "advise",
  summary: "PowerShell that magus could not read in full. Said once per session.",
  why:
    "The fault may lie in magus's parser and not in the line, so the line is not refused. The statements that can be read are judged as usual.",
  when: { actions: ["command"] },
  check({ line: { unread: [fault] } }) {
    if (!fault) return;
    const { line, column } = positionOf(fault.source, fault.pos);
    const where = `line ${line}, column ${column} of \`${excerpt(fault.source, 40)}\``;
    return {
      message:
        `This PowerShell is only partly checked: magus could not read it at ${where} (${fault.message}).`,
      once: "",
      weight: "notice",
    };
  },
  examples: {
    catches: [{
      input: '{"toolName":"powershell","toolArgs":{"command":"if ($a) { ls"}}',
      flags: [],
    }],
    passes: ["if (Test-Path src) { ls }", "pwsh -c 'Get-ChildItem | Sort-Object Length'"],
  },
};
