import { textsOf } from "../../shell/word.ts";
import { type GitAnalyser, TRACKED } from "./analysis.ts";

export const ADD_OPTIONS =
  `A|no-ignore-removal|all u|update n|dry-run f|force p|patch i|interactive e|edit
  N|intent-to-add v|verbose chmod= renormalize refresh`;

export const COMMIT_OPTIONS =
  `a|all m|message= F|file= C|reuse-message= c|reedit-message= fixup= squash= author=
  date= t|template= cleanup= trailer= n|no-verify e|edit no-edit amend p|patch interactive i|include o|only
  u|untracked-files=? S|gpg-sign=? dry-run short porcelain long q|quiet v|verbose s|signoff allow-empty`;

const STASH_OPTIONS =
  "m|message= u|include-untracked a|all k|keep-index p|patch S|staged q|quiet index";

export const add: GitAnalyser = (git) => {
  const options = git.options(ADD_OPTIONS);
  if (options.has("dry-run", "patch", "interactive", "edit", "intent-to-add", "refresh")) return [];
  const named = git.targets(options.operands, options);
  const targets = options.operands.length === 0 && options.has("all", "update") ? git.tree : named;
  return [
    git.step("stage", targets, {
      unstaged: true,
      untracked: !options.has("update"),
      ignored: options.has("force"),
    }),
  ];
};

export const commit: GitAnalyser = (git) => {
  const options = git.options(COMMIT_OPTIONS);
  if (options.has("dry-run", "short", "porcelain", "long", "patch", "interactive")) return [];
  const targets = git.targets(options.operands, options);
  if (targets.length > 0) return [git.step("commit", targets, TRACKED)];
  return [
    git.step("commit", git.tree, { staged: !options.has("only"), unstaged: options.has("all") }),
  ];
};

export const stash: GitAnalyser = (git) => {
  const options = git.options(STASH_OPTIONS);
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
      return [git.step("stash", targets.length > 0 ? targets : git.tree, takes, message)];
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
};
