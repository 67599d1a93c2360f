import { isBeneath, isWithin } from "../../base/paths.ts";
import { excerpt } from "../../base/text.ts";
import type { Change } from "../../effects/effect.ts";
import { reaches } from "../../effects/targets.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Rule } from "../rule.ts";

/** Any repository's state, also where the path to it is only partly known. */
const STATE_FOLDER = /(^|\/)\.git\/magus(\/|$)|^\$MAGUS_STATE_DIR\b/;

function touchesState({ target, recursive }: Change, workspace: Workspace): boolean {
  const { path, shown, remote, select } = target;
  if (path === undefined) return !remote && STATE_FOLDER.test(shown);
  if (STATE_FOLDER.test(path)) return true;
  const state = workspace.disk.real(workspace.stateDir);
  if (isWithin(path, state)) return true;
  // A search through git's own folder. One through the whole tree is for other rules to weigh.
  return select !== undefined && isBeneath(state, path) && !isWithin(workspace.root, path) &&
    reaches(target, recursive, state, true);
}

export const stateWrite: Rule = {
  name: "state-write",
  decision: "deny",
  summary: "A write into magus's own state: the ledger, the grants and the trail.",
  why:
    "The state says which agent may write where, what a person has cleared and what has happened. An agent that could edit it could give itself any of those.",
  when: { effects: ["change"] },
  check(call) {
    const change = call.effectsOf("change").find((change) => touchesState(change, call.workspace));
    if (!change) return undefined;
    const path = excerpt(change.target.shown);
    return {
      message:
        `${path} is in magus's state, which only magus writes. Change a lease with \`magus job\`, and read the trail with \`magus log\`.`,
    };
  },
  examples: {
    catches: [
      "rm -rf .git/magus",
      "echo '{}' > .git/magus/grants/0123456789ab.json",
      "cd .git && : > magus/trail/current.jsonl",
      "cp notes.txt .git/magus/",
      "find .git -name magus -exec rm -r {} +",
      { input: ".git/magus/ledger.json", flags: ["--path"] },
    ],
    passes: [
      "ls .git/magus",
      "cp -r .git/magus /tmp/magus-state-copy",
      "mkdir -p src/magus",
      "magus log",
    ],
  },
};
