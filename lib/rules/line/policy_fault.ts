import type { Rule } from "../rule.ts";

export const policyFault: Rule = {
  name: "policy-fault",
  decision: "advise",
  summary: "A policy file that magus cannot read in full, or that has the wrong name.",
  why:
    "A setting that is silently ignored looks as if it were in force. The notice never blocks, so the file can always be repaired.",
  when: { actions: ["command", "write", "spawn"] },
  check: ({ policyFaults }) =>
    policyFaults.map((message) => ({ message, once: message, weight: "notice" })),
  examples: {
    setup: `echo '{ "rules": { "stage-al": "deny" } }' > magus.jsonc`,
    catches: ["ls"],
    passes: [{ input: "README.md", flags: ["--observe"] }],
  },
};
