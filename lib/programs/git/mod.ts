import { type Declaration, program } from "../declaration.ts";
import { apply } from "./apply.ts";
import { clean } from "./clean.ts";
import { GLOBAL_OPTIONS } from "./command.ts";
import { filter, gc, prune, reflog, start, worktree } from "./history.ts";
import { aliasLaunches, helperLaunches, noteAlias } from "./launches.ts";
import { merge, rebase } from "./merging.ts";
import { push } from "./push.ts";
import {
  credential,
  diff,
  grep,
  listFiles,
  log,
  otherQueries,
  printedSetting,
  remote,
  revParse,
  show,
} from "./queries.ts";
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

const SUBCOMMANDS: readonly Declaration[] = [
  ...[otherQueries, log, diff, show, revParse, listFiles, credential, grep, remote],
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

export const GIT: readonly Declaration[] = [
  program({
    names: "git",
    options: GLOBAL_OPTIONS,
    leading: true,
    separateOptions: true,
    takesText: true,
    subcommands: SUBCOMMANDS,
    launches: aliasLaunches,
    launchesHelpers: helperLaunches,
    examples: {
      "git -C src -c alias.wipe='reset --hard' wipe": "whole-tree",
      "GIT_SSH_COMMAND='rm -r src; ssh' git fetch": "delete-work",
      "GIT_SSH_COMMAND='ssh -o BatchMode=yes' GIT_PAGER=cat git fetch": "pass",
      "GIT_EDITOR='git status' git commit": "pass",
      "git -c core.sshCommand='rm -r src' fetch": "delete-work",
      "git reset --h": "whole-tree",
      "git reset --hard -h": "pass",
      "git --help reset --hard": "pass",
    },
  }),
  program({
    names: "bfg",
    destroys: [{ what: "a repository's history" }],
    examples: { "bfg --delete-files .env": "data-destroy" },
  }),
];
