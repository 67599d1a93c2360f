import { gitCommand } from "../../programs/git/command.ts";
import { exported, type Invocation } from "../../shell/invocation.ts";
import { standalone } from "../../shell/quote.ts";
import { runOf } from "../../shell/run.ts";
import type { Finding, Rule } from "../rule.ts";

const SWITCHES = { HUSKY: "0", LEFTHOOK: "0", OVERCOMMIT_DISABLE: "1" };
const FIX = "If a hook fails, fix what it reports.";

function objection(git: Invocation, cwd: string): Omit<Finding, "once"> | undefined {
  const { subcommand, args, config } = gitCommand(git);
  const setsPath = subcommand === "config" &&
    args.slice(0, -1).some(({ text }) => /^core\.hookspath$/i.test(text));
  if (config.has("core.hookspath") || setsPath) {
    return {
      message: `Changing core.hooksPath switches off the repository's own git hooks. ${FIX}`,
    };
  }
  if (config.size > 0 && [...config.keys()].some((key) => key.startsWith("alias."))) {
    return {
      message:
        "An inline git alias hides the real command from hooks and permission rules. Run that command itself.",
    };
  }
  if (!/^(commit|push|merge|pull|rebase|am)$/.test(subcommand)) return undefined;
  const variable = Object.entries(SWITCHES).find(([name, value]) =>
    exported(git, name)?.value === value
  );
  if (variable) {
    return { message: `${variable.join("=")} skips the repository's git hooks. ${FIX}` };
  }
  if (!runOf(git).options.has("no-verify")) return undefined;
  const kept = git.args.filter(({ text }) =>
    text !== "--no-verify" && (text !== "-n" || subcommand !== "commit")
  );
  const next = kept.length < git.args.length ? standalone({ ...git, args: kept }, cwd) : undefined;
  return {
    message: `--no-verify skips the repository's git hooks. ${FIX}`,
    next: next ? [next] : undefined,
  };
}

export const hooksOff: Rule = {
  name: "hooks-off",
  decision: "advise",
  summary: "Skipping git's hooks, or hiding a command in an inline alias. Said once per session.",
  why:
    "The hooks are the checks that the team chose to run on every commit. What an alias runs is judged by the other rules as if it were typed.",
  when: { programs: ["git"] },
  check(call) {
    for (const git of call.invocationsOf("git")) {
      const finding = git.script ? undefined : objection(git, call.workspace.cwd);
      if (finding) return { ...finding, once: finding.message };
    }
  },
  examples: {
    catches: [
      "git commit --no-verify -m wip",
      "git commit -nm wip",
      "HUSKY=0 git push",
      "git -c core.hooksPath=/dev/null commit -m wip",
      "git -c alias.s=status s",
    ],
    passes: [
      "git commit -m 'drop --no-verify from the docs'",
      "git push -n",
      "git config core.hooksPath",
    ],
  },
};
