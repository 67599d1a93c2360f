// Mercurial, Sapling, Jujutsu and Subversion, whose state magus does not read.
import type { Discard } from "../effects/effect.ts";
import type { Run } from "../shell/program.ts";
import { shown, type Word } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";

const MERCURIAL_OPTIONS =
  `R|repository= cwd= config= color= r|rev= d|date= I|include= X|exclude= a|all
  C|clean p|print 0|print0 n|dry-run h|help`;

/** Throws away the edits in `paths`, or in the whole tree when there are none. */
function discard({ invocation }: Run<never>, paths: readonly Word[]): Discard[] {
  return [{
    kind: "discard",
    by: invocation,
    repository: undefined,
    targets: paths.map((word) => ({ path: undefined, shown: shown(word), named: true })),
    whole: paths.length === 0 || paths.some(({ text }) => text === "."),
    takes: { staged: true, unstaged: true },
  }];
}

function discardOperands(run: Run<never>): Discard[] {
  return discard(run, run.options.operands);
}

export const OTHER_VCS: readonly Declaration[] = [
  program({
    names: "hg sl",
    options: MERCURIAL_OPTIONS,
    abbreviates: true,
    subcommands: [
      program({
        names: "revert rev",
        options: MERCURIAL_OPTIONS,
        idleWith: ["dry-run"],
        effects: (run) =>
          run.options.has("all") || run.options.operands.length > 0 ? discardOperands(run) : [],
      }),
      program({
        names: "update upd up checkout co goto go",
        options: MERCURIAL_OPTIONS,
        effects: (run) => run.options.has("clean") ? discard(run, []) : [],
      }),
      program({
        names: "purge clean",
        options: MERCURIAL_OPTIONS,
        idleWith: ["print", "print0", "dry-run"],
        effects: discardOperands,
      }),
    ],
    examples: { "hg update -C": "whole-tree", "hg purge --print": "pass" },
  }),
  program({
    names: "jj",
    options: "R|repository= config= config-file= color= at-op|at-operation= h|help",
    subcommands: [
      program({
        names: "restore",
        options: "f|from= t|into|to= tool= c|changes-in=",
        effects: discardOperands,
      }),
      program({
        names: "abandon",
        effects: (run) => (run.options.operands[0]?.text ?? "@") === "@" ? discard(run, []) : [],
      }),
    ],
    examples: { "jj abandon": "whole-tree", "jj abandon xyz": "pass" },
  }),
  program({
    names: "svn",
    options: "h|help",
    subcommands: [
      program({ names: "revert", options: "R|recursive depth=", effects: discardOperands }),
    ],
    examples: { "svn revert -R .": "whole-tree" },
  }),
];
