import { childOf } from "../../base/paths.ts";
import { excerpt } from "../../base/text.ts";
import type { Change } from "../../effects/effect.ts";
import { gradedAs } from "../../leases/mod.ts";
import { loadPolicies } from "../policies.ts";
import { textsOf } from "../../shell/word.ts";
import type { Call } from "../call.ts";
import type { Finding, Rule } from "../rule.ts";
import { gitHooksOf } from "./git_hooks.ts";
import { type GuardedFile, guardedFilesOf, settingsUnpackedOver } from "./guarded_files.ts";
import { changesNothing, magusArguments } from "./magus_command.ts";
import { unhooking } from "./unhooking.ts";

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

/** What a `magus agent harness` command on the line would do, to follow "This would". */
function rewiring({ line }: Call): string | undefined {
  for (const invocation of line.invocations) {
    const args = invocation.place === "here" ? magusArguments(invocation) : undefined;
    const command = args && /^agent harness (apply|remove)\b/.exec(textsOf(args).join(" "));
    if (command && !changesNothing(args)) {
      return `rewrite the hooks that guard this agent (\`magus ${command[0]}\`)`;
    }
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
  byCommand: string | undefined,
  call: Call,
): Promise<Finding | undefined> {
  const isWorker = Boolean(call.request.caller.agent || gradedAs(call));
  const file = await firstRealChange(changes, isWorker ? [] : await openToRepair(call), call);
  if (!file && !byCommand) return undefined;
  const what = file
    ? `This would change ${excerpt(call.workspace.shown(file.path))}, which ${file.role}.`
    : `This would ${excerpt(byCommand!, 240)}.`;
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
    "A change to the hook files, the policy or the magus binary; starting an agent with its hooks off; removing git's hooks. For a subagent or a leased worker it is a deny.",
  why:
    "An agent that meets a deny should not be able to settle the matter by switching the guard off. A person may well want the change, so the main conversation asks.",
  when: { actions: ["command", "write"] },
  check(call) {
    const changes = call.effectsOf("change").flatMap((change) =>
      [guardedFilesOf, settingsUnpackedOver, gitHooksOf]
        .flatMap((filesOf) => filesOf(change, call.workspace))
        .map((file) => ({ change, file }))
    );
    const byCommand = rewiring(call) ?? unhooking(call);
    return changes.length > 0 || byCommand ? findingOn(changes, byCommand, call) : undefined;
  },
  examples: {
    setup:
      "magus agent harness apply --id claude-code,codex && git add .claude .codex && git commit -qm Wire && mkdir -p .git/hooks && echo true > .git/hooks/pre-push",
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
      "tar xf /tmp/settings.tar -C .claude",
      "claude --bare -p tidy",
      "rm .git/hooks/pre-push",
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
      "tar xf /tmp/skill.tar -C .claude/skills",
      "claude -p tidy",
      "rm .git/hooks/*.sample",
      "git checkout -b next",
      "git checkout -- .claude/settings.json",
      "git add .claude/settings.json",
      "magus agent harness verify",
      "magus agent harness apply --dry-run",
    ],
  },
};
