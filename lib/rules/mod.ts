// Every built-in rule. One about effects is a line here, and any other is a line in call_rules.ts.
import * as ofAnyCall from "./call_rules.ts";
import { generatedWrite } from "./conventions/generated_write.ts";
import { instructionWrite } from "./conventions/instruction_write.ts";
import { mergeSideCheckout } from "./conventions/merge_side_checkout.ts";
import { stageAll } from "./conventions/stage_all.ts";
import { processKill } from "./outside/process_kill.ts";
import { publish } from "./outside/publish.ts";
import { stateWrite } from "./protection/state_write.ts";
import { conflictCommit } from "./work/conflict_commit.ts";
import { dataDestroy } from "./work/data_destroy.ts";
import { deleteWork } from "./work/delete_work.ts";
import { discardChanges } from "./work/discard_changes.ts";
import { forcePush } from "./work/force_push.ts";
import { historyDestroy } from "./work/history_destroy.ts";
import { remoteScript } from "./work/remote_script.ts";
import { secretCommit } from "./work/secret_commit.ts";
import { secretRead } from "./work/secret_read.ts";
import { sharedStash } from "./work/shared_stash.ts";
import { wholeTree } from "./work/whole_tree.ts";
import type { Rule } from "./rule.ts";

const HARM_RULES: readonly Rule[] = [
  stateWrite,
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
  sharedStash,
  publish,
  processKill,
];

export const STYLE_RULES: readonly Rule[] = [
  generatedWrite,
  instructionWrite,
  mergeSideCheckout,
  stageAll,
  ...ofAnyCall.STYLE_RULES,
];

/** Among rules that decide alike, the first here names the verdict. */
export const RULES: readonly Rule[] = [...ofAnyCall.LEADING_RULES, ...HARM_RULES, ...STYLE_RULES];
