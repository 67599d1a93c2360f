import type { Rule } from "../rule.ts";

export const powershell: Rule = {
  name: "powershell",
  decision: "advise",
  summary: "A PowerShell command, which is only partly checked. Said once per session.",
  why:
    "magus reads bash. In PowerShell it still finds git and other ordinary programs, but not every cmdlet, and it never calls the line unparsable.",
  when: { actions: ["command"] },
  check({ request: { action } }) {
    if (action.kind !== "command" || !action.powershell) return;
    const message =
      "PowerShell commands are only partly checked: magus reads them as bash, and can miss what a cmdlet deletes or prints.";
    return { message, once: "", weight: "notice" };
  },
  examples: {
    catches: [{
      input: '{"toolName":"powershell","toolArgs":{"command":"if ($a) { ls }"}}',
      flags: [],
    }],
    passes: ["ls"],
  },
};
