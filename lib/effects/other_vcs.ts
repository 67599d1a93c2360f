import { tableOf } from "../base/text.ts";
import type { Invocation } from "../shell/invocation.ts";
import { Options } from "../shell/options.ts";
import { shown } from "../shell/word.ts";
import type { Effect } from "./effect.ts";

/** Whether a subcommand throws edits away, given its options. */
type Discards = (options: Options) => boolean;

const OPTIONS =
  `R|repository= cwd= config= color= r|rev|revision= d|date= I|include= X|exclude= a|all C|clean
  p|print|0|print0|n|dry-run h|help f|from= t|into|to= tool= config-file= c|changes-in= at-op|at-operation= depth=`;

const always: Discards = () => true;

const discardsOf = tableOf<Discards>(() => ({
  "hg:revert hg:rev sl:revert": (options) => options.has("all") || options.operands.length > 1,
  "hg:update hg:upd hg:up hg:checkout hg:co sl:goto sl:go sl:update sl:up sl:checkout sl:co": (
    options,
  ) => options.has("clean"),
  "hg:purge hg:clean sl:purge sl:clean jj:restore svn:revert": always,
  "jj:abandon": ({ operands: [, revision] }) => revision === undefined || revision.text === "@",
}));

/** Mercurial, Sapling, Jujutsu and Subversion, whose state magus does not read. */
export function otherVcsEffects(by: Invocation): Effect[] {
  const options = new Options(
    by.args,
    by.program === "svn" ? "R|recursive depth= h|help" : OPTIONS,
  );
  const [verb, ...operands] = options.operands;
  if (options.has("help", "dry-run") || !discardsOf(`${by.program}:${verb?.text}`)?.(options)) {
    return [];
  }
  const paths = /^(revert|restore|purge|clean)$/.test(verb!.text) ? operands : [];
  const whole = paths.length === 0 || paths.some(({ text }) => text === ".");
  const targets = paths.map((word) => ({ path: undefined, shown: shown(word), named: true }));
  return [{
    kind: "discard",
    by,
    repository: undefined,
    targets,
    whole,
    takes: { staged: true, unstaged: true },
  }];
}
