// Finding snapshots for a command, and seeing them as they stand now.

import { InputError } from "../base/errors.ts";
import { isBeneath } from "../base/paths.ts";
import { excerpt } from "../base/text.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Outcome } from "./format.ts";
import { look } from "./look.ts";
import { isTooBroad } from "./places.ts";
import { History, type Snapshot } from "./snapshot.ts";

/**
 * Whether a snapshot is of this workspace. Without git, or once `.git` or a folder has been deleted,
 * the root that magus finds depends on where it is run, so the folders above and beneath count too.
 */
export function belongsTo(workspace: Workspace, { record: { root, inGit } }: Snapshot): boolean {
  if (root === workspace.root) return true;
  if (isBeneath(workspace.root, root)) return !workspace.repository && !isTooBroad(root, workspace);
  if (!isBeneath(root, workspace.root) || isTooBroad(workspace.root, workspace)) return false;
  return !inGit || !workspace.disk.exists(`${root}/.git`);
}

/** The store's snapshots, with outcomes that are up to date. It writes nothing. */
export class Catalog extends History {
  readonly #outcomes = new Map<string, Outcome>();

  /** Throws when the id names no sound snapshot. */
  require(id: string): Snapshot {
    const snapshot = this.get(id);
    if (snapshot) return snapshot;
    throw new InputError(
      this.damaged().includes(id)
        ? `The record of snapshot ${id} is damaged.`
        : `No snapshot has the id "${excerpt(id, 40)}". \`magus snapshot ls --all\` lists them.`,
    );
  }

  /** A call may still be running, so only hook events store what they see. */
  outcomeOf(snapshot: Snapshot): Outcome {
    let outcome = this.#outcomes.get(snapshot.id);
    if (!outcome) {
      outcome = look(this, snapshot);
      snapshot.assume(outcome);
      this.#outcomes.set(snapshot.id, outcome);
    }
    return outcome;
  }
}
