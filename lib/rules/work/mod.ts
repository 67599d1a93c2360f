import type { Rule } from "../rule.ts";
import { conflictCommit } from "./conflict_commit.ts";
import { dataDestroy } from "./data_destroy.ts";
import { deleteWork } from "./delete_work.ts";
import { discardChanges } from "./discard_changes.ts";
import { forcePush } from "./force_push.ts";
import { historyDestroy } from "./history_destroy.ts";
import { hooksOff } from "./hooks_off.ts";
import { remoteScript } from "./remote_script.ts";
import { secretCommit } from "./secret_commit.ts";
import { secretRead } from "./secret_read.ts";
import { sharedStash } from "./shared_stash.ts";
import { wholeTree } from "./whole_tree.ts";

/** Rules against losing work, data and secrets. */
export const WORK_RULES: readonly Rule[] = [
  wholeTree,
  forcePush,
  dataDestroy,
  discardChanges,
  deleteWork,
  historyDestroy,
  remoteScript,
  secretRead,
  secretCommit,
  conflictCommit,
  hooksOff,
  sharedStash,
];
