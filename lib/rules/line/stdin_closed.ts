import { excerpt } from "../../base/text.ts";
import { readsOf } from "../../effects/reads.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { calledName } from "../../shell/wrapper.ts";
import type { Finding, Rule } from "../rule.ts";

const PREFIX = "exec </dev/null;";
const HAS_PREFIX = /^\s*exec\s+0?<\s*\/dev\/null\s*(;|&&|\n)/;

export const STDIN_NOTICE =
  "Shell commands here run with stdin at end-of-file, so nothing waits for input. A pipe, a here-document or `<` still feeds its own command.";

function waitsForStdin(invocation: Invocation): boolean {
  if (invocation.stdin.kind !== "inherited" || invocation.script !== undefined) return false;
  return invocation.code === invocation.stdin ||
    readsOf(invocation)?.inputs.includes(invocation.stdin) === true;
}

export const stdinClosed: Rule = {
  name: "stdin-closed",
  decision: "advise",
  summary: "A command that would read a stdin which nothing feeds. Said once per session.",
  why:
    `An agent's shell can have an open stdin with no writer, so \`cat\` or \`grep x\` with no file hangs until the host gives up. Where the wiring can rewrite the call, each allowed line gets the prefix \`${PREFIX}\`. Set to \`deny\`, the rule refuses such lines unless they carry it.`,
  when: { actions: ["command"] },
  check({ request: { action, abilities: { stdin } }, line, policy }): Finding | undefined {
    if (action.kind !== "command" || line.shell !== "bash" || line.invocations.length === 0) return;
    const reader = line.invocations.find(waitsForStdin);
    if (!reader && stdin !== "rewrites-all" || HAS_PREFIX.test(action.command)) return;
    const closed = `${PREFIX} ${action.command}`;
    const refuses = reader && /^(deny|ask)$/.test(policy.rules["stdin-closed"] ?? "");
    if (stdin && !refuses) {
      return { message: STDIN_NOTICE, once: "", weight: "notice", rewrite: closed };
    }
    return {
      message: `\`${
        excerpt(calledName(reader!))
      }\` would wait for input that nothing sends. Give it a file, a pipe or a here-document, or close stdin.`,
      next: [closed],
      once: "",
    };
  },
  examples: {
    catches: ["cat", "grep -n TODO", "read -r answer", "sort | uniq", "python3"],
    passes: [
      "cat README.md",
      "ls | grep app",
      "grep -rn TODO",
      "exec </dev/null; cat",
      "sort < README.md",
    ],
  },
};
