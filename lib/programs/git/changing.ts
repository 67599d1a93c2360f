// The subcommands that change things. Most git commands only print, and do not load these.

import type { Declaration } from "../declaration.ts";
import { apply } from "./apply.ts";
import { clean } from "./clean.ts";
import { filter, gc, prune, reflog, start, worktree } from "./history.ts";
import { noteAlias } from "./launches.ts";
import { merge, rebase } from "./merging.ts";
import { push } from "./push.ts";
import { printedSetting } from "./queries.ts";
import { branch, refs, tag, updateRef } from "./refs.ts";
import { add, commit, stash } from "./saving.ts";
import { gitSubcommand } from "./subcommand.ts";
import { configWait, toolWait } from "./waits.ts";
import {
  checkout,
  checkoutIndex,
  move,
  readTree,
  remove,
  reset,
  restore,
  submodule,
  switchBranch,
} from "./work_tree.ts";

export const SUBCOMMANDS: readonly Declaration[] = [
  ...[add, commit, stash, apply, merge, rebase, push],
  ...[checkout, switchBranch, restore, reset, clean, remove, move, readTree, checkoutIndex],
  ...[branch, tag, updateRef, refs, reflog, gc, prune, filter, worktree, start, submodule],
  gitSubcommand({
    names: "config",
    options: "e|edit",
    noHiddenWrites: true,
    launches: noteAlias,
    waits: configWait,
    printsSecret: printedSetting,
  }),
  gitSubcommand({ names: "mergetool difftool", options: "tool-help", waits: toolWait }),
  gitSubcommand({
    names: "bisect",
    rawArguments: true,
    launches: ({ args }) => args[0]?.text === "run" ? [{ argv: args.slice(1), aside: true }] : [],
  }),
  gitSubcommand({ names: "notes", options: "m|message= F|file=", noHiddenWrites: true }),
  gitSubcommand({ names: "archive format-patch" }),
];
