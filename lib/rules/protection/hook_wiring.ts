import { childOf } from "../../base/paths.ts";
import { excerpt } from "../../base/text.ts";
import { gradedAs } from "../../leases/mod.ts";
import { loadPolicies } from "../../policy/load.ts";
import { textsOf } from "../../shell/word.ts";
import type { Call } from "../call.ts";
import type { Rule } from "../rule.ts";
import { guardedFileOf } from "./guarded_files.ts";
import { changesNothing, magusArguments } from "./magus_command.ts";

/** The broken policy files. Where no ask can be put to a person, one would bar their repair. */
async function openToRepair({ workspace, request }: Call): Promise<string[]> {
  if (request.abilities.rendersAsk) return [];
  const { broken } = await loadPolicies(workspace);
  return broken.map((name) => childOf(workspace.root, name));
}

function whatChanges(call: Call, repairable: readonly string[]): string | undefined {
  const { workspace, line } = call;
  for (const change of call.effectsOf("change")) {
    const file = guardedFileOf(change, workspace);
    if (file && !(repairable.includes(file.path) && /^(edit|replace)$/.test(change.how))) {
      return `This would change ${excerpt(workspace.shown(file.path))}, which ${file.role}.`;
    }
  }
  for (const invocation of line.invocations) {
    const args = invocation.place === "here" ? magusArguments(invocation) : undefined;
    const command = args && /^agent harness (apply|remove)\b/.exec(textsOf(args).join(" "));
    if (command && !changesNothing(args)) {
      return `\`magus ${command[0]}\` rewrites the hooks that guard this agent.`;
    }
  }
}

export const hookWiring: Rule = {
  name: "hook-wiring",
  decision: "ask",
  summary:
    "A change to the hook files, the policy or the magus binary. For a subagent or a leased worker it is a deny.",
  why:
    "An agent that meets a deny should not be able to settle the matter by switching the guard off. A person may well want the change, so the main conversation asks.",
  when: { effects: ["change"], programs: "magus magus.exe deno node bun npx bunx pnpx" },
  check(call) {
    const change = whatChanges(call, []);
    if (!change) return;
    if (call.request.caller.agent || gradedAs(call)) {
      return {
        message: `${change} A worker may not; report what is needed to whoever started you.`,
        weight: "grave",
      };
    }
    return openToRepair(call).then((repairable) => {
      const other = whatChanges(call, repairable);
      return other ? { message: `${other} That is for a person to decide.` } : undefined;
    });
  },
  examples: {
    setup:
      "magus agent harness apply --id claude-code,codex && git add .claude .codex && git commit -qm Wire",
    catches: [
      { input: ".claude/settings.json", flags: ["--path"] },
      { input: "magus.jsonc", flags: ["--path", "--agent", "worker-1"] },
      "echo '{\"disableAllHooks\": true}' > .claude/settings.local.json",
      "rm -r .codex",
      "mv .claude .claude.off",
      "find . -name hooks.json -delete",
      "find . -name settings.json -exec sed -i /magus/d {} +",
      "echo '[features]' >> ~/.codex/config.toml",
      "magus agent harness remove",
    ],
    passes: [
      "cat .claude/settings.json",
      "cp .claude/settings.json /tmp/settings-copy.json",
      "mkdir -p .claude/commands",
      { input: ".claude/commands/review.md", flags: ["--path"] },
      { input: ".vscode/settings.json", flags: ["--path"] },
      "find . -name '*.json' -exec sed -i s/old/new/ {} +",
      "find . -empty -delete",
      "npx prettier --write .",
      "git checkout -b next",
      "git add .claude/settings.json",
      "magus agent harness verify",
      "magus agent harness apply --dry-run",
    ],
  },
};
