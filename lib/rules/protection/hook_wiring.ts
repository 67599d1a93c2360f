import { childOf } from "../../base/paths.ts";
import { excerpt } from "../../base/text.ts";
import type { Change } from "../../effects/effect.ts";
import { gradedAs } from "../../leases/mod.ts";
import { loadPolicies } from "../policies.ts";
import { textsOf } from "../../shell/word.ts";
import type { Call } from "../call.ts";
import type { Finding, Rule } from "../rule.ts";
import { type GuardedFile, guardedFilesOf } from "./guarded_files.ts";
import { changesNothing, magusArguments } from "./magus_command.ts";

/** The broken policy files. Where no ask can be put to a person, one would bar their repair. */
async function openToRepair({ workspace, request }: Call): Promise<string[]> {
  if (request.abilities.rendersAsk) return [];
  const { broken } = await loadPolicies(workspace);
  return broken.map((name) => childOf(workspace.root, name));
}

interface GuardedChange {
  readonly change: Change;
  readonly file: GuardedFile;
}

/** The `magus agent harness` command on the line that would rewrite hooks, if there is one. */
function rewiringCommand({ line }: Call): string | undefined {
  for (const invocation of line.invocations) {
    const args = invocation.place === "here" ? magusArguments(invocation) : undefined;
    const command = args && /^agent harness (apply|remove)\b/.exec(textsOf(args).join(" "));
    if (command && !changesNothing(args)) return `magus ${command[0]}`;
  }
}

/** The first of the changes that would really alter its file, and is no repair. */
async function firstRealChange(
  changes: readonly GuardedChange[],
  repairable: readonly string[],
  call: Call,
): Promise<GuardedFile | undefined> {
  for (const { change, file } of changes) {
    const { how } = change;
    if (repairable.includes(file.path) && (how === "edit" || how === "replace")) continue;
    if (how === "git") {
      const { gitLeavesUnchanged } = await import("./git_rewrite.ts");
      if (await gitLeavesUnchanged(change, file.path, call)) continue;
    }
    return file;
  }
}

async function findingOn(
  changes: readonly GuardedChange[],
  command: string | undefined,
  call: Call,
): Promise<Finding | undefined> {
  const isWorker = Boolean(call.request.caller.agent || gradedAs(call));
  const file = await firstRealChange(changes, isWorker ? [] : await openToRepair(call), call);
  if (!file && !command) return undefined;
  const what = file
    ? `This would change ${excerpt(call.workspace.shown(file.path))}, which ${file.role}.`
    : `\`${command}\` rewrites the hooks that guard this agent.`;
  if (!isWorker) return { message: `${what} That is for a person to decide.` };
  return {
    message: `${what} A worker may not; report what is needed to whoever started you.`,
    weight: "grave",
  };
}

export const hookWiring: Rule = {
  name: "hook-wiring",
  decision: "ask",
  summary:
    "A change to the hook files, the policy or the magus binary. For a subagent or a leased worker it is a deny.",
  why:
    "An agent that meets a deny should not be able to settle the matter by switching the guard off. A person may well want the change, so the main conversation asks.",
  when: { actions: ["command", "write"] },
  check(call) {
    const changes = call.effectsOf("change").flatMap((change) =>
      guardedFilesOf(change, call.workspace).map((file) => ({ change, file }))
    );
    const command = rewiringCommand(call);
    return changes.length > 0 || command ? findingOn(changes, command, call) : undefined;
  },
  examples: {
    setup:
      "magus agent harness apply --id claude-code,codex && git add .claude .codex && git commit -qm Wire",
    catches: [
      { input: ".claude/settings.json", flags: ["--path"] },
      { input: "magus.jsonc", flags: ["--path", "--agent", "worker-1"] },
      "echo '{\"disableAllHooks\": true}' > .claude/settings.local.json",
      "rm -r .codex",
      "git restore --source HEAD~1 .claude",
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
      "git checkout -- .claude/settings.json",
      "git add .claude/settings.json",
      "magus agent harness verify",
      "magus agent harness apply --dry-run",
    ],
  },
};
