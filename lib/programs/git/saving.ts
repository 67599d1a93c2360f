import type { Discard, Target } from "../../effects/effect.ts";
import { textsOf } from "../../shell/word.ts";
import { type GitAnalysis, TRACKED } from "./analysis.ts";
import { gitSubcommand } from "./subcommand.ts";
import { addWait, commitWait, hunkWait } from "./waits.ts";

export const add = gitSubcommand({
  names: "add stage",
  options: `A|no-ignore-removal|all u|update n|dry-run f|force p|patch i|interactive e|edit
    N|intent-to-add v|verbose chmod= renormalize refresh pathspec-from-file=`,
  idleWith: ["dry-run"],
  noHiddenWrites: true,
  waits: addWait,
  analyse(git, options) {
    if (options.has("patch", "interactive", "edit", "intent-to-add", "refresh")) return [];
    const named = git.targets(options.operands, options);
    const targets = options.operands.length === 0 && options.has("all", "update")
      ? git.tree
      : named;
    return [
      git.step("stage", targets, {
        unstaged: true,
        untracked: !options.has("update"),
        ignored: options.has("force"),
      }),
    ];
  },
});

export const commit = gitSubcommand({
  names: "commit",
  options: `a|all m|message= F|file= C|reuse-message= c|reedit-message= fixup= squash= author= date=
    t|template= cleanup= trailer= n|no-verify e|edit no-edit amend p|patch interactive i|include o|only
    u|untracked-files=? S|gpg-sign=? dry-run short porcelain long q|quiet v|verbose s|signoff
    allow-empty pathspec-from-file=`,
  idleWith: ["dry-run", "short", "porcelain", "long"],
  waits: commitWait,
  analyse(git, options) {
    if (options.has("patch", "interactive")) return [];
    const targets = git.targets(options.operands, options);
    if (targets.length > 0) return [git.step("commit", targets, TRACKED)];
    return [
      git.step("commit", git.tree, { staged: !options.has("only"), unstaged: options.has("all") }),
    ];
  },
});

/**
 * What a stash takes and does not save. One of the whole tree ends in a hard reset, which takes the
 * edits that git assumes are not there. `--keep-index` ends in a checkout, which may recurse.
 */
function unsavedByStash(
  git: GitAnalysis,
  paths: readonly Target[],
  keepsIndex: boolean,
): Discard[] {
  const isWhole = paths.length === 0;
  const inSubmodules = keepsIndex ? git.recursiveTakes() : undefined;
  if (!isWhole && !inSubmodules) return [];
  const state: Target["state"] = ({ hiddenBy, folder }) =>
    folder || hiddenBy === "assume-unchanged";
  const targets = (isWhole ? git.tree : paths).map((target) => ({ ...target, state }));
  const [discard] = git.discard(targets, TRACKED, { whole: false, incidental: true, inSubmodules });
  return [discard];
}

export const stash = gitSubcommand({
  names: "stash",
  options: `m|message= u|include-untracked a|all k|keep-index p|patch S|staged q|quiet index
    pathspec-from-file=`,
  noHiddenWrites: ({ operands }) => /^(list|show)$/.test(operands[0]?.text ?? ""),
  waits: (run) => /^(list|show)$/.test(run.args[0]?.text ?? "") ? undefined : hunkWait(run),
  analyse(git, options) {
    const isImplied = options.operands.length === 0 || options.dashes === 0;
    const [verb, ...rest] = isImplied ? [undefined, ...options.operands] : options.operands;
    const words = rest.filter((word) => word !== undefined);
    switch (verb?.text ?? "push") {
      case "push":
      case "save": {
        const isSave = verb?.text === "save";
        const targets = git.targets(isSave ? [] : words, options);
        const takes = options.has("patch") ? {} : {
          staged: true,
          unstaged: !options.has("staged"),
          untracked: options.has("include-untracked", "all"),
          ignored: options.has("all"),
        };
        const message = textsOf(isSave && words.length > 0 ? words : options.values("message"));
        return [
          git.step("stash", targets.length > 0 ? targets : git.tree, takes, message),
          ...unsavedByStash(git, targets, options.has("keep-index")),
        ];
      }
      case "pop":
      case "branch":
        return [git.step("pop", git.tree, {}, textsOf(words))];
      case "apply":
        return [git.step("apply", git.tree, {}, textsOf(words))];
      case "drop":
        return [
          git.drop("stash", {
            name: words[0]?.known === false ? undefined : words[0]?.text ?? "stash@{0}",
          }),
        ];
      case "clear":
        return [git.drop("stashes")];
    }
    return [];
  },
});
