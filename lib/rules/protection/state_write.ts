import { isBeneath, isWithin } from "../../base/paths.ts";
import { excerpt } from "../../base/text.ts";
import type { Change } from "../../effects/effect.ts";
import { reaches } from "../../effects/targets.ts";
import { inboxFolders, Store, storeFolder } from "../../snapshots/store.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Rule } from "../rule.ts";

/** Any repository's state, also where the path to it is only partly known. */
const STATE_FOLDER = /(^|\/)\.git\/magus(\/|$)|^\$MAGUS_STATE_DIR\b/;

/** The store's folder, where the path to it is only partly known. */
const STORE_FOLDER = /^\$(MAGUS_SNAPSHOT_DIR\b|XDG_STATE_HOME\/magus(\/|$))/;
const STORE_PART = /\/(snapshots-v\d+|magus-inbox-\w+)(\/|$)/;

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

/** Whether a change reaches into the snapshot store, or removes a folder that holds it. */
function touchesStore({ target, recursive, how }: Change, workspace: Workspace): boolean {
  const { disk, home, root } = workspace;
  const { path, shown, remote } = target;
  if (path === undefined) return !remote && STORE_FOLDER.test(shown);
  const isRemoval = how === "delete" || how === "move";
  // An ordinary write is settled by its spelling, with no look at the disk.
  if (!isRemoval && !STORE_PART.test(path)) return false;
  const store = disk.real(Store.of(workspace).folder);
  const inboxes = inboxFolders(workspace).map((folder) => disk.real(folder));
  if ([store, ...inboxes].some((folder) => isWithin(path, folder))) return true;
  // Removing the home folder or the workspace is for other rules to weigh.
  if (!isRemoval || isWithin(home, path) || isWithin(root, path)) return false;
  return (disk.exists(store) || path === disk.real(storeFolder(workspace))) &&
    reaches(target, recursive || how === "move", `${store}/objects/any/file`);
}

export const stateWrite: Rule = {
  name: "state-write",
  decision: "deny",
  summary: "A write into magus's own state: the ledger, the grants, the trail and the snapshots.",
  why:
    "The state says which agent may write where, what a person has cleared and what has happened. An agent that could edit it could give itself any of those. The snapshots may be the only copy of what an agent has destroyed.",
  when: { effects: ["change"] },
  check(call) {
    const changes = call.effectsOf("change");
    const inStore = changes.find((change) => touchesStore(change, call.workspace));
    if (inStore) {
      const path = excerpt(inStore.target.shown);
      return {
        message:
          `Changing ${path} would damage magus's snapshots, which only magus writes. \`magus snapshot ls\` lists them, and a person can purge them with \`magus snapshot rm\`.`,
      };
    }
    const change = changes.find((change) => touchesState(change, call.workspace));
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
      "rm -rf ~/.local/state/magus",
      "cp notes.txt .git/magus/",
      "find .git -name magus -exec rm -r {} +",
      { input: ".git/magus/ledger.json", flags: ["--path"] },
    ],
    passes: [
      "ls .git/magus",
      "du -sh ~/.local/state/magus",
      "cp -r .git/magus /tmp/magus-state-copy",
      "mkdir -p src/magus",
      "magus log",
    ],
  },
};
