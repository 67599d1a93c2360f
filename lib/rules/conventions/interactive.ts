import { excerpt } from "../../base/text.ts";
import { declarationOf } from "../../programs/declaration.ts";
import type { Wait } from "../../programs/waiting.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { respell } from "../../shell/quote.ts";
import { runOf } from "../../shell/run.ts";
import type { Rule } from "../rule.ts";
import { isTimed, runIn, typedInvocations } from "./typed.ts";

function stopsReading(reader: Invocation): boolean {
  return runOf(reader).options.holds(declarationOf(reader).stopsReading);
}

/** Whether the line goes on without it, or something cuts it short. */
function isContained(invocation: Invocation, { despitePipe }: Wait): boolean {
  return invocation.background || isTimed(invocation) ||
    !despitePipe && invocation.stdout.readers.some(stopsReading);
}

/** `command` behind the `sudo` or `npx` that the invocation had. */
function rewrapped(invocation: Invocation, command: string): string {
  const { via, name, args } = invocation;
  const kept = via?.args.slice(0, -args.length - 1) ?? [];
  const isPrefix = via && declarationOf(via).wraps && via.args[kept.length]?.text === name.text;
  const prefix = isPrefix && respell([via.name, ...kept]);
  if (!prefix) return command;
  return rewrapped(via, `${prefix} ${/^\w+=/.test(command) ? "env " : ""}${command}`);
}

export const interactive: Rule = {
  name: "interactive",
  decision: "advise",
  summary: "A command that waits for a person: an editor, a pager, a prompt or a watch mode.",
  why:
    "Nobody is at an agent's terminal, so the call hangs until the host gives up. A command in the background or under `timeout` is let through. Said once per session for each command.",
  when: { actions: ["command"] },
  check(call) {
    for (const invocation of typedInvocations(call)) {
      const { program, cwd } = invocation;
      const run = runOf(invocation);
      const wait = declarationOf(invocation).waits?.(run, call);
      if (!wait || isContained(invocation, wait)) continue;
      const name = `${program} ${run.subcommand}`.trimEnd();
      return {
        message: `Run like this, \`${excerpt(name)}\` ${wait.why}`,
        next: wait.instead
          ? [runIn(call.workspace, cwd, rewrapped(invocation, wait.instead))]
          : undefined,
        once: name,
      };
    }
  },
  examples: {
    catches: [
      "git rebase --continue",
      "git commit --amend",
      "git rebase -i --autosquash main",
      "git add -p src/app.ts",
      "git tag -a v1.0",
      "vim README.md",
      "less README.md",
      "tail -f app.log",
      "npx jest --watch",
      "sudo apt-get install jq",
    ],
    passes: [
      "GIT_EDITOR=true git rebase --continue",
      "git commit --amend --no-edit",
      "git commit -am 'Add -p'",
      "git log -p",
      "git stash show -p",
      "timeout 10 tail -f app.log",
      "npx tsc --watch &",
      "docker compose -f dev.yml logs",
    ],
  },
};
